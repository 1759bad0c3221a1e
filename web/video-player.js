import {clamp} from "./dom.js";
import {Player} from "./player.js";

/** A video that is further than this from the leader, in seconds, seeks instead of catching up. */
const MOST_DRIFT = 0.3;

/** Plays videos in step. The longest leads, and a shorter one holds its last frame. */
export class VideoPlayer extends Player {
  #videos;
  #animation = 0;

  /**
   * @param {HTMLVideoElement[]} videos At least one, each with its metadata loaded.
   * @param {number} rate Frames per second, which a browser does not tell.
   */
  constructor(videos, rate) {
    super();
    this.#videos = [...videos].sort((a, b) => b.duration - a.duration);
    this.rate = rate;
    this.frames = Math.max(1, Math.round(this.#videos[0].duration * rate));
    // A video that looped by itself would leave the other behind.
    for (const video of videos) Object.assign(video, {loop: false, muted: true, playsInline: true});
    this.#videos[0].onended = () => this.playing && this.seek(0);
  }

  play() {
    super.play();
    this.seek(this.frame);
    cancelAnimationFrame(this.#animation);
    this.#keepInStep();
  }

  pause() {
    cancelAnimationFrame(this.#animation);
    for (const video of this.#videos) video.pause();
    super.pause();
    this.seek(this.frame);
  }

  /** @param {number} frame */
  seek(frame) {
    // The middle of a frame, since its start may round to the one before.
    const time = (frame + 0.5) / this.rate;
    for (const video of this.#videos) {
      video.currentTime = time;
      // The promise fails when a pause comes first.
      if (this.playing && time < video.duration) video.play().catch(() => {});
    }
    super.seek(frame);
  }

  #keepInStep() {
    const [leader, ...others] = this.#videos;
    for (const video of others) {
      if (video.seeking || leader.seeking || leader.currentTime >= video.duration) continue;
      const lag = leader.currentTime - video.currentTime;
      if (Math.abs(lag) > MOST_DRIFT) video.currentTime = leader.currentTime;
      video.playbackRate = Math.abs(lag) * this.rate < 0.25 ? 1 : clamp(1 + 4 * lag, 0.5, 2);
    }
    super.seek(Math.min(Math.floor(leader.currentTime * this.rate), this.frames - 1));
    this.#animation = requestAnimationFrame(() => this.#keepInStep());
  }
}
