import {element, iconButton} from "../dom.js";
import {call, messageOf} from "./server.js";

/** @import {Player} from "../player.js" */
/** @import {Editor} from "./editor.js" */
/** @import {RenderStatus} from "./server.js" */

const POLL_MILLISECONDS = 150;

/** The button that renders the final clip, and a bar for its question, progress and outcome. */
export class Render {
  #progress = element("progress");
  #message = element("span", {className: "message"});
  #replace = element("button", {className: "primary", onclick: () => this.#start(true)}, "Replace");
  #cancel = element("button", {onclick: () => this.#ask("cancel")}, "Cancel");
  #dismiss = iconButton("close", "Dismiss", () => this.#ask("cancel"));
  #poll = 0;
  #parts;
  button = element("button", {className: "primary", onclick: () => this.#start(false)}, "Render");

  /**
   * @param {object} parts
   * @param {HTMLElement} parts.bar
   * @param {string} parts.output Empty if the command line named none.
   * @param {Editor} parts.editor
   * @param {Player} parts.player
   */
  constructor(parts) {
    this.#parts = parts;
    parts.bar.append(this.#progress, this.#message, this.#replace, this.#cancel, this.#dismiss);
    this.button.title = parts.output && `Render to ${parts.output}`;
    this.#ask("status");
  }

  /** @param {boolean} agrees To replace the files that the server asked about. */
  #start(agrees) {
    const {output, editor, player} = this.#parts;
    if (!output) {
      this.#fail("There is no file to write. Add --out FILE to the command below, or to hazegen preview.");
      return;
    }
    player.pause();
    this.#ask("render", {choices: editor.latest, agrees});
  }

  /**
   * @param {string} name
   * @param {object} [body]
   */
  async #ask(name, body) {
    try {
      this.#show(await (await call(name, body)).json());
    } catch (error) {
      this.#fail(messageOf(error));
    }
  }

  /** @param {string} message */
  #fail(message) {
    this.#show({state: "failed", message, notices: [], done: 0, total: 0});
  }

  /** @param {RenderStatus} status */
  #show({state, message, notices, done, total}) {
    const {bar, output} = this.#parts;
    const isRunning = state === "running";
    bar.hidden = state === "idle";
    bar.className = state;
    this.button.disabled = isRunning;
    this.#progress.hidden = !isRunning;
    if (total > 0) this.#progress.value = done / total; else this.#progress.removeAttribute("value");
    const line = isRunning ? `${output}: frame ${done}${total > 0 ? ` of ${total}` : ""}`
      : state === "done" ? `${message} to ${output}` : message;
    this.#message.textContent = [line, ...notices].join("\n");
    this.#replace.hidden = state !== "asking";
    this.#dismiss.hidden = isRunning || state === "asking";
    this.#cancel.hidden = !this.#dismiss.hidden;

    clearTimeout(this.#poll);
    if (isRunning) this.#poll = setTimeout(() => this.#ask("status"), POLL_MILLISECONDS);
  }
}
