import {element, toggleButton} from "../dom.js";
import {Viewer} from "../viewer.js";
import {LivePlayer} from "./live-player.js";
import {displaySize, fetchPicture} from "./server.js";

/** @import {Editor} from "./editor.js" */
/** @import {Picture} from "./server.js" */

/** A fitted picture is drawn at the first of these that fills it, since a new size reopens the input. */
const LONGEST_SIDES = [320, 480, 640, 960, 1280, 1920, 2560];
/** The mask's colour, as little-endian RGBA with no alpha yet. */
const MASK_TINT = 0x00_78_28_ff;

/** The viewer, with the look playing in it. It sends "picture" for each one that it shows. */
export class Screen extends EventTarget {
  #before = element("canvas", {id: "before"});
  #after = element("canvas", {id: "after"});
  #mask = element("canvas", {id: "mask", hidden: true});
  #result = element("div", {}, this.#after, this.#mask);
  #lastNeeds = "";
  #editor;

  viewer = new Viewer(["single", "wipe", "side"]);
  /** @type {Picture | null} */
  picture = null;

  /**
   * @param {Editor} editor
   * @param {(error: unknown) => void} fail
   */
  constructor(editor, fail) {
    super();
    this.#editor = editor;
    this.player = new LivePlayer({
      fetch: (frame, signal) => fetchPicture("frame", {choices: editor.choices, frame, ...this.#needs()}, signal),
      show: picture => this.#show(picture),
      fail,
    });
    this.viewer.transport.drive(this.player);
    this.viewer.tools.append(toggleButton("Mask", isOn => {
      this.#mask.hidden = !isOn;
      this.player.refresh();
    }));
    this.viewer.addEventListener("change", () => {
      const needs = JSON.stringify(this.#needs());
      if (needs !== this.#lastNeeds) this.player.refresh();
      this.#lastNeeds = needs;
    });
  }

  /** Follows the editor's look. */
  update() {
    const {clip} = this.#editor.look;
    const size = displaySize(clip);
    this.viewer.show(
      {element: this.#before, label: "Before", ...size},
      {element: this.#result, label: "After", ...size});
    this.player.setClip(clip);
    this.player.refresh();
  }

  #needs() {
    const {clip} = this.#editor.look;
    const full = displaySize(clip);
    const shown = Math.max(full.width, full.height) * this.viewer.scale;
    const size = this.viewer.scale > 0.999 ? full : displaySize(clip, LONGEST_SIDES.find(side => side >= shown));
    return {...size, clean: this.viewer.mode !== "single", mask: !this.#mask.hidden};
  }

  /** @param {Picture} picture */
  #show(picture) {
    const {image, clean, mask} = picture;
    paint(this.#after, image);
    if (clean) paint(this.#before, clean);
    if (mask) paint(this.#mask, tinted(mask, image.width));
    this.picture = picture;
    this.dispatchEvent(new Event("picture"));
  }
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {ImageData} image
 */
function paint(canvas, image) {
  if (canvas.width !== image.width) canvas.width = image.width;
  if (canvas.height !== image.height) canvas.height = image.height;
  canvas.getContext("2d")?.putImageData(image, 0, 0);
}

/**
 * @param {Uint8Array} mask
 * @param {number} width
 */
function tinted(mask, width) {
  const pixels = new Uint32Array(mask.length);
  for (let i = 0; i < mask.length; ++i) pixels[i] = MASK_TINT | mask[i] << 24;
  return new ImageData(new Uint8ClampedArray(pixels.buffer), width);
}
