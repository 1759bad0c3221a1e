// The gallery of a sweep. The address holds all of its state, as in #seed=2&page=3&pick=a.mp4, so
// that Back, a reload and a link show the same thing.
import {byId, element} from "./dom.js";
import {Cells} from "./gallery-cells.js";
import {Comparison} from "./gallery-compare.js";
import {describeJob, findSweeps, groupBy, layOutRows, readJobs, valuesOf} from "./gallery-jobs.js";
import {fileUrl} from "./gallery-media.js";

/** @typedef {import("./gallery-jobs.js").Job} Job */
/** @typedef {import("./gallery-jobs.js").Sweep} Sweep */

const PAGE_SIZE = 120;
/** A filter with more values than this is typed, and not chosen from a list. */
const MOST_CHOICES = 200;

const allJobs = readJobs(byId("jobs").textContent ?? "");
const allSweeps = findSweeps(allJobs);
const variedNames = [...new Set(allSweeps.flatMap(sweep => sweep.names))];
const pageCells = new Cells(togglePick);
const comparison = new Comparison(() => setPicks(readAddress().getAll("pick").slice(0, 1)));
/** The part of the address that the rows on the page were made from. */
let shownAddress = "none";

function readAddress() {
  return new URLSearchParams(location.hash.slice(1));
}

/** @param {(address: URLSearchParams) => void} change */
function changeAddress(change) {
  const address = readAddress();
  change(address);
  // Setting location.hash to nothing would scroll to the top.
  history.pushState(null, "", `#${address}`);
  showAddress();
}

/** @param {string[]} picks */
function setPicks(picks) {
  changeAddress(address => {
    address.delete("pick");
    for (const pick of picks) address.append("pick", pick);
  });
}

/** @param {Job} job */
function togglePick(job) {
  const [first] = pickedJobs(readAddress());
  setPicks(first === job ? [] : first ? [first, job].map(fileUrl) : [fileUrl(job)]);
}

/** @param {URLSearchParams} address */
function pickedJobs(address) {
  return address.getAll("pick").slice(0, 2).flatMap(pick => allJobs.find(job => fileUrl(job) === pick) ?? []);
}

/**
 * @param {string} name
 * @param {string[]} values
 * @param {string | null} chosen
 */
function filterControl(name, values, chosen) {
  const choose = (/** @type {string | undefined} */ value) => {
    changeAddress(address => {
      if (value === undefined) address.delete(name); else address.set(name, value);
      address.delete("page");
    });
    byId(`filter-${name}`).focus();
  };
  const id = `filter-${name}`;
  if (values.length > MOST_CHOICES) {
    const field = element("input", {id, type: "search", size: 10, placeholder: "all", value: chosen ?? ""});
    field.onchange = () => choose(field.value.trim() || undefined);
    return element("label", {}, name, field);
  }
  const choices = chosen === null || values.includes(chosen) ? values : [...values, chosen];
  const select = element("select", {id}, element("option", {}, "all"),
    ...choices.map(value => element("option", {selected: value === chosen}, value || "none")));
  select.onchange = () => choose(choices[select.selectedIndex - 1]);
  return element("label", {}, name, select);
}

/** @param {URLSearchParams} address */
function showFilters(address) {
  const numbers = allSweeps.map(sweep => String(sweep.number));
  byId("filters").replaceChildren(
    ...numbers.length > 1 || address.has("sweep") ? [filterControl("sweep", numbers, address.get("sweep"))] : [],
    ...variedNames.map(name => filterControl(name, valuesOf(name, allJobs), address.get(name))));
}

/**
 * @param {Sweep} sweep
 * @param {URLSearchParams} address
 */
function matchesIn(sweep, address) {
  if (address.has("sweep") && address.get("sweep") !== String(sweep.number)) return [];
  const filtered = variedNames.filter(name => address.has(name));
  return sweep.jobs.filter(job => filtered.every(name => String(job.varied[name]) === address.get(name)));
}

/** @param {Job[]} matches */
function showCounts(matches) {
  const statuses = groupBy(matches, job => job.status).map(some => `${some.length} ${some[0].status}`);
  byId("counts").textContent =
    `${matches.length} of ${allJobs.length} match${statuses.length > 0 ? ": " : ""}${statuses.join(", ")}`;
}

/**
 * @param {number} wanted From 1.
 * @param {number} pages
 * @returns {number} The nearest page that there is.
 */
function showPageButtons(wanted, pages) {
  const page = Math.max(1, Math.min(Math.floor(wanted) || 1, pages));
  byId("pages").hidden = pages < 2;
  byId("place").textContent = `page ${page} of ${pages}`;
  for (const [id, other] of Object.entries({back: page - 1, next: page + 1})) {
    Object.assign(byId(id), {
      disabled: other < 1 || other > pages,
      onclick: () => changeAddress(address => address.set("page", String(other))),
    });
  }
  return page;
}

/** @param {Sweep} sweep */
function sweepHeading({number, names, difference}) {
  if (allSweeps.length === 1) return [];
  return [element("h2", {}, `Sweep ${number}, of ${names.join(" and ")}`), element("p", {}, difference)];
}

/** @param {URLSearchParams} address */
function showRows(address) {
  const matching = allSweeps.map(sweep => ({sweep, matches: matchesIn(sweep, address)}));
  showCounts(matching.flatMap(({matches}) => matches));
  const places = matching.flatMap(({sweep, matches}) => matches.length === 0 ? [] :
    layOutRows(sweep, matches).flatMap(row => row.cells.map(job => ({sweep, row, job}))));
  const page = showPageButtons(Number(address.get("page")), Math.ceil(places.length / PAGE_SIZE));

  pageCells.clear();
  const shown = places.slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE);
  byId("sweeps").replaceChildren(...groupBy(shown, place => place.sweep).map(inSweep =>
    element("section", {className: "sweep"}, ...sweepHeading(inSweep[0].sweep),
      ...groupBy(inSweep, place => place.row).flatMap(inRow =>
        pageCells.addRow({...inRow[0].row, cells: inRow.map(place => place.job)})))));
  if (shown.length === 0) byId("sweeps").append(element("p", {}, "No job matches these filters."));
}

function showAddress() {
  const address = readAddress();
  const picked = pickedJobs(address);
  address.delete("pick");
  if (String(address) !== shownAddress) {
    shownAddress = String(address);
    showFilters(address);
    showRows(address);
    scrollTo(0, 0);
  }

  pageCells.markPicked(picked.map(fileUrl));
  byId("picked").hidden = picked.length !== 1;
  byId("picked-name").textContent = picked.length === 1 ? `Pick another to compare with ${describeJob(picked[0])}` : "";
  if (picked.length === 2) {
    pageCells.stop();
    comparison.open(picked);
  } else {
    comparison.close();
    pageCells.play();
  }
}

byId("unpick").onclick = () => setPicks([]);
addEventListener("popstate", showAddress);
showAddress();
