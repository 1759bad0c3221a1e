// The table's ranges are limits, far wider than the values in use, so few sliders can be linear.

import {clamp} from "../dom.js";

/** @import {Param} from "./server.js" */

/**
 * @typedef {object} Scale Maps a parameter's values to positions from 0 to 1, and back.
 * @property {(value: number) => number} position
 * @property {(position: number) => number} value
 */

/**
 * Null where a slider would be of no use, as for a seed or the clip's length.
 * @param {Param} param
 * @returns {Scale | null}
 */
export function sliderScale(param) {
  const {min = 0, max = 0, unit = ""} = param;
  const usual = typeof param.input_default === "number" ? param.input_default : 0;
  const isLength = param.group === "Clip" && unit !== "";
  if (min === max || max - min > 1e9 || isLength || (param.type === "integer" && max - min > 1000)) return null;

  const same = (/** @type {number} */ x) => x;
  const linear = (/** @type {number} */ from, /** @type {number} */ to) => {
    const decimals = param.type === "integer" ? 0 : Math.max(0, Math.ceil(Math.log10(200 / (to - from))));
    return scale(from, to, same, x => Number(x.toFixed(decimals)));
  };
  const isPosition = min <= -10 && (unit === "widths" || unit === "heights");
  if (isPosition) return linear(usual - 1, usual + 1);
  if (min > 0 && max / min > 20) return scale(min, max, Math.log, x => rounded(Math.exp(x)));
  // A lens sees only a few degrees.
  const turnsCamera = param.group === "Camera" && unit === "degrees";
  const isEven = min > 0 || param.type === "integer" || unit === "degrees" || (max >= 1 && max <= 2);
  if (isEven && !turnsCamera) return linear(min, max);
  // Linear near 0, and logarithmic far from it.
  const knee = turnsCamera ? 2 : Math.abs(usual) || max / (max > 1000 ? 1e6 : 30);
  return scale(min, max, x => Math.asinh(x / knee), x => Math.abs(x) < 0.02 ? 0 : rounded(knee * Math.sinh(x)));
}

/** @param {number} value */
function rounded(value) {
  return Number(value.toPrecision(3));
}

/**
 * @param {number} min
 * @param {number} max
 * @param {(value: number) => number} curve
 * @param {(x: number) => number} inverse
 * @returns {Scale}
 */
function scale(min, max, curve, inverse) {
  const [from, to] = [curve(min), curve(max)];
  return {
    position: value => clamp((curve(value) - from) / (to - from), 0, 1),
    value: position => clamp(inverse(from + position * (to - from)), min, max),
  };
}
