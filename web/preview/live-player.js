import {Player} from "../player.js";

/** @import {Clip, Picture} from "./server.js" */

/** Playback skips frames to keep time, but no more seconds than this: footage must be decoded in order. */
const LONGEST_SKIP = 0.25;

/** Plays frames that the server draws as they are needed, one request at a time. */
export class LivePlayer extends Player {
  /** Whether the picture on the screen no longer shows the look or the frame. */
  #isStale = false;
  #isRunning = false;
  /** Frames are counted on past the end of the loop. This one was due at this time, in milliseconds. */
  #clock = {frame: 0, time: 0};
  #lastShown = 0;
  /** Gives up the frame that is being fetched ahead of its time. */
  #ahead = new AbortController();
  #screen;

  /**
   * @param {object} screen
   * @param {(frame: number, signal?: AbortSignal) => Promise<Picture>} screen.fetch
   * @param {(picture: Picture) => void} screen.show
   * @param {(error: unknown) => void} screen.fail
   */
  constructor(screen) {
    super();
    this.#screen = screen;
    document.addEventListener("visibilitychange", () => this.refresh());
  }

  /** @param {Clip} clip */
  setClip({frames, rate, start}) {
    if (frames === this.frames && rate === this.rate && start === this.start) return;
    const frame = Math.round((this.time - start) * rate);
    Object.assign(this, {frames, rate, start});
    this.seek(frame >= 0 && frame < frames ? frame : 0);
  }

  play() {
    super.play();
    this.seek(this.frame);
  }

  pause() {
    super.pause();
    this.#ahead.abort();
  }

  /** @param {number} frame */
  seek(frame) {
    this.#clock = {frame, time: performance.now()};
    this.#lastShown = frame;
    super.seek(frame);
    this.refresh();
  }

  /** Draws the picture again as soon as it can. */
  async refresh() {
    this.#isStale = true;
    this.#ahead.abort();
    if (this.#isRunning) return;
    this.#isRunning = true;
    while (this.#isStale || this.#isMoving()) {
      try {
        await this.#showNext();
      } catch (error) {
        // A request that has been overtaken may be for a frame that the clip no longer has.
        if (this.#isStale) continue;
        this.pause();
        this.#screen.fail(error);
      }
    }
    this.#isRunning = false;
  }

  #isMoving() {
    return this.playing && this.frames > 1 && !document.hidden;
  }

  async #showNext() {
    const isUrgent = this.#isStale;
    this.#isStale = false;
    const frame = this.#isMoving() ? this.#dueFrame(this.#lastShown + (isUrgent ? 0 : 1)) : this.#lastShown;
    const clock = this.#clock;
    const picture = isUrgent ? await this.#screen.fetch(frame % this.frames) : await this.#fetchAhead(frame);
    if (!picture) return;
    // After a seek or a pause, the player stays at the frame that the user saw or asked for.
    if (this.playing && clock === this.#clock) {
      this.#lastShown = frame;
      super.seek(picture.frame);
    } else if (picture.frame !== this.frame) {
      this.#isStale = true;
    }
    this.#screen.show(picture);
  }

  /**
   * Gives the picture when it is due, or nothing if a change, a seek or a pause comes first.
   * @param {number} frame
   */
  async #fetchAhead(frame) {
    this.#ahead = new AbortController();
    const {signal} = this.#ahead;
    const due = this.#clock.time + 1000 * (frame - this.#clock.frame) / this.rate;
    const picture = await this.#screen.fetch(frame % this.frames, signal).catch(error => {
      if (!signal.aborted) throw error;
    });
    if (!signal.aborted && due > performance.now()) {
      await new Promise(resolve => {
        signal.onabort = resolve;
        setTimeout(resolve, due - performance.now());
      });
    }
    return signal.aborted ? null : picture;
  }

  /** @param {number} earliest */
  #dueFrame(earliest) {
    const now = performance.now();
    const due = Math.floor(this.#clock.frame + (now - this.#clock.time) * this.rate / 1000);
    const latest = earliest + Math.ceil(LONGEST_SKIP * this.rate);
    if (due > latest) this.#clock = {frame: latest, time: now};
    return Math.max(earliest, Math.min(due, latest));
  }
}
