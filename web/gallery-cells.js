// The rows of clips on the page.
import {copyButton, element} from "./dom.js";
import {describeJob} from "./gallery-jobs.js";
import {fileUrl, loadMedia, mediaUrl, problemNote} from "./gallery-media.js";

/** @typedef {import("./gallery-jobs.js").Job} Job */
/** @typedef {import("./gallery-jobs.js").Row} Row */

/**
 * Each flag stays on one line with its value.
 * @param {string} command
 */
function commandDetails(command) {
  const code = element("code", {}, ...command.split(/(?<= )(?=--)/).map(flag => element("span", {}, flag)));
  return element("details", {}, element("summary", {}, "Command"), code, copyButton(code));
}

/**
 * Width over height, as far as the manifest tells. A file that loads has the last word.
 * @param {Job} job
 */
function expectedAspect({width, height, parameters}) {
  const [across, down] = String(parameters.size ?? parameters.crop).split("x").map(Number);
  return (width && height ? width / height : across / down) || 16 / 9;
}

/** One job: its picture, values, file and command. */
class Cell {
  #job;
  #loading = new AbortController();
  #isLoaded = false;
  #pick;
  #onShaped;
  aspect;
  screen = element("div", {className: "screen"});
  element;

  /**
   * @param {Job} job
   * @param {(job: Job) => void} onPick
   * @param {() => void} onShaped Is called when `aspect` changes.
   */
  constructor(job, onPick, onShaped) {
    this.#job = job;
    this.#onShaped = onShaped;
    this.aspect = expectedAspect(job);
    this.screen.style.setProperty("--aspect", String(this.aspect));
    const isDone = job.status === "done";
    this.#pick = element("button", {className: "pick", disabled: !isDone, onclick: () => onPick(job)}, "Compare");
    this.screen.onclick = () => this.#pick.click();
    if (job.status === "failed") this.screen.append(problemNote("This job failed", job.error ?? ""));
    else if (!isDone) this.screen.append(problemNote("Not rendered yet", "Reload the page once it is."));

    const file = element(isDone ? "a" : "span", {className: "file", ...isDone && {href: mediaUrl(job)}}, job.file);
    this.element = element("figure", {className: job.status}, this.screen, element("figcaption", {},
      element("div", {}, element("span", {className: "values"}, describeJob(job)), file),
      this.#pick, ...job.command ? [commandDetails(job.command)] : []));
  }

  /** @param {string[]} picks */
  markIfPicked(picks) {
    this.#pick.ariaPressed = String(picks.includes(fileUrl(this.#job)));
  }

  async load() {
    if (this.#isLoaded || this.#pick.disabled) return;
    this.#isLoaded = true;
    const media = await loadMedia(this.#job, this.#loading.signal);
    if (media instanceof HTMLElement) {
      this.#pick.disabled = true;
      return this.screen.replaceChildren(media);
    }
    this.screen.replaceChildren(media.element);
    // The promise fails if the video is unloaded first.
    if (media.element instanceof HTMLVideoElement) Object.assign(media.element, {loop: true}).play().catch(() => {});
    this.aspect = media.width / media.height;
    this.screen.style.setProperty("--aspect", String(this.aspect));
    this.#onShaped();
  }

  unload() {
    if (!this.#isLoaded || this.#pick.disabled) return;
    this.#isLoaded = false;
    this.#loading.abort();
    this.#loading = new AbortController();
    this.screen.replaceChildren();
  }
}

/** The cells of one page. A browser has few decoders, so only those near the window play. */
export class Cells {
  /** @type {Map<Element, Cell>} By their screens. */
  #cells = new Map();
  #onPick;
  #watcher = new IntersectionObserver(changes => {
    for (const {target, isIntersecting} of changes) {
      if (isIntersecting) this.#cells.get(target)?.load(); else this.#cells.get(target)?.unload();
    }
  }, {rootMargin: "200px"});

  /** @param {(job: Job) => void} onPick */
  constructor(onPick) {
    this.#onPick = onPick;
  }

  /**
   * Makes a row's elements, which load once `play` is called.
   * @param {Row} row
   */
  addRow({heading, columns, cells: jobs}) {
    const grid = element("div", {className: "row"});
    const fitWidest = () =>
      grid.style.setProperty("--aspect", String(Math.max(...cells.map(cell => cell?.aspect ?? 0))));
    const cells = jobs.map(job => job && new Cell(job, this.#onPick, fitWidest));
    for (const cell of cells) {
      grid.append(cell?.element ?? element("div"));
      if (cell) this.#cells.set(cell.screen, cell);
    }
    grid.style.setProperty("--columns", String(columns));
    fitWidest();
    return heading ? [element("h3", {}, heading), grid] : [grid];
  }

  /** @param {string[]} picks */
  markPicked(picks) {
    for (const cell of this.#cells.values()) cell.markIfPicked(picks);
  }

  play() {
    for (const screen of this.#cells.keys()) this.#watcher.observe(screen);
  }

  stop() {
    this.#watcher.disconnect();
    for (const cell of this.#cells.values()) cell.unload();
  }

  clear() {
    this.stop();
    this.#cells.clear();
  }
}
