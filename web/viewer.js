import {clamp, element, followDrag, toggleButton} from "./dom.js";
import {Transport} from "./transport.js";

/**
 * @typedef {object} Side One of the two pictures.
 * @property {HTMLElement} element A picture, video or canvas, which is stretched to the size below.
 * @property {string} label
 * @property {number} width In pixels, as displayed.
 * @property {number} height
 */

/** @typedef {"single" | "wipe" | "side"} Mode With "single", only the right picture shows. */

const MODE_LABELS = {single: "Result", wipe: "Wipe", side: "Side by side"};

/**
 * Shows two pictures as large as its element allows, side by side or under a wipe, fitted or at
 * 100%. It sends "change" when the mode or the pictures' scale does.
 */
export class Viewer extends EventTarget {
  /** @type {Side[]} */
  #sides = [];
  #isZoomed = false;
  /** The point of the pictures that is in the middle of their panes, as a part of their size. */
  #centre = {x: 0.5, y: 0.5};
  #wipe = 0.5;
  #pictures = [0, 1].map(() => element("div", {className: "picture"}));
  #labels = [0, 1].map(() => element("span", {className: "label"}));
  #panes = ["left", "right"].map((side, index) =>
    element("div", {className: `pane ${side}`}, this.#pictures[index], this.#labels[index]));
  #divider = element("div", {className: "divider", role: "slider", ariaLabel: "Wipe", tabIndex: 0});
  #modeButtons;

  /** @type {Mode} */
  mode;
  /** Screen pixels for each pixel of the right picture. */
  scale = 1;
  /** Covers the right picture exactly, above the wipe. */
  overlay = element("div", {className: "picture overlay"});
  stage = element("div", {className: "stage"},
    ...this.#panes, element("div", {className: "pane above"}, this.overlay), this.#divider);
  transport = new Transport();
  /** The row of view buttons, which a page may add to. */
  tools = element("div", {className: "tools"});
  element = element("div", {className: "viewer"},
    this.stage, element("div", {className: "bar"}, this.transport.element, this.tools));

  /** @param {Mode[]} modes Those on offer. It starts in the first. */
  constructor(modes) {
    super();
    this.mode = modes[0];
    this.#modeButtons = modes.map(mode =>
      element("button", {value: mode, onclick: () => this.setMode(mode)}, MODE_LABELS[mode]));
    this.tools.append(
      element("div", {className: "segments"}, ...this.#modeButtons),
      toggleButton("100%", isOn => {
        this.#isZoomed = isOn;
        this.#layOut();
      }));

    this.stage.onpointerdown = event => {
      if (this.#isZoomed) this.#dragToPan(event);
      else if (this.mode === "wipe") this.#dragWipe(event);
    };
    this.#divider.onpointerdown = event => this.#dragWipe(event);
    this.#divider.onkeydown = event => {
      const step = {ArrowLeft: -0.05, ArrowRight: 0.05}[event.key];
      if (!step) return;
      event.preventDefault();
      this.#setWipe(this.#wipe + step);
    };
    new ResizeObserver(() => this.#layOut()).observe(this.stage);
    this.#setWipe(this.#wipe);
    this.setMode(this.mode);
  }

  /**
   * @param {Side} left
   * @param {Side} right
   */
  show(left, right) {
    this.#sides = [left, right];
    this.#sides.forEach((side, index) => {
      const picture = this.#pictures[index];
      if (picture.firstChild !== side.element) picture.replaceChildren(side.element);
      this.#labels[index].textContent = side.label;
    });
    this.element.style.setProperty("--aspect", String(right.width / right.height));
    this.#layOut();
  }

  /** @param {Mode} mode */
  setMode(mode) {
    this.mode = mode;
    this.element.dataset.mode = mode;
    for (const button of this.#modeButtons) button.ariaPressed = String(button.value === mode);
    this.#layOut();
  }

  #layOut() {
    if (this.#sides.length === 0) return;
    const {clientWidth, clientHeight} = this.stage;
    const fit = (/** @type {Side} */ side, /** @type {number[]} */ [width, height]) =>
      Math.min(width / side.width, height / side.height);
    // Side by side, the panes stack if that makes the pictures larger.
    const beside = [clientWidth / 2, clientHeight], stacked = [clientWidth, clientHeight / 2];
    const isStacked = fit(this.#sides[1], stacked) > fit(this.#sides[1], beside);
    const pane = this.mode !== "side" ? [clientWidth, clientHeight] : isStacked ? stacked : beside;
    this.stage.classList.toggle("stacked", isStacked);
    this.stage.classList.toggle("zoomed", this.#isZoomed);

    const scales = this.#sides.map(side => this.#isZoomed ? 1 / devicePixelRatio : fit(side, pane));
    const sizes = this.#sides.map((side, index) => [side.width * scales[index], side.height * scales[index]]);
    // No panning past a picture's edge.
    const [reachX, reachY] = [0, 1].map(axis =>
      Math.max(0, 1 - pane[axis] / Math.max(sizes[0][axis], sizes[1][axis])) / 2);
    this.#centre = {
      x: clamp(this.#centre.x, 0.5 - reachX, 0.5 + reachX),
      y: clamp(this.#centre.y, 0.5 - reachY, 0.5 + reachY),
    };
    const onScreenPixels = (/** @type {number} */ length) =>
      `${Math.round(length * devicePixelRatio) / devicePixelRatio}px`;
    [...this.#pictures, this.overlay].forEach((picture, index) => {
      const [width, height] = sizes[Math.min(index, 1)];
      Object.assign(picture.style, {
        width: onScreenPixels(width),
        height: onScreenPixels(height),
        left: onScreenPixels(pane[0] / 2 - this.#centre.x * width),
        top: onScreenPixels(pane[1] / 2 - this.#centre.y * height),
      });
    });
    this.scale = scales[1] * devicePixelRatio;
    this.dispatchEvent(new Event("change"));
  }

  /** @param {PointerEvent} start */
  #dragToPan(start) {
    const {x, y} = this.#centre;
    const {width, height} = this.overlay.getBoundingClientRect();
    followDrag(start, ({clientX, clientY}) => {
      this.#centre = {x: x - (clientX - start.clientX) / width, y: y - (clientY - start.clientY) / height};
      this.#layOut();
    });
  }

  /** @param {PointerEvent} start */
  #dragWipe(start) {
    const {left, width} = this.stage.getBoundingClientRect();
    const move = (/** @type {PointerEvent} */ event) => this.#setWipe((event.clientX - left) / width);
    move(start);
    followDrag(start, move);
  }

  /** @param {number} position From 0 at the left of the stage to 1 at its right. */
  #setWipe(position) {
    this.#wipe = clamp(position, 0, 1);
    this.stage.style.setProperty("--wipe", `${100 * this.#wipe}%`);
    this.#divider.ariaValueNow = String(Math.round(100 * this.#wipe));
  }
}
