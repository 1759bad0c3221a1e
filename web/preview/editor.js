import {call, messageOf} from "./server.js";

/** @import {Choices, Look} from "./server.js" */

const MOST_UNDO_STEPS = 200;

/**
 * @typedef {object} Origin Where a change comes from.
 * @property {(message: string) => void} onError Hears why the server refused it.
 * @property {object} [gesture] Changes with the same one, as in a drag, are undone together.
 */

/**
 * The choices and their history. A change counts once the server has accepted it, and then the
 * editor sends "change".
 */
export class Editor extends EventTarget {
  /** @type {{undo: Choices[], redo: Choices[]}} */
  #history = JSON.parse(sessionStorage.getItem(location.pathname) ?? '{"undo": [], "redo": []}');
  /** @type {{choices: Choices, origin: Origin, record: () => void}[]} The first is with the server. */
  #waiting = [];
  /** @type {object | undefined} */
  #lastGesture;

  /**
   * @param {Choices} choices
   * @param {Look} look
   */
  constructor(choices, look) {
    super();
    this.choices = choices;
    this.look = look;
    addEventListener("pagehide", () => sessionStorage.setItem(location.pathname, JSON.stringify(this.#history)));
  }

  /** The choices with the changes that are still on their way. */
  get latest() {
    return this.#waiting.at(-1)?.choices ?? this.choices;
  }

  /**
   * @param {Record<string, string | null>} values Null goes back to what the presets say.
   * @param {Origin} origin
   */
  set(values, origin) {
    const entries = Object.entries({...this.latest.values, ...values}).filter(([, text]) => text !== null);
    this.choose({...this.latest, values: /** @type {Choices["values"]} */ (Object.fromEntries(entries))}, origin);
  }

  /**
   * @param {Choices} choices
   * @param {Origin} origin
   */
  choose(choices, origin) {
    this.#propose(choices, origin, () => {
      if (JSON.stringify(choices) === JSON.stringify(this.choices)) return;
      const goesOn = origin.gesture && origin.gesture === this.#lastGesture;
      if (!goesOn) this.#history.undo = [...this.#history.undo, this.choices].slice(-MOST_UNDO_STEPS);
      this.#history.redo = [];
      this.#lastGesture = origin.gesture;
    });
  }

  /** @param {"undo" | "redo"} way */
  canGo(way) {
    return this.#history[way].length > 0;
  }

  /**
   * @param {"undo" | "redo"} way
   * @param {Origin} origin
   */
  go(way, origin) {
    if (this.#waiting.length > 0) {
      this.addEventListener("settled", () => this.go(way, origin), {once: true});
      return;
    }
    const choices = this.#history[way].at(-1);
    if (!choices) return;
    this.#propose(choices, origin, () => {
      this.#history[way].pop();
      this.#history[way === "undo" ? "redo" : "undo"].push(this.choices);
      this.#lastGesture = undefined;
    });
  }

  /**
   * @param {Choices} choices
   * @param {Origin} origin
   * @param {() => void} record Brings the history up to date.
   */
  async #propose(choices, origin, record) {
    // A drag may outrun the server, and then only its newest change matters.
    const isOvertaken = this.#waiting.length > 1 && origin.gesture &&
      origin.gesture === this.#waiting.at(-1)?.origin.gesture;
    if (isOvertaken) this.#waiting.pop();
    if (this.#waiting.push({choices, origin, record}) > 1) return;

    while (this.#waiting.length > 0) {
      const next = this.#waiting[0];
      try {
        this.look = await (await call("choose", {choices: next.choices})).json();
        next.record();
        this.choices = next.choices;
        this.dispatchEvent(new Event("change"));
      } catch (error) {
        next.origin.onError(messageOf(error));
      }
      this.#waiting.shift();
    }
    this.dispatchEvent(new Event("settled"));
  }
}
