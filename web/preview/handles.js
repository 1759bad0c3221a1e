import {clamp, element, followDrag, svgElement} from "../dom.js";

/** @import {Guide, Knob, Point} from "./guides.js" */
/** @import {Panel} from "./panel.js" */

/** How far an arrow key moves a knob, as a part of the picture. */
const NUDGE = 0.005;

/** Draws guides over the picture, with knobs that set their parameters. */
export class Handles {
  #lines = svgElement("svg", {viewBox: "0 0 1 1", preserveAspectRatio: "none"});
  /** @type {Map<string, HTMLButtonElement>} A knob stays the same element, to keep its focus and its drag. */
  #buttons = new Map();
  #drawn = "";
  #panel;
  element = element("div", {className: "handles"}, this.#lines);

  /** @param {Panel} panel */
  constructor(panel) {
    this.#panel = panel;
  }

  /** @param {Guide[]} guides */
  show(guides) {
    const drawing = JSON.stringify(guides);
    if (drawing === this.#drawn) return;
    this.#drawn = drawing;

    this.#lines.replaceChildren(...guides.flatMap(({kind, lines}) => lines.flatMap(line => {
      const points = line.map(([x, y]) => `${x},${1 - y}`).join(" ");
      return [svgElement("polyline", {points, class: "shadow"}), svgElement("polyline", {points, class: kind})];
    })));
    const unused = new Map(this.#buttons);
    for (const guide of guides) {
      for (const knob of guide.knobs) {
        unused.delete(knob.name);
        this.#place(guide, knob);
      }
    }
    for (const [name, button] of unused) {
      button.remove();
      this.#buttons.delete(name);
    }
  }

  /**
   * @param {Guide} guide
   * @param {Knob} knob
   */
  #place(guide, knob) {
    const button = this.#buttons.get(knob.name) ??
      this.element.appendChild(element("button", {ariaLabel: `Move ${knob.name}`}, element("span", {}, knob.name)));
    this.#buttons.set(knob.name, button);
    // One that is off the picture waits at its edge.
    const [x, y] = knob.point.map(part => clamp(part, 0.01, 0.99));
    button.className = `knob ${guide.kind}`;
    button.classList.toggle("minor", knob !== guide.knobs[0]);
    button.classList.toggle("far-right", x > 0.7);
    Object.assign(button.style, {left: `${100 * x}%`, top: `${100 - 100 * y}%`});

    const moveTo = (/** @type {Point} */ point, /** @type {object} */ gesture) =>
      this.#panel.setNumbers(knob.numbersAt(point), gesture, guide.plume);
    button.onpointerdown = start => {
      const {width, height} = this.element.getBoundingClientRect();
      followDrag(start, ({clientX, clientY}) =>
        moveTo([x + (clientX - start.clientX) / width, y - (clientY - start.clientY) / height], start));
    };
    button.onkeydown = event => {
      const way = {ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1]}[event.key];
      if (!way) return;
      event.preventDefault();
      moveTo([knob.point[0] + NUDGE * way[0], knob.point[1] + NUDGE * way[1]], button);
    };
  }
}
