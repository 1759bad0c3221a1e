import {element, icon, iconButton} from "./dom.js";
import {Player} from "./player.js";

/** Play, pause, frame step and scrub, as buttons and as keys. */
export class Transport {
  #player = new Player();
  #listening = new AbortController();
  #toggle = iconButton("play", "Play or pause (Space)", () => this.#togglePlay());
  #scrub = element("input", {type: "range", className: "scrub", min: "0", ariaLabel: "Frame"});
  #clock = element("span", {className: "clock"});
  /** Lies over the scrub bar, for marks. */
  marks = element("div", {className: "marks"});
  element = element("div", {className: "transport"},
    iconButton("previous", "Previous frame (Left)", () => this.#player.step(-1)),
    this.#toggle,
    iconButton("next", "Next frame (Right)", () => this.#player.step(1)),
    element("div", {className: "timeline"}, this.#scrub, this.marks),
    this.#clock);

  constructor() {
    this.#scrub.oninput = () => {
      const frame = this.#scrub.valueAsNumber;
      if (this.#player.playing) this.#player.pause();
      this.#player.seek(frame);
    };
    addEventListener("keydown", event => this.#onKey(event));
    this.drive(this.#player);
  }

  /** @param {Player} player Takes the place of the last one, which is paused. */
  drive(player) {
    this.#listening.abort();
    if (player !== this.#player) this.#player.pause();
    this.#player = player;
    this.#listening = new AbortController();
    player.addEventListener("change", () => this.#update(), {signal: this.#listening.signal});
    this.#update();
  }

  #togglePlay() {
    if (this.#player.playing) this.#player.pause(); else this.#player.play();
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const target = /** @type {Element} */ (event.target);
    const hasOwnUse = target.closest(event.key === " "
      ? "input:not([type=range]), select, button, summary, a" : "input:not(.scrub), select");
    if (hasOwnUse || event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
    if (!this.element.offsetParent) return;
    const frames = event.shiftKey ? 10 : 1;
    if (event.key === " ") this.#togglePlay();
    else if (event.key === "ArrowLeft") this.#player.step(-frames);
    else if (event.key === "ArrowRight") this.#player.step(frames);
    else return;
    event.preventDefault();
  }

  #update() {
    const {frame, frames, playing, time} = this.#player;
    this.element.hidden = frames < 2;
    if (this.#toggle.ariaPressed !== String(playing)) {
      this.#toggle.ariaPressed = String(playing);
      this.#toggle.replaceChildren(icon(playing ? "pause" : "play"));
    }
    this.#scrub.max = String(frames - 1);
    this.#scrub.value = String(frame);
    const count = String(frames);
    this.#clock.textContent = `${time.toFixed(2)} s  ${String(frame + 1).padStart(count.length)}/${count}`;
  }
}
