import {element} from "../dom.js";
import {displaySize, fetchPicture} from "./server.js";

/** @import {Editor, Origin} from "./editor.js" */
/** @import {Choices, Preset} from "./server.js" */

const THUMBNAIL = {width: 208, height: 116};
/** The longer side of the frame that a thumbnail is made from. */
const DRAWN_SIDE = 640;

/**
 * A look has one preset of each kind, applied in this order. An extra adds to a scene, as a drive does.
 * @type {ReturnType<typeof kindOf>[]}
 */
const KINDS = ["scene", "haze", "extra"];

/** @param {Preset} preset */
function kindOf({sets}) {
  return !sets.scene ? "haze" : sets.haze ? "scene" : "extra";
}

/**
 * @param {Preset[]} presets
 * @param {typeof KINDS} kinds
 */
function inOrder(presets, kinds) {
  return kinds.flatMap(kind => presets.filter(preset => kindOf(preset) === kind));
}

/** The built-in presets as thumbnails of the user's own picture. */
export class Presets {
  /** @type {Map<Preset, {button: HTMLButtonElement, canvas: HTMLCanvasElement}>} */
  #tiles = new Map();
  #drawnFor = "";
  #isDrawing = false;
  #editor;

  /**
   * @param {Preset[]} presets
   * @param {boolean} hasInput Which takes the place of any scene.
   * @param {Editor} editor
   * @param {Origin} origin
   */
  constructor(presets, hasInput, editor, origin) {
    this.#editor = editor;
    const suitable = presets.filter(preset => !hasInput || kindOf(preset) === "haze");
    for (const preset of inOrder(suitable, ["scene", "extra", "haze"])) {
      const canvas = element("canvas", THUMBNAIL);
      const onclick = () => editor.choose(this.#choicesOnClick(preset), origin);
      const button = element("button", {title: preset.description, onclick}, canvas, preset.name);
      this.#tiles.set(preset, {button, canvas});
    }
  }

  get elements() {
    return [...this.#tiles.values()].map(tile => tile.button);
  }

  /** Follows the editor's look. */
  async update() {
    for (const [{name}, {button}] of this.#tiles) {
      button.ariaPressed = String(this.#editor.choices.presets.includes(name));
    }
    if (this.#isDrawing) return;
    this.#isDrawing = true;
    while (this.#drawnFor !== this.#backdrop()) {
      this.#drawnFor = this.#backdrop();
      // A preset that does not suit the look has no picture, and says why when it is clicked.
      for (const [preset, {canvas}] of this.#tiles) await this.#draw(preset, canvas).catch(() => {});
    }
    this.#isDrawing = false;
  }

  #chosen() {
    return this.#editor.latest.presets.flatMap(name => [...this.#tiles.keys()].filter(preset => preset.name === name));
  }

  /** Drawing the thumbnails for every change would slow the picture, so they follow only this. */
  #backdrop() {
    const {clip, texts} = this.#editor.look;
    const scenes = this.#chosen().filter(preset => kindOf(preset) === "scene");
    return JSON.stringify([scenes.map(preset => preset.name), texts.scene, clip.width / clip.height]);
  }

  /**
   * A second click takes an extra away, since no other preset does.
   * @param {Preset} preset
   * @returns {Choices}
   */
  #choicesOnClick(preset) {
    const {presets, values} = this.#editor.latest;
    const isTakenAway = kindOf(preset) === "extra" && presets.includes(preset.name);
    return isTakenAway ? {presets: presets.filter(name => name !== preset.name), values} : this.#choicesWith(preset);
  }

  /**
   * A preset takes the place of those of its kind or for another scene, and of the values that it
   * sets. A scene brings its own haze.
   * @param {Preset} preset
   * @returns {Choices}
   */
  #choicesWith(preset) {
    const replaced = kindOf(preset) === "scene" ? ["scene", "haze"] : [kindOf(preset)];
    const suits = (/** @type {Preset} */ {sets}) => !sets.scene || sets.scene === (preset.sets.scene ?? sets.scene);
    const kept = this.#chosen().filter(other => !replaced.includes(kindOf(other)) && suits(other));
    const values = Object.entries(this.#editor.latest.values).filter(([name]) => !(name in preset.sets));
    return {presets: inOrder([...kept, preset], KINDS).map(({name}) => name), values: Object.fromEntries(values)};
  }

  /**
   * Haze is too fine to see in a whole frame this small, so its thumbnail is a detail.
   * @param {Preset} preset
   * @param {HTMLCanvasElement} canvas
   */
  async #draw(preset, canvas) {
    const size = displaySize(this.#editor.look.clip, DRAWN_SIDE);
    const {image, clean} = await fetchPicture("thumbnail",
      {choices: this.#choicesWith(preset), frame: 0, ...size, clean: kindOf(preset) === "haze", mask: false});
    const fit = Math.min(image.width / THUMBNAIL.width, image.height / THUMBNAIL.height);
    const scale = clean ? Math.min(fit, 1) : fit;
    const [width, height] = [THUMBNAIL.width, THUMBNAIL.height].map(side => Math.max(1, Math.floor(side * scale)));
    const [left, top] = clean ? mostChangedCorner(image, clean, width, height)
      : [(image.width - width) / 2, (image.height - height) / 2];
    const detail = await createImageBitmap(image, left, top, width, height,
      {resizeWidth: THUMBNAIL.width, resizeHeight: THUMBNAIL.height, resizeQuality: "high"});
    canvas.getContext("bitmaprenderer")?.transferFromImageBitmap(detail);
    canvas.classList.add("drawn");
  }
}

/**
 * The top left corner of the rectangle in which two images differ most.
 * @param {ImageData} a
 * @param {ImageData} b
 * @param {number} width
 * @param {number} height
 */
function mostChangedCorner(a, b, width, height) {
  const changeAt = (/** @type {number} */ left, /** @type {number} */ top) => {
    let sum = 0;
    for (let y = top; y < top + height; y += 4) {
      for (let x = left; x < left + width; x += 4) {
        const green = 4 * (y * a.width + x) + 1;
        sum += Math.abs(a.data[green] - b.data[green]);
      }
    }
    return sum;
  };
  const steps = [0.5, 0.375, 0.625, 0.25, 0.75, 0.125, 0.875, 0, 1];
  return steps.flatMap(x => steps.map(y => [Math.floor(x * (a.width - width)), Math.floor(y * (a.height - height))]))
    .map(corner => ({corner, change: changeAt(corner[0], corner[1])}))
    .reduce((best, each) => each.change > best.change ? each : best).corner;
}
