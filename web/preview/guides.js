// Where the horizon, the mask, the plumes and the sun are on the picture, and what moving them sets.
// A point is in widths from the left edge and heights from the bottom, as the parameters are.

/** @import {Picture, Plume} from "./server.js" */

/** @typedef {[x: number, y: number]} Point */

/**
 * @typedef {object} Knob
 * @property {string} name
 * @property {Point} point
 * @property {(point: Point) => Record<string, number>} numbersAt The values that put it there.
 */

/**
 * @typedef {object} Guide
 * @property {"horizon" | "mask" | "plume" | "sun"} kind
 * @property {Point[][]} lines
 * @property {Knob[]} knobs The first moves the whole.
 * @property {number} [plume] Its place in the list.
 */

/** Halfway through each mask's soft edge, at --mask-size 1. */
const CIRCLE_RADIUS = 0.375, LOWER_HEIGHT = 0.475;
const DEGREE = Math.PI / 180;

/**
 * @param {Picture} picture
 * @param {Record<string, string>} texts Of the parameters that act.
 * @param {number} aspect The picture's width over its height.
 * @returns {Guide[]}
 */
export function guidesOf({numbers, plumes, anchor, sun}, texts, aspect) {
  const guides = [
    ..."horizon" in texts ? [horizonGuide(numbers)] : [],
    ..."mask-y" in texts ? [maskGuide(texts.mask, numbers, aspect)] : [],
    ...plumes.map((plume, index) => plumeGuide(plume, index, aspect)),
  ].map(guide => moved(guide, anchor));
  return "sun-x" in texts ? [...guides, sunGuide(sun, numbers)] : guides;
}

/**
 * @param {Guide} guide
 * @param {Picture["anchor"]} anchor The scale is about the middle of the picture.
 * @returns {Guide}
 */
function moved(guide, {right, up, scale}) {
  /** @type {(point: Point) => Point} */
  const onPicture = ([x, y]) => [0.5 + right + (x - 0.5) * scale, 0.5 + up + (y - 0.5) * scale];
  /** @type {(point: Point) => Point} */
  const fromPicture = ([x, y]) => [0.5 + (x - 0.5 - right) / scale, 0.5 + (y - 0.5 - up) / scale];
  return {
    ...guide,
    lines: guide.lines.map(line => line.map(onPicture)),
    knobs: guide.knobs.map(({name, point, numbersAt}) =>
      ({name, point: onPicture(point), numbersAt: to => numbersAt(fromPicture(to))})),
  };
}

/** @type {(y: number) => Point[]} */
const level = y => [[-5, y], [6, y]];

/**
 * @param {Record<string, number>} numbers
 * @returns {Guide}
 */
function horizonGuide({horizon}) {
  const knobs = [/** @type {Knob} */ ({name: "horizon", point: [0.06, horizon], numbersAt: ([, y]) => ({horizon: y})})];
  return {kind: "horizon", lines: [level(horizon)], knobs};
}

/**
 * @param {Picture["sun"]} seen
 * @param {Record<string, number>} numbers
 * @returns {Guide}
 */
function sunGuide(seen, numbers) {
  /** @type {Knob} */
  const knob = {
    name: "sun",
    point: [seen.x, seen.y],
    numbersAt: ([x, y]) => ({
      "sun-x": numbers["sun-x"] + (x - seen.x) / seen.zoom,
      "sun-y": numbers["sun-y"] + (y - seen.y) / seen.zoom,
    }),
  };
  return {kind: "sun", lines: [], knobs: [knob]};
}

/**
 * @param {string} shape
 * @param {Record<string, number>} numbers
 * @param {number} aspect
 * @returns {Guide}
 */
function maskGuide(shape, numbers, aspect) {
  if (shape === "circle") return circleGuide(numbers, aspect);
  const {"mask-y": up, "mask-size": size} = numbers;
  const base = shape === "lower" ? LOWER_HEIGHT * size : numbers.horizon;
  /** @type {Knob[]} */
  const knobs = [{name: "mask", point: [0.94, base + up], numbersAt: ([, y]) => ({"mask-y": y - base})}];
  if (shape === "lower") return {kind: "mask", lines: [level(base + up)], knobs};

  const edges = Object.entries({"band-above": size, "band-below": -size}).map(([name, reach]) => /** @type {Knob} */ ({
    name,
    point: [0.94, base + up + reach * numbers[name]],
    numbersAt: ([, y]) => ({[name]: (y - base - up) / reach}),
  }));
  return {kind: "mask", lines: edges.map(({point}) => level(point[1])), knobs: [...knobs, ...edges]};
}

