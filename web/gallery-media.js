// A job's file as an element, or the reason why it cannot be shown.
import {element} from "./dom.js";

/** @typedef {import("./gallery-jobs.js").Job} Job */

/**
 * @typedef {object} Media
 * @property {HTMLVideoElement | HTMLImageElement} element
 * @property {number} width In pixels, as displayed.
 * @property {number} height
 */

/**
 * The address of a job's output, which also identifies the job.
 * @param {Job} job
 */
export function fileUrl(job) {
  return job.file_url ?? encodePath(job.file);
}

/** @param {string} path */
function encodePath(path) {
  return path.split("/").map(encodeURIComponent).join("/");
}

/**
 * The file to open: of a sequence, the first frame.
 * @param {Job} job
 */
export function mediaUrl(job) {
  return "./" + (job.first_frame ? job.first_frame_url ?? encodePath(job.first_frame) : fileUrl(job));
}

/**
 * The address of each frame of a sequence, from 0. Its number stands where the name has %04d or ####.
 * @param {Job} job
 * @param {number} frame
 */
export function frameUrl(job, frame) {
  const first = mediaUrl(job);
  const pattern = "./" + fileUrl(job).replace(/%25%25(?=[^/]*%25\d*d[^/]*$)/g, "%25");
  const start = [...first].findIndex((letter, index) => letter !== pattern[index]);
  const suffix = pattern.slice(start).replace(/^(%25\d*d|(%23)+)/, "");
  const number = first.slice(start, first.length - suffix.length);
  return first.slice(0, start) + String(Number(number) + frame).padStart(number.length, "0") + suffix;
}

/**
 * @param {string} title
 * @param {string} detail
 */
export function problemNote(title, detail) {
  return element("p", {className: "problem"}, element("strong", {}, title), detail);
}

/**
 * Lets go of a video's decoder, of which a browser has few.
 * @param {HTMLVideoElement} video
 */
function unloadVideo(video) {
  video.removeAttribute("src");
  video.load();
}

/**
 * A page that was opened from a file may not ask whether another file exists. Only the words of the
 * error tell a file that could not be read from one that could not be decoded.
 * @param {Job} job
 * @param {string} error Empty if the file opened, but has no picture that this browser decodes.
 */
function whyUnplayable(job, error) {
  const name = job.first_frame ?? job.file;
  if (/^MEDIA_ELEMENT_ERROR|^404|Failed to open/.test(error)) {
    return problemNote("The file is missing", `${name} was moved or deleted. Run the sweep again to render it.`);
  }
  const codec = job.parameters.codec ? ` (${job.parameters.codec})` : "";
  return problemNote("This browser cannot show this format", `Open ${name}${codec} in a player.`);
}

/**
 * @param {Job} job
 * @param {AbortSignal} signal Unloads it. If it is still loading, the promise never settles.
 * @returns {Promise<Media | HTMLElement>} It, or a note on why it cannot be shown.
 */
export function loadMedia(job, signal) {
  const src = mediaUrl(job);
  return new Promise(resolve => {
    const loadVideo = () => {
      const video = element("video", {src, muted: true, playsInline: true});
      signal.addEventListener("abort", () => unloadVideo(video));
      video.addEventListener("error", () => resolve(whyUnplayable(job, video.error?.message || "unknown")), {signal});
      video.addEventListener("loadedmetadata", () => {
        // With audio that it knows, a browser opens a file whose video it does not.
        const {videoWidth: width, videoHeight: height} = video;
        if (width > 0) return resolve({element: video, width, height});
        unloadVideo(video);
        resolve(whyUnplayable(job, ""));
      }, {signal});
    };
    if (!/\.(png|gif)$/i.test(src)) return loadVideo();

    const image = element("img", {src, alt: ""});
    image.addEventListener("load", () =>
      resolve({element: image, width: image.naturalWidth, height: image.naturalHeight}), {signal});
    // An image's error has no words.
    image.addEventListener("error", loadVideo, {signal});
  });
}
