import {element, iconButton, toggleButton} from "../dom.js";
import {Track} from "./keyframes.js";
import {sliderScale} from "./slider-scale.js";

/** @import {Player} from "../player.js" */
/** @import {Editor} from "./editor.js" */
/** @import {Param} from "./server.js" */

/** One parameter's row: its name, its fields, a reset button, and a place for an error. */
export class Control {
  #reset = iconButton("reset", "Reset", () => this.set(null));
  #error = element("p", {className: "error", role: "alert", hidden: true});
  fields = element("div", {className: "fields"});

  /**
   * @param {Param} param
   * @param {Editor} editor
   */
  constructor(param, editor) {
    this.param = param;
    this.editor = editor;
    this.id = `param-${param.name}`;
    this.#reset.ariaLabel = `Reset ${param.name}`;
    const label = element("label", {htmlFor: this.id, title: `--${param.name}: ${param.help}`},
      param.name.replaceAll("-", " "));
    this.element = element("div", {className: "control"}, label, this.fields, this.#reset, this.#error);
    this.element.dataset.name = param.name;
  }

  /** Empty where the parameter does not act. */
  get text() {
    return this.editor.look.texts[this.param.name] ?? "";
  }

  /**
   * @param {string | null} text Null resets it.
   * @param {object} [gesture]
   */
  set(text, gesture) {
    this.editor.set({[this.param.name]: text}, {gesture, onError: message => this.showError(message)});
  }

  /** @param {string} message */
  showError(message) {
    this.#error.textContent = message;
    this.#error.hidden = message === "";
    this.element.classList.toggle("refused", message !== "");
  }

  /** Follows the editor's look. */
  update() {
    this.element.hidden = !(this.param.name in this.editor.look.texts);
    this.element.classList.toggle("changed", this.param.name in this.editor.choices.values);
    this.showError("");
  }

  /**
   * A field that takes what the command line does. Escape gives up an edit.
   * @param {(text: string) => void} onChange
   */
  textField(onChange) {
    const field = element("input", {type: "text", spellcheck: false, autocomplete: "off"});
    field.oninput = () => field.classList.add("typing");
    field.onblur = () => field.classList.remove("typing");
    field.onchange = () => {
      field.classList.remove("typing");
      onChange(field.value.trim());
    };
    field.onkeydown = event => {
      if (event.key !== "Escape") return;
      field.classList.remove("typing");
      this.update();
    };
    return field;
  }

  /**
   * Leaves alone what the user is typing, or must correct.
   * @param {HTMLInputElement} field
   * @param {string} text
   */
  fill(field, text) {
    if (field.value !== text && !field.matches(".typing, .refused *")) field.value = text;
  }

  /**
   * Sets the parameter all through a drag of the input, as one step to undo.
   * @param {HTMLInputElement} input
   * @param {() => string} text
   */
  setWhileDragged(input, text) {
    let gesture = {};
    input.oninput = () => this.set(text(), gesture);
    input.onchange = () => { gesture = {}; };
  }
}

export class ChoiceControl extends Control {
  #select = element("select", {id: this.id, onchange: () => this.set(this.#select.value)},
    ...(this.param.choices ?? []).map(choice => element("option", {}, choice)));

  /** @param {ConstructorParameters<typeof Control>} parts */
  constructor(...parts) {
    super(...parts);
    this.fields.append(this.#select);
  }

  update() {
    super.update();
    this.#select.value = this.text;
  }
}

export class SwitchControl extends Control {
  #box = element("input", {id: this.id, type: "checkbox", onchange: () => this.set(String(this.#box.checked))});

  /** @param {ConstructorParameters<typeof Control>} parts */
  constructor(...parts) {
    super(...parts);
    this.fields.append(this.#box);
  }

  update() {
    super.update();
    this.#box.checked = this.text === "true";
  }
}

export class TextControl extends Control {
  field = this.textField(text => this.enter(text));
  unit = element("span", {className: "unit"}, this.param.unit ?? "");

  /** @param {ConstructorParameters<typeof Control>} parts */
  constructor(...parts) {
    super(...parts);
    this.field.id = this.id;
    this.fields.append(this.unit, this.field);
  }

  /** @param {string} text What was typed. Nothing resets the parameter. */
  enter(text) {
    this.set(text || null);
  }

  shownText() {
    return this.text;
  }