/**
 * @param {Record<string, number>} numbers
 * @param {number} aspect
 * @returns {Guide}
 */
function circleGuide(numbers, aspect) {
  const {"mask-size": size, "mask-stretch": stretch} = numbers;
  const axes = new Axes([0.5 + numbers["mask-x"], 0.5 + numbers["mask-y"]], numbers["mask-angle"], aspect);
  // The circle has the frame's proportions until it is stretched.
  const [along, across] = [CIRCLE_RADIUS * size * stretch, CIRCLE_RADIUS * size / aspect];
  const outline = Array.from({length: 73}, (_, i) =>
    axes.point(along * Math.cos(5 * i * DEGREE), across * Math.sin(5 * i * DEGREE)));
  return {
    kind: "mask",
    lines: [outline],
    knobs: [
      {name: "mask", point: axes.origin, numbersAt: ([x, y]) => ({"mask-x": x - 0.5, "mask-y": y - 0.5})},
      {
        name: "mask size",
        point: axes.point(0, across),
        numbersAt: to => ({"mask-size": size * axes.distanceTo(to) / across}),
      },
      {
        name: "mask stretch and angle",
        point: axes.point(along, 0),
        numbersAt: to => ({"mask-stretch": stretch * axes.distanceTo(to) / along, "mask-angle": axes.angleTo(to)}),
      },
    ],
  };
}

/**
 * @param {Plume} plume
 * @param {number} index
 * @param {number} aspect
 * @returns {Guide}
 */
function plumeGuide({x, y, width, length, spread, direction}, index, aspect) {
  const axes = new Axes([x, y], direction, aspect);
  const [foot, head] = [width / 2, width / 2 + length * Math.tan(spread / 2 * DEGREE)];
  const name = `plume ${index + 1}`;
  return {
    kind: "plume",
    plume: index,
    lines: [[axes.point(length, head), axes.point(0, foot), axes.point(0, -foot), axes.point(length, -head)]],
    knobs: [
      {name, point: axes.origin, numbersAt: to => ({"plume-x": to[0], "plume-y": to[1]})},
      {
        name: `${name} length and direction`,
        point: axes.point(length, 0),
        numbersAt: to => ({"plume-length": axes.distanceTo(to), "direction": axes.angleTo(to)}),
      },
      {name: `${name} width`, point: axes.point(0, -foot), numbersAt: to => ({"plume-width": 2 * axes.distanceTo(to)})},
    ],
  };
}

/** Axes that are turned anticlockwise about a point, with lengths in widths both ways. */
class Axes {
  /**
   * @param {Point} origin
   * @param {number} degrees
   * @param {number} aspect
   */
  constructor(origin, degrees, aspect) {
    this.origin = origin;
    this.degrees = degrees;
    this.aspect = aspect;
  }

  /** @type {(along: number, across: number) => Point} */
  point(along, across) {
    const [cos, sin] = [Math.cos(this.degrees * DEGREE), Math.sin(this.degrees * DEGREE)];
    return [this.origin[0] + along * cos - across * sin, this.origin[1] + (along * sin + across * cos) * this.aspect];
  }

  /** @param {Point} point */
  distanceTo([x, y]) {
    return Math.hypot(x - this.origin[0], (y - this.origin[1]) / this.aspect);
  }

  /**
   * The nearest to the present angle, so that keyframes turn the short way.
   * @param {Point} point
   */
  angleTo([x, y]) {
    const degrees = Math.atan2((y - this.origin[1]) / this.aspect, x - this.origin[0]) / DEGREE;
    const nearest = degrees + 360 * Math.round((this.degrees - degrees) / 360);
    return Math.abs(nearest) <= 360 ? nearest : degrees;
  }
}
