// The address holds the view, as in #ops?search=div&verdict=known&open=div.Tensor

const ROWS_ADDED = 200;

const fields = [...filters.elements].filter((field) => field.name);
const openable = (within = document) => [...within.querySelectorAll("details[data-key]")];
const openAtFirst = new Set(openable().filter((one) => one.open));
const isInSight = (one) => !one.parentElement.closest("details:not([open])");
let remembered = "";
let isTyping = false;

function parse(hash) {
  const [place, ...query] = hash.slice(1).split("?");
  return { place, view: new URLSearchParams(query.join("?")) };
}

function addressOf(place, view) {
  return view.size ? `#${place}?${view}` : `#${place}`;
}

function currentView() {
  const view = new URLSearchParams([...new FormData(filters)].filter(([, value]) => value));
  if (table.childElementCount > ROWS_AT_FIRST) view.set("rows", table.childElementCount);
  for (const one of openable()) {
    if (one.open !== openAtFirst.has(one) && isInSight(one)) view.append(one.open ? "open" : "shut", one.dataset.key);
  }
  return view;
}

// Each change is one step of the history, and so is each stretch of typing.
function remember(changed) {
  const view = currentView();
  if (String(view) === remembered) return;
  const wasTyping = isTyping;
  isTyping = changed === filters.elements.search;
  remembered = String(view);
  const address = addressOf(changed.closest("section, header").id, view);
  history[wasTyping && isTyping ? "replaceState" : "pushState"]("seen", "", address);
}

function show(view) {
  for (const field of fields) {
    if (field.type === "checkbox") field.checked = view.has(field.name);
    else field.value = view.get(field.name) ?? "";
    if (field.selectedIndex < 0) field.value = ""; // a link to another report's view
  }
  applyFilters();
  const open = view.getAll("open");
  showRows(Math.max(Number(view.get("rows")) || 0, matches.findLastIndex((row) => open.includes(row.key)) + 1));
  const setFolds = (folds) => {
    for (const one of folds) {
      one.open = openAtFirst.has(one) ? !view.has("shut", one.dataset.key) : open.includes(one.dataset.key);
      if (!one.open) continue;
      if (!openAtFirst.has(one)) one.parentElement.closest(".rest")?.setAttribute("open", "");
      fill(one); // now, so that the page has its full height when it is scrolled
    }
  };
  setFolds(openable());
  setFolds(openable(table)); // with the folds that filling has made
  remembered = String(currentView());
  isTyping = false;
}

function arrive() {
  const { place, view } = parse(location.hash);
  show(view);
  const section = byId(place);
  const opened = section && openable(section).find((one) => view.has("open", one.dataset.key) && !one.matches(".rest"));
  const failure = [...(opened?.querySelectorAll("[data-case]") ?? [])].find((one) => one.dataset.case === view.get("case"));
  const target = failure ?? opened?.firstElementChild ?? section;
  // Where the reader has been before, the browser puts the scroll position back.
  if (!history.state) target?.scrollIntoView();
  target?.focus({ preventScroll: true });
  history.replaceState("seen", "");
}

// A figure's link into the table brings its own filters. Any other keeps those that are set.
function follow(link) {
  const { place, view } = parse(link.hash);
  if (place !== "ops" || link.closest("nav")) {
    for (const [name, value] of currentView()) if (!["open", "shut"].includes(name) && !view.has(name)) view.set(name, value);
  }
  history.pushState(null, "", addressOf(place, view));
  arrive();
}

addEventListener("popstate", arrive);
document.addEventListener(
  "toggle",
  ({ target }) => {
    if (target.open) fill(target);
    if (target.isConnected) remember(target);
  },
  true,
);
document.addEventListener("input", ({ target }) => {
  applyFilters();
  remember(target);
});
document.addEventListener("click", (event) => {
  const link = event.target.closest('a[href^="#"]');
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  follow(link);
});
filters.addEventListener("submit", (event) => event.preventDefault());
byId("clear").addEventListener("click", () => {
  filters.reset();
  applyFilters();
  remember(filters);
});
byId("more").addEventListener("click", () => {
  const shown = table.childElementCount;
  showRows(shown + ROWS_ADDED);
  table.children[shown].firstElementChild.focus({ preventScroll: true });
  remember(table);
});
arrive();
