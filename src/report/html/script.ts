/**
 * A `.filters` box hides the `data-item`s of its section that do not match, and the `.group`s left empty.
 * Search reads an item's `data-search` or else its text, the value of `data-item`, and the `data-keywords` around it.
 */
const FILTERS = String.raw`
const textOf = (element) => {
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  let text = "";
  while (walker.nextNode()) text += walker.currentNode.data + " ";
  return text.trim();
};
// A term matches the start of a word. A colour must be a whole word.
const patternOf = (term) =>
  new RegExp(
    (/^[\p{L}\p{N}]/u.test(term) ? "(?<![\\p{L}\\p{N}])" : "") +
      term.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&") +
      (/^(red|amber|green)$/i.test(term) ? "(?!\\p{L})" : ""),
    "iu",
  );
for (const box of document.querySelectorAll(".filters")) {
  const section = box.parentElement;
  const items = [...section.querySelectorAll("[data-item]")];
  const wordsOf = (item) =>
    [item.dataset.search ?? textOf(item), item.dataset.item, item.closest("[data-keywords]")?.dataset.keywords].join(" ");
  const words = new Map(items.map((item) => [item, wordsOf(item)]));
  const controls = [...box.querySelectorAll("select, input")];
  const folds = new Map([...section.querySelectorAll("details.group")].map((fold) => [fold, fold.open]));
  const testOf = ({ name, value }) => {
    if (name !== "text") return (item) => value === "" || item.dataset[name].split(" ").includes(value);
    const patterns = value.split(/\s+/).filter(Boolean).map(patternOf);
    return (item) => patterns.every((pattern) => pattern.test(words.get(item)));
  };
  const apply = ({ type } = {}) => {
    const tests = controls.map(testOf);
    for (const item of items) item.hidden = !tests.every((test) => test(item));
    for (const group of section.querySelectorAll(".group")) {
      group.hidden = !group.querySelector("[data-item]:not([hidden])");
    }
    const isFiltered = controls.some(({ value }) => value.trim() !== "");
    section.classList.toggle("filtered", isFiltered);
    if (isFiltered || type === "input") for (const [fold, wasOpen] of folds) fold.open = isFiltered || wasOpen;
    const shown = items.filter((item) => !item.hidden).length;
    box.querySelector("output").textContent = "Showing " + shown + " of " + items.length;
  };
  box.addEventListener("input", apply);
  section.addEventListener("sorted", apply);
  addEventListener("pageshow", apply);
  // A link must not lead to something that a filter hides.
  addEventListener("click", ({ target }) => {
    const goal = document.getElementById(target.closest("a[href^='#']")?.getAttribute("href").slice(1));
    if (!goal?.hidden) return;
    for (const control of controls) control.value = "";
    apply();
  });
  box.hidden = false;
}
`;

/**
 * A heading sorts its table by each cell's `data-sort` or text, with empty cells last. The tables of a
 * `.sorts-as-one` are joined first. Where rows are cards and have no headings, a menu does the same.
 */
const SORTING = String.raw`
const collator = new Intl.Collator("en", { numeric: true });
for (const unit of document.querySelectorAll(".sorts-as-one, table:not(.sorts-as-one table)")) {
  const tables = unit.matches("table") ? [unit] : [...unit.querySelectorAll("table")];
  const rows = tables.flatMap((table) => [...table.tBodies[0].rows]);
  if (rows.length < 2) continue;
  const headings = [...tables[0].tHead.rows[0].cells];
  const menu = document.createElement("select");
  const sort = (column, direction) => {
    const keyOf = (row) => row.cells[column].dataset.sort ?? textOf(row.cells[column]);
    const compare = (a, b) => (isNaN(a - b) ? collator.compare(a, b) : a - b);
    const sorted = rows
      .map((row) => ({ row, key: keyOf(row) }))
      .sort((a, b) => (a.key === "") - (b.key === "") || direction * compare(a.key, b.key));
    tables[0].tBodies[0].append(...sorted.map(({ row }) => row));
    for (const heading of headings) heading.removeAttribute("aria-sort");
    headings[column].setAttribute("aria-sort", direction > 0 ? "ascending" : "descending");
    menu.value = column + " " + direction;
    unit.classList.add("sorted");
    unit.dispatchEvent(new Event("sorted", { bubbles: true }));
  };
  menu.add(new Option("Choose a column", ""));
  headings.forEach(({ textContent }, column) => {
    menu.add(new Option(textContent + ", ascending", column + " 1"));
    menu.add(new Option(textContent + ", descending", column + " -1"));
  });
  menu.addEventListener("change", () => menu.value && sort(...menu.value.split(" ").map(Number)));
  const label = document.createElement("label");
  label.className = "sorter " + tables[0].className.replaceAll("wide", "for-wide");
  label.append("Sort by ", menu);
  unit.before(label);
  for (const heading of tables.flatMap((table) => [...table.tHead.rows[0].cells])) {
    const button = document.createElement("button");
    button.append(...heading.childNodes);
    heading.append(button);
    heading.addEventListener("click", () => {
      const first = headings[heading.cellIndex];
      sort(heading.cellIndex, first.getAttribute("aria-sort") === "ascending" ? -1 : 1);
      first.firstChild.focus();
    });
  }
}
`;

/** A `data-from` shows from that time on. */
const NOTICES = `
for (const notice of document.querySelectorAll("[data-from]")) {
  notice.hidden = Date.now() < Date.parse(notice.dataset.from);
}
`;

/** The script of every page, which reads as well without it. */
export const SCRIPT = FILTERS + SORTING + NOTICES;