  update() {
    super.update();
    this.fill(this.field, this.shownText());
  }
}

export class ColourControl extends TextControl {
  #swatch = element("input", {type: "color", ariaLabel: `Pick ${this.param.name}`});

  /** @param {ConstructorParameters<typeof Control>} parts */
  constructor(...parts) {
    super(...parts);
    this.setWhileDragged(this.#swatch, () => this.#swatch.value);
    this.unit.replaceWith(this.#swatch);
  }

  shownText() {
    const levels = this.text.split(",").map(level => Math.round(255 * Number(level)).toString(16).padStart(2, "0"));
    return this.text.startsWith("#") ? this.text : `#${levels.join("")}`;
  }

  update() {
    super.update();
    if (this.text) this.#swatch.value = this.shownText();
  }
}

export class NumberControl extends TextControl {
  #scale = sliderScale(this.param);
  #slider = element("input", {type: "range", min: "0", max: "1", step: "0.002", ariaLabel: this.param.name});
  #key = iconButton("key", "Key at this time", () => this.#toggleKey());
  #smooth = toggleButton("Ease", isOn => this.set(this.track().withEasing(isOn)));
  /** The value at the frame on the screen, unless it is "auto". @type {number | undefined} */
  #number;
  #isDragged = false;
  #player;

  /**
   * @param {Param} param
   * @param {Editor} editor
   * @param {Player} player
   */
  constructor(param, editor, player) {
    super(param, editor);
    this.#player = player;
    this.#key.ariaLabel = `Key ${param.name}`;
    this.#smooth.classList.add("ease");
    if (param.animatable) this.element.append(this.#key);
    this.fields.prepend(this.#smooth);
    // A keyed value would change under the cursor, and its new key would land at any time.
    this.field.onfocus = () => this.#pauseIfKeyed();
    if (param.name === "seed") {
      this.unit.replaceWith(element("button", {onclick: () => this.set(String((this.#number ?? 0) + 1))}, "Next"));
    }

    const scale = this.#scale;
    if (!scale) return;
    this.element.append(this.#slider);
    this.setWhileDragged(this.#slider, () => this.textWith(String(scale.value(this.#slider.valueAsNumber))));
    this.#slider.onpointerdown = () => { this.#isDragged = true; };
    this.#slider.onpointerup = this.#slider.onpointercancel = () => { this.#isDragged = false; };
  }

  /** @param {string} [text] Another than the look's. */
  track(text = this.text) {
    return new Track(text, this.param, this.editor.look.clip, this.#player);
  }

  /**
   * The parameter's text once it has this value at the present time.
   * @param {string} value
   * @param {string} [text]
   */
  textWith(value, text = this.text) {
    this.#pauseIfKeyed(text);
    return this.track(text).withValue(value);
  }

  /** @param {string} text */
  enter(text) {
    super.enter(text === "" || text.includes(":") ? text : this.textWith(text));
  }

  shownText() {
    const {keys} = this.track();
    if (keys.length === 0) return /^0\.0{6}/.test(this.text) ? Number(this.text).toExponential() : this.text;
    return this.#number === undefined ? "" : String(Number(this.#number.toPrecision(4)));
  }

  update() {
    super.update();
    this.#showTrack();
  }

  /** @param {number | undefined} number The value at a frame of the present look. */
  showNumber(number) {
    if (number !== this.#number && this.#scale && !this.#isDragged) {
      // Moving it to a rounded value's own place would stop the arrow keys.
      const isThere = this.#scale.value(this.#slider.valueAsNumber) === number;
      if (!isThere) this.#slider.valueAsNumber = this.#scale.position(number ?? this.param.min ?? 0);
    }
    const isNew = number !== this.#number;
    this.#number = number;
    if (isNew || this.text.includes(":")) this.#showTrack();
  }

  #showTrack() {
    const track = this.track();
    this.fill(this.field, this.shownText());
    this.unit.hidden = this.shownText().endsWith("px");
    this.element.classList.toggle("keyed", track.keys.length > 0);
    this.#key.ariaPressed = String(track.hasKeyNow);
    this.#smooth.hidden = track.keys.length < 2;
    this.#smooth.ariaPressed = String(track.isSmooth);
  }

  #pauseIfKeyed(text = this.text) {
    if (this.#player.playing && text.includes(":")) this.#player.pause();
  }

  #toggleKey() {
    this.#player.pause();
    const track = this.track();
    this.set(track.hasKeyNow ? track.withoutKey() : track.withKey(this.shownText()));
  }
}
