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
 * @property {string} difference The flags that it was given and another sweep was not.
 */

/**
 * @typedef {object} Row
 * @property {string} heading
 * @property {number} columns The most that go across.
 * @property {(Job | undefined)[]} cells With a gap where a grid lacks a job.
 */

/** Varying one of these changes the parameters that others start from. */
const LAYER_NAMES = ["preset", "scene", "input", "tile"];
const IDLE_FLAG = /^(overwrite|quiet|verbose|threads|target|(.*-)?out)$/;

/**
 * The page holds each long word, such as a list of keyframes, once. A value with such words comes
 * as pieces, each of which is text or a word's number.
 * @param {string} json
 * @returns {Job[]}
 */
export function readJobs(json) {
  /** @type {{words: Record<number, string>, jobs: Job[]}} */
  const {words, jobs} = JSON.parse(json);
  const whole = (/** @type {number} */ number) => words[number];
  const shortened = (/** @type {number} */ number) => `${words[number].slice(0, 40)}… (${number + 1})`;
  /**
   * @param {object} values
   * @param {(number: number) => string} spell
   */
  const join = (values, spell) => {
    for (const [name, value] of Object.entries(values ?? {})) {
      /** @type {(string | number)[] | undefined} */
      const pieces = value?.pieces;
      if (!Array.isArray(pieces)) continue;
      // Adding strings shares their memory, where Array.join would copy it.
      const text = pieces.reduce((sum, piece) => sum + (typeof piece === "number" ? spell(piece) : piece), "");
      Object.assign(values, {[name]: text});
    }
  };
  for (const job of jobs) {
    join(job, whole);
    join(job.varied, whole);
    join(job.parameters, shortened);  // These are only compared, and shown in headings.
  }
  return jobs;
}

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

/** @param {Job} job */
function formatOf(job) {
  return job.file.replace(/.*\./s, "");
}

/**
 * @param {Job} job
 * @returns {[string, Value][]}
 */
function fixedValues(job) {
  const {varied, parameters, version} = job;
  return Object.entries({...parameters, format: formatOf(job), ...version && {version}})
    .filter(([name]) => !(name in varied));
}

/**
 * The flags that a job's sweep was given, each with its value, less those that change no frame.
 * @param {Job} job
 */
function sweepFlags({command, varied}) {
  const words = command.match(/(?:\$'(?:\\.|[^'\\])*'|'[^']*'|\\.|[^\s'\\]+)+/gs) ?? [];
  /** @type {string[]} */
  const flags = [];
  for (const word of words.slice(1)) {
    flags.push(word.startsWith("--") ? word : `${flags.pop() ?? ""} ${word}`);
  }
  // A command has the sweep's own flags, then the varied ones, and then the outputs.
  const names = flags.map(flag => flag.slice(2).split(/[ =]/, 1)[0]);
  const end = names.lastIndexOf(Object.keys(varied)[0]);
  return flags.filter((_, index) => (end < 0 || index < end) && !IDLE_FLAG.test(names[index]));
}

/**
 * What the jobs of one sweep share, and those of another do not.
 * @param {Job} job
 */
function sweepKey(job) {
  const names = Object.keys(job.varied);
  if (!names.some(name => LAYER_NAMES.includes(name))) return JSON.stringify([names, fixedValues(job).sort()]);
  return JSON.stringify([names, sweepFlags(job), formatOf(job), job.version]);
}

/**
 * Each list, less the items that all of them have.
 * @param {string[][]} lists
 */
function withoutCommon(lists) {
  const common = new Set(lists[0]?.filter(item => lists.every(list => list.includes(item))));
  return lists.map(list => list.filter(item => !common.has(item)));
}

/**
 * The parameters that all of a sweep's jobs have in common.
 * @param {Job[]} jobs
 */
function sharedParameters(jobs) {
  return fixedValues(jobs[0])
    .filter(([name, value]) => jobs.every(job => job.parameters[name] === value))
    // A colour's channels run to 16 digits.
    .map(pair => describePairs([pair]).replace(/\b0\.\d{12,}/g, digits => Number(digits).toPrecision(3)));
}

/**
 * @param {Job[]} jobs
 * @returns {Sweep[]}
 */
export function findSweeps(jobs) {
  const groups = groupBy(jobs, sweepKey);
  const flags = withoutCommon(groups.map(([job]) => sweepFlags(job)));
  const facts = withoutCommon(groups.map(([job]) =>
    [`.${formatOf(job)}`, ...job.version ? [`version ${job.version}`] : []]));
  const sweeps = groups.map((group, index) => ({
    number: index + 1,
    jobs: group,
    names: Object.keys(group[0].varied),
    difference: [flags[index].map(flag => flag.replace(/^(.{100}).{20,}/s, "$1…")).join(" "), ...facts[index]]
      .filter(Boolean).join(", "),
  }));
  // The same flags give other values once a preset file is edited, and a program's sweeps have none.
  for (const alike of groupBy(sweeps, sweep => JSON.stringify([sweep.names, sweep.difference]))) {
    withoutCommon(alike.map(sweep => sharedParameters(sweep.jobs))).forEach((values, index) => {
      alike[index].difference = [alike[index].difference, ...values].filter(Boolean).join(", ");
    });
  }
  return sweeps;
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
