import {clamp, element} from "../dom.js";
import {ChoiceControl, ColourControl, NumberControl, SwitchControl, TextControl} from "./control.js";
import {PlumeControl} from "./plume-control.js";

/** @import {Player} from "../player.js" */
/** @import {Control} from "./control.js" */
/** @import {Editor} from "./editor.js" */
/** @import {Param} from "./server.js" */

/** @type {Record<string, new (param: Param, editor: Editor, player: Player) => Control>} */
const CONTROL_TYPES = {
  number: NumberControl,
  integer: NumberControl,
  boolean: SwitchControl,
  choice: ChoiceControl,
  colour: ColourControl,
  options: PlumeControl,
};

/** A control for each parameter: the main ones, and then a folded section for each group. */
export class Panel {
  /** @type {Map<string, Control>} */
  #controls = new Map();
  sections = new Map([["Look", element("details", {open: true}, element("summary", {}, "Look"))]]);
  #editor;

  /**
   * @param {Param[]} params
   * @param {Editor} editor
   * @param {Player} player
   */
  constructor(params, editor, player) {
    this.#editor = editor;
    for (const param of params) {
      const control = new (CONTROL_TYPES[param.type] ?? TextControl)(param, editor, player);
      this.#controls.set(param.name, control);
      // The clip's size and length are main flags, but no part of finding a look.
      const heading = param.main && param.group !== "Clip" ? "Look" : param.group;
      if (!this.sections.has(heading)) {
        this.sections.set(heading, element("details", {}, element("summary", {}, heading)));
      }
      this.sections.get(heading)?.append(control.element);
    }
  }

  /** Follows the editor's look. */
  update() {
    for (const control of this.#controls.values()) control.update();
    for (const section of this.sections.values()) section.hidden = !section.querySelector(".control:not([hidden])");
  }

  /** @param {Record<string, number>} numbers Those of a frame of the present look. */
  showNumbers(numbers) {
    for (const [name, control] of this.#controls) {
      if (control instanceof NumberControl && !control.element.hidden) control.showNumber(numbers[name]);
    }
  }

  /**
   * Sets numbers at the present time, as their controls would, within their ranges.
   * @param {Record<string, number>} numbers
   * @param {object} gesture
   * @param {number} [plume] Whose numbers they are, as the parameters that it takes them in place of.
   */
  setNumbers(numbers, gesture, plume) {
    const textOf = (/** @type {string} */ name, /** @type {string | undefined} */ text = undefined) => {
      const control = /** @type {NumberControl} */ (this.#controls.get(name));
      const {min = 0, max = 0, unit} = control.param;
      const rounded = Number(numbers[name].toFixed(unit === "degrees" ? 0 : 3));
      return control.textWith(String(clamp(rounded, min, max)), text);
    };
    const list = /** @type {PlumeControl} */ (this.#controls.get("plume"));
    const names = Object.keys(numbers);
    if (plume !== undefined && list.entries.length > 0) {
      const nameOf = new Map(names.map(name => [name.replace(/^plume-/, ""), name]));
      list.set(list.textWith(plume, [...nameOf.keys()], (key, text) => textOf(nameOf.get(key) ?? key, text)), gesture);
      return;
    }
    const onError = (/** @type {string} */ message) => this.#revealError(names[0], message);
    this.#editor.set(Object.fromEntries(names.map(name => [name, textOf(name)])), {gesture, onError});
  }

  /**
   * @param {string} name
   * @param {string} message
   */
  #revealError(name, message) {
    const control = this.#controls.get(name);
    control?.showError(message);
    control?.element.closest("details")?.setAttribute("open", "");
    control?.element.scrollIntoView({block: "nearest"});
  }
}
