/**
 * The script of every page, which reads as well without it. A `.filters` box hides the `data-item`s
 * of its section that do not match, and the `.group`s left empty. A `data-from` shows from that time on.
 */
export const SCRIPT = `
for (const box of document.querySelectorAll(".filters")) {
  const section = box.parentElement;
  const items = [...section.querySelectorAll("[data-item]")];
  const controls = [...box.querySelectorAll("select, input")];
  const matches = (item, { name, value }) =>
    name === "text"
      ? item.textContent.toLowerCase().includes(value.trim().toLowerCase())
      : value === "" || item.dataset[name].split(" ").includes(value);
  const apply = () => {
    for (const item of items) item.hidden = !controls.every((control) => matches(item, control));
    for (const group of section.querySelectorAll(".group")) {
      group.hidden = !group.querySelector("[data-item]:not([hidden])");
    }
    const shown = items.filter((item) => !item.hidden).length;
    box.querySelector("output").textContent = "Showing " + shown + " of " + items.length;
  };
  box.addEventListener("input", apply);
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
for (const notice of document.querySelectorAll("[data-from]")) {
  notice.hidden = Date.now() < Date.parse(notice.dataset.from);
}
`;
