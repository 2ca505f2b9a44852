// Reads what report/page/pool.py stores.

function unpooled(entries) {
  const makers = {
    l: (items) => items,
    d: ([keys, ...items]) => Object.fromEntries(keys.map((key, place) => [key, items[place]])),
    t: (parts) => parts.join(" --"),
  };
  const values = [];
  for (const entry of entries) {
    values.push(Array.isArray(entry) ? makers[entry[0]](entry.slice(1).map((place) => values[place])) : entry);
  }
  return values.at(-1);
}
