// The ops against runtimes and devices. It follows the search of the table of ops.

const TARGET_ROWS = 40;

function drawTargets(query, onlyDiffering) {
  const targets = [...document.querySelectorAll("[data-target]")].map((head) => head.dataset.target);
  if (!targets.length) return;
  const named = new Set(search(rows, query).map((row) => row.name));
  const byName = Map.groupBy(rows.filter((row) => row.answer), (row) => row.name);
  const differs = (found) => new Set(found.map((row) => row.answer)).size > 1;
  const lines = [...named].map((name) => byName.get(name)).filter((found) => !onlyDiffering || differs(found));
  const answer = (row) => {
    if (!row) return element("span", "muted", "not run");
    return Object.assign(opLink(row, row.answer), { className: `tag ${row.tone}`, title: row.reason ?? "" });
  };
  const line = (found) => {
    const cells = targets.map((target) => answer(found.find((row) => row.target === target)));
    return element("div", "target-row", element("code", "", found[0].name), ...cells);
  };
  byId("target-table").replaceChildren(...lines.slice(0, TARGET_ROWS).map(line));
  const rest = lines.length - TARGET_ROWS;
  byId("target-rest").textContent = rest > 0 ? `${number(rest)} more. The search above narrows this table too.` : "";
}
