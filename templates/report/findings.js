// What a finding shows when it is opened.

function opLink(row, text, more = {}) {
  const link = element("a", "op", text);
  link.href = `#ops?${new URLSearchParams({ search: row.name, open: row.key, ...more })}`;
  return link;
}

function sightingsOf(key) {
  const isPrivate = ({ row }) => row.name.startsWith("_");
  const sighting = (row, { case: id, count }) => {
    const ofTheWhole = { case: id, kind: row.status, message: row.reason, inputs: [], rerun: row.rerun };
    return { row, count, failure: [...row.failures, ...row.known].find((one) => one.case === id) ?? ofTheWhole };
  };
  return rows
    .flatMap((row) => row.findings.filter((one) => one.key === key).map((one) => sighting(row, one)))
    .sort((one, other) => isPrivate(one) - isPrivate(other));
}

function example({ row, failure }) {
  const title = element("b", "", `${row.name}  ${failure.case}  [${failure.kind}]`);
  const text = element("pre", "", title, ["", failure.message, ...failure.inputs].join("\n"));
  return element("div", "example", text, source("program", failure.cutout?.source, SMALLEST));
}

function sightingLine({ row, count, failure }) {
  // One row holds all the drawn programs, so the link says which of them is meant.
  const link = row.steered ? opLink(row, `${row.name} ${failure.case}`, { case: failure.case }) : opLink(row, row.name);
  const note = element("small", "", counted(count, "case"), hasSeveralRuns && `; ${row.run}`);
  return element("div", "sighting", element("span", "", link, " ", note), command(failure.rerun));
}

function findingDetail(key) {
  const sightings = sightingsOf(key);
  const made = element("div", "", example(sightings[0]));
  for (const one of sightings) made.append(sightingLine(one));
  return made;
}
