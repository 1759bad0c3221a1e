// Edits keyframes as text: "0:0,1:0.02,smooth". The server works out the values between them.

/** @import {Player} from "../player.js" */
/** @import {Clip, Param} from "./server.js" */

/** @typedef {{time: number, value: string}} Key */

/** @param {string} text */
export function keysOf(text) {
  return text.split(",").filter(piece => piece.includes(":")).map(piece => {
    const [time, value] = piece.split(":");
    return {time: Number(time), value};
  });
}

/** One parameter's keyframes, if it has any, as seen from the player's present frame. */
export class Track {
  #slack;
  #time;
  /** The length of a loop that the keys must close, or 0. */
  #period;

  /**
   * @param {string} text
   * @param {Param} param
   * @param {Clip} clip
   * @param {Player} player
   */
  constructor(text, param, clip, player) {
    this.keys = param.animatable ? keysOf(text) : [];
    this.isSmooth = text.endsWith(",smooth");
    this.#slack = 0.5 / clip.rate;
    // Keys that fit in a loop's first lap repeat from there.
    const repeats = clip.loopPeriod > 0 && this.keys.every(key => key.time < clip.loopPeriod + this.#slack);
    this.#time = repeats ? player.time % clip.loopPeriod : player.time;
    this.#period = repeats && !param.integrated ? clip.loopPeriod : 0;
  }

  get hasKeyNow() {
    return this.#otherKeys().length < this.#ownKeys().length;
  }

  /**
   * The text with this value at the present time. Without keyframes, it holds for the whole clip.
   * @param {string} value
   */
  withValue(value) {
    return this.keys.length > 0 ? this.withKey(value) : value;
  }

  /** @param {string} value */
  withKey(value) {
    const key = {time: Number(this.#time.toFixed(4)), value};
    return this.#format([...this.#otherKeys(), key].sort((a, b) => a.time - b.time), this.isSmooth);
  }

  /** The last key leaves its value behind. */
  withoutKey() {
    const keys = this.#otherKeys();
    return keys.length > 0 ? this.#format(keys, this.isSmooth) : this.keys[0].value;
  }

  /** @param {boolean} isSmooth */
  withEasing(isSmooth) {
    return this.#format(this.#ownKeys(), isSmooth);
  }

  /** All but the key that closes a loop, which no frame shows. */
  #ownKeys() {
    return this.keys.filter(key => !this.#period || key.time < this.#period - this.#slack);
  }

  #otherKeys() {
    return this.#ownKeys().filter(key => Math.abs(key.time - this.#time) >= this.#slack);
  }

  /**
   * @param {Key[]} keys
   * @param {boolean} isSmooth
   */
  #format(keys, isSmooth) {
    const hasSeam = this.#period > 0 && keys.at(-1)?.value !== keys[0]?.value;
    const closed = hasSeam ? [...keys, {time: this.#period, value: keys[0].value}] : keys;
    const pieces = closed.map(({time, value}) => `${time}:${value}`);
    // One key alone could be read as minutes and seconds.
    if (isSmooth || pieces.length === 1) pieces.push(isSmooth ? "smooth" : "linear");
    return pieces.join();
  }
}
