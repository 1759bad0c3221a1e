import {element, iconButton} from "../dom.js";
import {Control} from "./control.js";

/** The list of plumes, each as the text of one --plume. */
export class PlumeControl extends Control {
  #list = element("div", {className: "plumes"});

  /** @param {ConstructorParameters<typeof Control>} parts */
  constructor(...parts) {
    super(...parts);
    this.fields.append(element("button", {id: this.id, onclick: () => this.#add()}, "Add a plume"));
    this.element.append(this.#list);
  }

  get entries() {
    return this.text.split("\n").filter(entry => entry !== "");
  }

  /**
   * The list with some values of one plume changed.
   * @param {number} index
   * @param {string[]} keys Such as "x" or "direction".
   * @param {(key: string, text: string | undefined) => string} change Is given the plume's own text, if any.
   */
  textWith(index, keys, change) {
    const pairs = this.entries[index].split(" ").filter(pair => pair !== "");
    const values = new Map(pairs.map(pair => /** @type {[string, string]} */ (pair.replace(/^plume-/, "").split("="))));
    for (const key of keys) values.set(key, change(key, values.get(key)));
    return this.entries.with(index, [...values].map(pair => pair.join("=")).join(" ")).join("\n");
  }

  update() {
    super.update();
    const {entries} = this;
    while (this.#list.children.length > entries.length) this.#list.lastChild?.remove();
    while (this.#list.children.length < entries.length) this.#list.append(this.#row(this.#list.children.length));
    this.#list.querySelectorAll("input").forEach((field, index) => this.fill(field, entries[index]));
  }

  /** @param {number} index */
  #row(index) {
    const replace = (/** @type {string} */ entry) => this.set(this.entries.with(index, entry).join("\n"));
    const field = this.textField(replace);
    field.ariaLabel = `Plume ${index + 1}`;
    return element("div", {}, field, iconButton("close", `Remove plume ${index + 1}`, () => replace("")));
  }

  #add() {
    const {entries} = this;
    const {texts} = this.editor.look;
    // A list takes the place of the plume that --haze plume has without one.
    if (entries.length === 0 && texts.haze === "plume") entries.push(`x=${texts["plume-x"]} y=${texts["plume-y"]}`);
    const x = [0.3, 0.7, 0.15, 0.85, 0.5][entries.length % 5];
    this.set([...entries, `x=${x} y=0.2`].join("\n"));
  }
}
