// The calls that cli/preview/session.cpp answers, and the shapes of the answers.

/**
 * @typedef {object} Choices All that the page has chosen. Values are text, as on the command line.
 * @property {string[]} presets
 * @property {Record<string, string>} values
 */

/**
 * @typedef {object} Param A row of the parameter table.
 * @property {string} name
 * @property {string} group
 * @property {string} type
 * @property {string} help
 * @property {unknown} input_default
 * @property {boolean} animatable
 * @property {boolean} integrated Whether it is a speed, which may end a loop at any value.
 * @property {boolean} main
 * @property {number} [min]
 * @property {number} [max]
 * @property {string} [unit]
 * @property {string[]} [choices]
 */

/** @typedef {{name: string, description: string, sets: Record<string, string>}} Preset */

/** @typedef {{params: Param[], presets: Preset[], choices: Choices, input: string, output: string}} Opening */

/**
 * @typedef {object} Clip
 * @property {number} width
 * @property {number} height
 * @property {number} pixelAspect
 * @property {number} rate
 * @property {number} start
 * @property {number} frames
 * @property {number} loopPeriod 0 if it does not loop.
 */

/**
 * @typedef {object} Look What some choices come to.
 * @property {string} command
 * @property {Record<string, string>} texts The value of each parameter that acts.
 * @property {Clip} clip
 */

/** @typedef {{x: number, y: number, width: number, length: number, spread: number, direction: number}} Plume */

/**
 * @typedef {object} Picture
 * @property {Choices} choices
 * @property {number} frame
 * @property {ImageData} image
 * @property {ImageData | null} clean
 * @property {Uint8Array | null} mask
 * @property {Record<string, number>} numbers The parameters at this frame, in the table's units.
 * @property {Plume[]} plumes
 * @property {{right: number, up: number, scale: number}} anchor With the desert's camera folded in.
 * @property {{x: number, y: number, zoom: number}} sun Where that camera sees it.
 */

/**
 * @typedef {object} RenderStatus
 * @property {"idle" | "asking" | "running" | "done" | "cancelled" | "failed"} state
 * @property {string} message
 * @property {string[]} notices
 * @property {number} done
 * @property {number} total
 */

/**
 * Throws an Error with a message for the user.
 * @param {string} name
 * @param {object} [body]
 * @param {AbortSignal} [signal]
 */
export async function call(name, body = {}, signal = undefined) {
  const request = {method: "POST", headers: {"Content-Type": "application/json"}, body: JSON.stringify(body), signal};
  const response = await fetch(name, request).catch(() => {
    throw new Error("hazegen preview has stopped. The command still renders this look.");
  });
  if (response.ok) return response;
  const refusal = await response.json().catch(() => ({error: response.statusText}));
  throw new Error(refusal.error);
}

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}

/**
 * @param {"frame" | "thumbnail"} name
 * @param {{choices: Choices, frame: number, width: number, height: number, clean: boolean, mask: boolean}} request
 * @param {AbortSignal} [signal]
 * @returns {Promise<Picture>}
 */
export async function fetchPicture(name, request, signal) {
  const response = await call(name, request, signal);
  const bytes = await response.arrayBuffer();
  const pixels = request.width * request.height;
  const image = (/** @type {number} */ index) =>
    new ImageData(new Uint8ClampedArray(bytes, 4 * pixels * index, 4 * pixels), request.width);
  return {
    choices: request.choices,
    frame: request.frame,
    image: image(0),
    clean: request.clean ? image(1) : null,
    mask: request.mask ? new Uint8Array(bytes, bytes.byteLength - pixels) : null,
    ...JSON.parse(response.headers.get("Hazegen-Frame") ?? ""),
  };
}

/**
 * The clip's size in square pixels, made smaller if its longer side is over a limit.
 * @param {Clip} clip
 */
export function displaySize(clip, longestSide = 16384) {
  const width = clip.width * clip.pixelAspect;
  const scale = Math.min(1, longestSide / Math.max(width, clip.height));
  return {width: Math.max(1, Math.round(width * scale)), height: Math.max(1, Math.round(clip.height * scale))};
}
