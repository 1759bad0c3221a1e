// The manifest's jobs, sorted into the sweeps that made them, and into rows.

/** @typedef {string | number | boolean} Value */

/**
 * @typedef {object} Job An entry of the manifest. Those of 0.1.0 have no size or rate.
 * @property {string} file
 * @property {string} [file_url] For a name that is not UTF-8.
 * @property {string} [first_frame] Of a sequence.
 * @property {string} [first_frame_url]
 * @property {string} status
 * @property {string} [error]
 * @property {Record<string, Value>} varied
 * @property {Record<string, Value>} parameters
 * @property {string} command
 * @property {string} [version]
 * @property {number} [frames]
 * @property {number} [width]
 * @property {number} [height]
 * @property {number} [fps]
 */

/**
 * @typedef {object} Sweep
 * @property {number} number From 1.
 * @property {Job[]} jobs
 * @property {string[]} names Those that it varies.
 * @property {string} difference What it holds fixed, where other sweeps differ.
 */

/**
 * @typedef {object} Row
 * @property {string} heading
 * @property {number} columns The most that go across.
 * @property {(Job | undefined)[]} cells With a gap where a grid lacks a job.
 */

/** Varying one of these changes the parameters that others start from. */
const LAYER_NAMES = ["preset", "scene", "input", "tile"];

/**
 * @template Item
 * @param {Item[]} items
 * @param {(item: Item) => unknown} keyOf
 * @returns {Item[][]} In order of first appearance.
 */
export function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key).push(item);
  }
  return [...groups.values()];
}

/** @param {[string, Value][]} pairs */
function describePairs(pairs) {
  return pairs.map(([name, value]) => `${name} = ${value === "" ? "none" : value}`).join(", ");
}

/** @param {Job} job */
export function describeJob(job) {
  return describePairs(Object.entries(job.varied));
}

/**
 * The varied values that the other job does not share, or else the file.
 * @param {Job} job
 * @param {Job} other
 */
export function describeDifference(job, other) {
  return describePairs(Object.entries(job.varied).filter(([name, value]) => other.varied[name] !== value)) || job.file;
}

/**
 * The values that a name takes, as text: numbers in order of size, and others as they come.
 * @param {string} name
 * @param {Job[]} jobs
 */
export function valuesOf(name, jobs) {
  const values = [...new Set(jobs.filter(job => name in job.varied).map(job => String(job.varied[name])))];
  const sizeOf = (/** @type {string} */ value) => Number(value.replace(/px$/, "") || NaN);
  return values.some(value => isNaN(sizeOf(value))) ? values : values.sort((a, b) => sizeOf(a) - sizeOf(b));
}

/**
 * @param {Job} job
 * @returns {[string, Value][]}
 */
function fixedValues(job) {
  const {varied, parameters, file, version} = job;
  return Object.entries({...parameters, format: file.replace(/.*\./s, ""), ...version && {version}})
    .filter(([name]) => !(name in varied));
}

/**
 * What the jobs of one sweep share, and those of another do not.
 * @param {Job} job
 */
function sweepKey(job) {
  const names = Object.keys(job.varied);
  if (!names.some(name => LAYER_NAMES.includes(name))) return JSON.stringify([names, fixedValues(job)]);
  // A command has the sweep's own flags, and then the varied ones.
  const flags = job.command.slice(job.command.indexOf(" --"), job.command.lastIndexOf(` --${names[0]}`))
    .replace(/ --(overwrite|quiet|verbose|(threads|target) \S+)/g, "");
  return JSON.stringify([names, flags, job.file.replace(/.*\./s, ""), job.version]);
}

/**
 * @param {Job[]} jobs
 * @returns {Sweep[]}
 */
export function findSweeps(jobs) {
  const groups = groupBy(jobs, sweepKey);
  const shared = groups.map(group => new Map(fixedValues(group[0]).filter(([name, value]) =>
    !(name in group[0].parameters) || group.every(job => job.parameters[name] === value))));
  return groups.map((group, index) => ({
    number: index + 1,
    jobs: group,
    names: Object.keys(group[0].varied),
    difference: describePairs([...shared[index]].filter(([name, value]) =>
      shared.some(other => other.get(name) !== value)))
      // A colour's channels run to 16 digits.
      .replace(/\b0\.\d{12,}/g, digits => Number(digits).toPrecision(3)),
  }));
}

/**
 * The last varied parameter runs across, and the others down. Scattered samples flow, in order of
 * the first. A filter never adds columns, so it never makes a clip smaller.
 * @param {Sweep} sweep
 * @param {Job[]} matches Those of its jobs that pass the filters.
 * @returns {Row[]}
 */
export function layOutRows({jobs, names}, matches) {
  const across = names[names.length - 1];
  const headingOf = (/** @type {Job} */ job) => describePairs(Object.entries(job.varied).slice(0, -1));
  const allColumns = valuesOf(across, jobs).length;
  const isGrid = allColumns > 1 && groupBy(jobs, headingOf).length * allColumns <= 1.5 * jobs.length;
  const rankBy = (/** @type {string} */ name) => {
    const ranks = new Map(valuesOf(name, matches).map((value, index) => [value, index]));
    return {count: ranks.size, of: (/** @type {Job} */ job) => ranks.get(String(job.varied[name])) ?? 0};
  };

  const column = rankBy(across);
  if (!isGrid || column.count === 1) {
    const first = rankBy(names[0]);
    const cells = [...matches].sort((a, b) => first.of(a) - first.of(b));
    return [{heading: "", columns: Math.min(cells.length, isGrid ? allColumns : Infinity), cells}];
  }
  return groupBy(matches, headingOf).map(members => {
    /** @type {Job[][]} */
    const places = Array.from({length: column.count}, () => []);
    for (const job of members) places[column.of(job)].push(job);
    const cells = places.flatMap(place => place.length > 0 ? place : [undefined]);
    return {heading: headingOf(members[0]), columns: column.count, cells};
  });
}
