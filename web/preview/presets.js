import {element} from "../dom.js";
import {displaySize, fetchPicture} from "./server.js";

/** @import {Editor, Origin} from "./editor.js" */
/** @import {Choices, Preset} from "./server.js" */

const THUMBNAIL = {width: 208, height: 116};
/** The longer side of the frame that a thumbnail is made from. */
const DRAWN_SIDE = 640;

/** @param {Preset} preset */
const needsScene = preset => preset.sets.includes("scene");
/**
 * Whether it is a whole landscape, and not something to add to one.
 * @param {Preset} preset
 */
const isScene = preset => needsScene(preset) && preset.sets.includes("haze");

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
    const suitable = presets.filter(preset => !hasInput || !needsScene(preset));
    for (const preset of [...suitable.filter(isScene), ...suitable.filter(each => !isScene(each))]) {
      const canvas = element("canvas", THUMBNAIL);
      const onclick = () => editor.choose(this.#choicesWith(preset), origin);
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

  #chosenScenes() {
    const scenes = [...this.#tiles.keys()].filter(isScene).map(preset => preset.name);
    return this.#editor.latest.presets.filter(name => scenes.includes(name));
  }

  /** Drawing the thumbnails for every change would slow the picture, so they follow only this. */
  #backdrop() {
    const {clip, texts} = this.#editor.look;
    return JSON.stringify([this.#chosenScenes(), texts.scene, clip.width / clip.height]);
  }

  /**
   * A scene takes the place of all the presets, and a haze of all but the scene. Either takes the
   * place of the values that it sets.
   * @param {Preset} preset
   * @returns {Choices}
   */
  #choicesWith(preset) {
    const values = Object.entries(this.#editor.latest.values).filter(([name]) => !preset.sets.includes(name));
    return {presets: [...isScene(preset) ? [] : this.#chosenScenes(), preset.name], values: Object.fromEntries(values)};
  }

  /**
   * Haze is too fine to see in a whole frame this small, so its thumbnail is a detail.
   * @param {Preset} preset
   * @param {HTMLCanvasElement} canvas
   */
  async #draw(preset, canvas) {
    const size = displaySize(this.#editor.look.clip, DRAWN_SIDE);
    const {image, clean} = await fetchPicture("thumbnail",
      {choices: this.#choicesWith(preset), frame: 0, ...size, clean: !needsScene(preset), mask: false});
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
