// What a row shows when it is opened.

const OUTCOMES = ["passed", "failed", "known", "rejected", "declined"];
const SMALLEST = "The smallest program that fails";

function describe(counts) {
  const present = OUTCOMES.filter((outcome) => counts[outcome]);
  return present.map((outcome) => `${counts[outcome]} ${outcome}`).join(", ");
}

function command(text) {
  return text && copyable("command", element("code", "command", text));
}

function source(what, text, heading) {
  return text && element("div", "", element("h4", "", heading), copyable(what, element("pre", "source", text)));
}

function reducedProgram({ source: program, row, script, note }, key) {
  const kept = [
    source("row", row, "A row that keeps it, for --overrides"),
    source("script", script, "A script that needs only torch"),
    note && element("small", "", `Reproducer: ${note}`),
  ];
  const fold = element("details", "", element("summary", "", "As a row and a script"), ...kept);
  fold.dataset.key = `script:${key}`;
  return [source("program", program, SMALLEST), kept.some(Boolean) && fold];
}

// The message says whether it is the first wrong node, or one that the runtime refuses.
function node({ op, module, source: place, code, inputs }) {
  const facts = { op, module, inputs: inputs.join(", "), source: place, code };
  return tallies("The node at fault", Object.entries(facts).filter(([, value]) => value));
}

function fault(one, row) {
  const heading = [one.case, `[${one.kind}]`, one.owner && `owner: ${one.owner}`, one.alike && `and ${number(one.alike)} more like it`];
  const title = element("b", "", heading.filter(Boolean).join("  "));
  const text = element("pre", "", title, ["", one.message, ...one.inputs, ...one.stack].join("\n"));
  const reduced = one.cutout ? reducedProgram(one.cutout, `${row.key}:${one.case}`) : [];
  const made = element("div", "fault", text, one.node && node(one.node), ...reduced, command(one.rerun));
  Object.assign(made, { tabIndex: -1 }).dataset.case = one.case;
  return made;
}

function divergence([id, faults], row) {
  const link = element("a", "tag known", id);
  link.href = `#findings?${new URLSearchParams({ open: `known:${id}` })}`;
  return [element("p", "cause", link, " ", row.causes[id]), ...faults.map((one) => fault(one, row))];
}

function tallies(title, entries) {
  const lines = entries.flatMap(([count, what]) => [element("dt", "", count), element("dd", "", what)]);
  return entries.length && element("div", "", element("h4", "", title), element("dl", "tallies", ...lines));
}

function refusals(title, groups) {
  const line = (group) => [number(group.count), `${group.reason}${group.example ? `, as in ${group.example}` : ""}`];
  return tallies(title, groups.map(line));
}

function steered(row) {
  const line = ([id, count]) => [number(count), [id, row.causes[id]].filter(Boolean).join(": ")];
  return tallies("Programs that were steered round a known fault", Object.entries(row.steered ?? {}).map(line));
}

function detail(row) {
  const tally = Object.entries(row.axes).map(([axis, counts]) => `${axis}: ${describe(counts)}`);
  if (row.nodes) tally.push(`nodes: ${Object.entries(row.nodes).map(([kind, count]) => `${count} ${kind}`).join(", ")}`);
  const byCause = Map.groupBy(row.known, (one) => one.divergence);
  return element(
    "div",
    "detail",
    row.signature && element("code", "", row.signature),
    element("small", "", [row.family && `family: ${row.family}`, describe(row.cases), ...tally].filter(Boolean).join(" · ")),
    row.reason && element("pre", "", row.reason),
    ...row.notes.map((note) => element("p", "warning", note)),
    source("source", row.source, "Source"),
    row.status !== "skipped" && command(row.rerun),
    ...row.failures.map((one) => fault(one, row)),
    ...[...byCause].flatMap((entry) => divergence(entry, row)),
    steered(row),
    tallies("Dtypes and dim orders", Object.entries(row.support).map(([outcome, terms]) => [outcome, terms.join(", ")])),
    refusals("Declined cases", row.declines),
    refusals("Rejected cases", row.rejections),
  );
}
