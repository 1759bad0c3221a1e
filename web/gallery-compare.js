// Two jobs in the viewer, over the whole window.
import {element, iconButton} from "./dom.js";
import {describeDifference} from "./gallery-jobs.js";
import {frameUrl, loadMedia} from "./gallery-media.js";
import {Player} from "./player.js";
import {VideoPlayer} from "./video-player.js";
import {Viewer} from "./viewer.js";

/** @typedef {import("./gallery-jobs.js").Job} Job */
/** @typedef {import("./gallery-media.js").Media & {job: Job}} Clip */

/** @param {Clip} clip */
function rateOf({job, element: media}) {
  const [frames, seconds = 1] = String(job.fps ?? job.parameters.fps).split("/").map(Number);
  const measured = job.parameters.input && media instanceof HTMLVideoElement ? (job.frames ?? 0) / media.duration : 0;
  return frames / seconds || measured || 30;
}

/**
 * Shows a sequence's frame at a time in seconds, or its last. Settles when that has loaded.
 * @param {Clip} clip
 * @param {number} time
 */
function showFrameAt(clip, time) {
  const image = /** @type {HTMLImageElement} */ (clip.element);
  const url = frameUrl(clip.job, Math.min(Math.floor(time * rateOf(clip) + 1e-6), (clip.job.frames ?? 1) - 1));
  if (image.getAttribute("src") !== url) image.src = url;
  return image.decode().catch(() => {});
}

/** Plays sequences of pictures in step, and drops frames where they load too slowly. */
class SequencePlayer extends Player {
  #clips;
  /** Counts the calls of `play`, so that only the last one's loop goes on. */
  #run = 0;

  /** @param {Clip[]} clips */
  constructor(clips) {
    super();
    this.#clips = clips;
    this.rate = Math.max(...clips.map(rateOf));
    this.frames = Math.max(...clips.map(clip => Math.round((clip.job.frames ?? 1) * this.rate / rateOf(clip))));
  }

  async play() {
    super.play();
    const run = ++this.#run;
    const began = performance.now() - 1000 * this.frame / this.rate;
    while (this.playing && run === this.#run) {
      await this.seek(Math.floor((performance.now() - began) / 1000 * this.rate + 1e-6) % this.frames);
      await new Promise(requestAnimationFrame);
    }
  }

  /** @param {number} frame */
  seek(frame) {
    super.seek(frame);
    return Promise.all(this.#clips.map(clip => showFrameAt(clip, this.time)));
  }
}

/** @param {Clip[]} clips */
function playerFor(clips) {
  const sequences = clips.filter(clip => clip.job.first_frame);
  const movies = clips.filter(clip => clip.element instanceof HTMLVideoElement);
  if (movies.length === 0) return sequences.length > 0 ? new SequencePlayer(sequences) : new Player();

  const videos = movies.map(clip => /** @type {HTMLVideoElement} */ (clip.element));
  const player = new VideoPlayer(videos, Math.max(...movies.map(rateOf)));
  player.addEventListener("change", () => {
    for (const clip of sequences) {
      const isLoading = !(/** @type {HTMLImageElement} */ (clip.element)).complete;
      if (!player.playing || !isLoading) showFrameAt(clip, player.time);
    }
  });
  return player;
}

export class Comparison {
  #viewer = new Viewer(["side", "wipe"]);
  #note = element("span");
  #loading = new AbortController();
  #dialog = element("dialog", {ariaLabel: "Comparison", tabIndex: -1});

  /** @param {() => void} onClose Is called when the user asks to close it. */
  constructor(onClose) {
    this.#dialog.append(
      element("header", {}, this.#note, iconButton("close", "Close (Esc)", onClose)), this.#viewer.element);
    this.#dialog.onkeydown = event => {
      if (event.key !== "Escape") return;
      event.preventDefault();
      onClose();
    };
    // A browser has other ways to close a dialog, such as a phone's back gesture.
    this.#dialog.onclose = () => this.#loading.signal.aborted || onClose();
    document.body.append(this.#dialog);
  }

  /** @param {Job[]} jobs Two. */
  async open(jobs) {
    this.#unload();
    this.#loading = new AbortController();
    this.#note.textContent = jobs.map(job => job.file).join(" and ");
    this.#viewer.element.hidden = true;
    if (!this.#dialog.open) this.#dialog.showModal();
    // On a button, Space would press it, and not pause.
    this.#dialog.focus();

    const loaded = await Promise.all(jobs.map(job => loadMedia(job, this.#loading.signal)));
    const labels = jobs.map((job, index) => describeDifference(job, jobs[1 - index]));
    const [left, right] = loaded.map((media, index) => ({
      label: labels[index], ...media instanceof HTMLElement ? {element: media, width: 640, height: 360} : media,
    }));
    this.#viewer.element.hidden = false;
    this.#viewer.show(left, right);

    const clips = loaded.flatMap((media, index) => media instanceof HTMLElement ? [] : [{...media, job: jobs[index]}]);
    if (clips.some(clip => /\.gif$/i.test(clip.job.file))) this.#note.append(". A browser cannot pause or step a GIF.");
    const player = playerFor(clips);
    this.#viewer.transport.drive(player);
    player.play();
  }

  close() {
    this.#unload();
    this.#dialog.close();
  }

  #unload() {
    this.#viewer.transport.drive(new Player());
    this.#loading.abort();
  }
}
