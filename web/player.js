/**
 * Something that plays frames in a loop, for a Transport to drive. It sends "change" whenever
 * `frame`, `frames` or `playing` does. This one is a still; subclasses move.
 */
export class Player extends EventTarget {
  frames = 1;
  /** Frames per second. */
  rate = 30;
  /** The time of frame 0, in seconds. */
  start = 0;
  frame = 0;
  playing = false;

  get time() {
    return this.start + this.frame / this.rate;
  }

  play() {
    this.playing = true;
    this.changed();
  }

  pause() {
    this.playing = false;
    this.changed();
  }

  /** @param {number} frame From 0 to `frames - 1`. */
  seek(frame) {
    this.frame = frame;
    this.changed();
  }

  /** @param {number} count Frames forward, or back if negative, round the loop. */
  step(count) {
    this.pause();
    this.seek(((this.frame + count) % this.frames + this.frames) % this.frames);
  }

  changed() {
    this.dispatchEvent(new Event("change"));
  }
}
