// The table of ops: its filters, its rows, and the links that lead to it.
// Text from the results reaches the page only as text nodes.

const ROWS_AT_FIRST = 30;
const ROWS_ADDED = 200;
const OUTCOMES = ["passed", "failed", "known", "rejected"];

const byId = (id) => document.getElementById(id);
const rows = JSON.parse(byId("rows").textContent);
const axes = [...document.querySelectorAll("[data-column]")].map((head) => head.dataset.column);
const filters = byId("filters");
const hasSeveralRuns = Boolean(filters.elements.run);
let matches = [];

for (const row of rows) {
  const faults = [...row.failures, ...row.known];
  const words = faults.flatMap((one) => [one.case, one.kind, one.message, one.divergence]);
  row.text = [row.op, row.status, row.reason, ...new Set(words)].join("\n").toLowerCase();
}

function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children.filter(Boolean));
  return made;
}

function describe(counts) {
  const present = OUTCOMES.filter((outcome) => counts[outcome]);
  return present.map((outcome) => `${counts[outcome]} ${outcome}`).join(", ");
}

// A cell shows its worst outcome, and the number of cases with that outcome.
function cell(row, axis) {
  const counts = row.axes[axis];
  const outcome = ["failed", "known", "passed", "rejected"].find((one) => counts?.[one]);
  if (!outcome) return element("span", "cell");
  const passed = ["out", "native"].includes(row.kernel) ? "kernel" : "plain";
  const tone = { passed, failed: "failing" }[outcome] ?? outcome;
  const made = element("span", `cell ${tone}`, String(counts[outcome]));
  made.title = `${axis}: ${describe(counts)}`;
  return made;
}

function command(text) {
  return text && element("code", "command", text);
}

function fault(one) {
  const heading = [one.case, `[${one.kind}]`, one.divergence && `known: ${one.divergence}`];
  const title = element("b", "", heading.filter(Boolean).join("  "));
  const text = element("pre", "", title, ["", one.message, ...one.inputs].join("\n"));
  return element("div", "", text, command(one.rerun));
}

function detail(row) {
  const tally = Object.entries(row.axes).map(([axis, counts]) => `${axis}: ${describe(counts)}`);
  return element(
    "div",
    "detail",
    element("code", "", row.signature),
    element("small", "", [`family: ${row.family}`, ...tally].join(" · ")),
    row.reason && element("pre", "", row.reason),
    row.status !== "skipped" && command(row.rerun),
    ...[...row.failures, ...row.known].map(fault),
  );
}

function drawRow(row) {
  const summary = element(
    "summary",
    "row",
    element("span", "name", element("code", "", row.op), hasSeveralRuns && element("small", "", row.run)),
    element("span", `tag ${row.verdict}`, row.status),
    element("span", "kind", row.kernel !== "none" && row.kernel),
    row.reason
      ? element("small", "reason", row.reason)
      : element("span", "cells", ...axes.map((axis) => cell(row, axis))),
  );
  const made = element("details", "", summary);
  made.addEventListener("toggle", () => made.append(detail(row)), { once: true });
  return made;
}

function showMore(count) {
  const table = byId("table");
  const shown = table.childElementCount;
  table.append(...matches.slice(shown, shown + count).map(drawRow));
  byId("more").hidden = table.childElementCount === matches.length;
}

function applyFilters() {
  const { search, axis, ...exact } = Object.fromEntries(new FormData(filters));
  const query = search.trim().toLowerCase();
  // `mm.default` is how commands spell the overload that the YAML calls `mm`.
  const words = query.split(/\s+/).map((word) => word.replace(/\.default$/, ""));
  const wanted = Object.entries(exact).filter(([, value]) => value);
  const nearness = (row) => {
    const name = row.op.toLowerCase();
    return (name === words.join(" ")) + name.startsWith(words[0]) + name.includes(words[0]);
  };
  matches = rows
    .filter((row) => wanted.every(([key, value]) => row[key] === value))
    .filter((row) => !axis || row.axes[axis]?.failed || row.axes[axis]?.known)
    .filter((row) => words.every((word) => row.text.includes(word)))
    .sort((one, other) => nearness(other) - nearness(one));

  byId("matches").value = `${matches.length.toLocaleString("en")} of ${rows.length.toLocaleString("en")}`;
  byId("table").replaceChildren();
  showMore(ROWS_AT_FIRST);
  for (const view of document.querySelectorAll("[data-view]")) {
    view.hidden = view.dataset.view !== (exact.run ?? "");
  }
}

// A link to the table names its filters in data attributes, or else one op to open.
function follow({ op, ...wanted }) {
  for (const field of filters.elements) {
    if (field.name !== "run" || op) field.value = wanted[field.name] ?? "";
  }
  filters.elements.search.value = op ?? "";
  applyFilters();
  if (op && matches[0]?.op === op) byId("table").firstChild.open = true;
}

document.addEventListener("input", applyFilters);
document.addEventListener("click", ({ target }) => {
  const link = target.closest('main a[href="#ops"]');
  if (link) follow(link.dataset);
});
filters.addEventListener("submit", (event) => event.preventDefault());
byId("more").addEventListener("click", () => showMore(ROWS_ADDED));
applyFilters();
