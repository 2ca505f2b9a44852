// Which rows a search finds, and in what order.

// From the ways in which people and programs write an op, to the name that the YAML gives it.
const SPELLINGS = [
  [/\.default$/, ""],
  [/^(torch\.)?ops\.(\w+)\./, "$2::"],
  [/^(torch\.)?(linalg|fft|special)\./, "$2_"],
  [/^((aten|at|native|torch)(::|\.)|(tensor|nn|functional|f)\.)+/, ""],
];

function searchableText(row) {
  const faults = [...row.failures, ...row.known];
  const words = [
    ...faults.flatMap((one) => [one.case, one.kind, one.message, one.divergence, one.owner, one.cutout?.source]),
    ...row.findings.map((one) => one.cause),
    ...row.rejections.map((group) => group.reason),
    ...Object.entries(row.causes).flat(),
    ...Object.keys({ ...row.fallback_ops, ...row.nodes_never_run }),
    ...row.notes,
  ];
  return [row.name, row.status, row.reason, row.source, ...new Set(words)].join("\n").toLowerCase();
}

function search(rows, query) {
  const withoutArguments = query.trim().replace(/^([\w.:]+)\(.*/, "$1");
  const typed = withoutArguments.toLowerCase().split(/\s+/);
  const names = typed.map((word) => SPELLINGS.reduce((name, rule) => name.replace(...rule), word) || word);
  const [first] = names;
  const nearness = (row) => {
    const name = row.name.toLowerCase();
    const isOverload = name.split(".")[0] === first;
    return (name === names.join(" ")) + isOverload + name.startsWith(first) + name.includes(first);
  };
  return rows
    .filter((row) => {
      if (!typed[0]) return true;
      row.text ??= searchableText(row);
      return typed.every((word, place) => row.text.includes(word) || row.text.includes(names[place]));
    })
    .sort((one, other) => nearness(other) - nearness(one));
}
