// The table of ops and programs, and its filters.

const ROWS_AT_FIRST = 30;

const rows = unpooled(JSON.parse(byId("rows").textContent));
const rowsByKey = new Map(rows.map((row) => [row.key, row]));
const axes = [...document.querySelectorAll("[data-column]")].map((head) => head.dataset.column);
const filters = byId("filters");
const table = byId("table");
const hasSeveralRuns = Boolean(filters.elements.run);
let matches = [];

// A cell shows its worst outcome, and the number of cases with that outcome.
function cell(row, axis) {
  const counts = row.axes[axis];
  const outcome = ["failed", "known", "passed", "rejected"].find((one) => counts?.[one]);
  if (!outcome) return element("span", "cell");
  const passed = row.is_own ? "kernel" : "plain";
  const tone = { passed, failed: "failing" }[outcome] ?? outcome;
  const made = element("span", `cell ${tone}`, String(counts[outcome]));
  made.title = `${axis}: ${describe(counts)}`;
  return made;
}

function drawRow(row) {
  // The fuzzer does not count its cases by variation.
  const note = row.reason || (!Object.keys(row.axes).length && describe(row.cases));
  const summary = element(
    "summary",
    "row",
    element("span", "name", element("code", "", row.name), hasSeveralRuns && element("small", "", row.run)),
    element("span", `tag ${row.verdict}`, row.status),
    element("span", "kind", row.kernel !== "none" && row.kernel),
    note ? element("small", "reason", note) : element("span", "cells", ...axes.map((axis) => cell(row, axis))),
  );
  const made = element("details", "", summary);
  made.dataset.key = row.key;
  return made;
}

// The detail of a row or a finding is made when it is first opened.
function fill(opened) {
  if (opened.childElementCount > 1) return;
  const { key } = opened.dataset;
  opened.append(opened.matches(".finding") ? findingDetail(key) : detail(rowsByKey.get(key)));
}

function showRows(count) {
  table.append(...matches.slice(table.childElementCount, count).map(drawRow));
  byId("more").hidden = table.childElementCount === matches.length;
}

function applyFilters() {
  if (hasSeveralRuns) filters.elements.worst.disabled = Boolean(filters.elements.run.value);
  const { search: query, axis, rejection, worst, differing, ...exact } = Object.fromEntries(new FormData(filters));
  const wanted = Object.entries(exact).filter(([, value]) => value);
  const passing = rows
    .filter((row) => wanted.every(([key, value]) => row[key] === value))
    .filter((row) => !worst || row.is_worst)
    .filter((row) => !axis || row.axes[axis]?.failed || row.axes[axis]?.known)
    .filter((row) => !rejection || row.rejections.some((group) => group.reason === rejection));
  matches = search(passing, query);

  byId("matches").value = `${number(matches.length)} of ${number(rows.length)}`;
  if (hasSeveralRuns) byId("distinct").value = distinctSubjects();
  table.replaceChildren();
  showRows(ROWS_AT_FIRST);
  drawTargets(query, differing);
  for (const view of document.querySelectorAll("[data-view]")) {
    view.hidden = view.dataset.view !== (exact.run ?? "");
  }
}

function distinctSubjects() {
  const names = Map.groupBy(new Map(matches.map((row) => [row.name, row.subject])).values(), String);
  return [...names].map(([subject, found]) => counted(found.length, subject)).join(" and ") || "nothing";
}
