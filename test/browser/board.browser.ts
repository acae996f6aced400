import { existsSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { sampleBoard } from "../fleet/sample-board.js";
import { mondayOf } from "../issues/support.js";
import { flawsOf, LOOKS, useBrowser } from "./browser.js";

const open = useBrowser();
const { out, board } = await sampleBoard();

test("every link leads to a file of the board, and to an anchor that is there", async () => {
  const page = await open(board.frontPage);
  const links = new Set([page.url()]);
  const anchors = new Set<string>();
  for (const link of links) {
    expect(existsSync(fileURLToPath(link)), link).toBe(true);
    if (!link.endsWith(".html")) continue;
    await page.goto(link);
    const found = await page.evaluate(() => ({
      hrefs: [...document.links].map(({ href }) => href),
      ids: [...document.querySelectorAll("[id]")].map(({ id }) => id),
    }));
    found.hrefs.forEach((href) => links.add(href).add(href.split("#")[0]));
    found.ids.forEach((id) => anchors.add(`${link}#${id}`));
  }
  expect([...links].filter((link) => link.includes("#") && !anchors.has(link))).toEqual([]);
  expect([...links].filter((link) => link.endsWith(".html"))).toHaveLength(1 + 7 + 7);
});

test.each(LOOKS)("its pages read well in $colorScheme at $viewport.width", async (look) => {
  for (const file of ["index", "systems/billing", "systems/down", "criteria/security"]) {
    expect(await flawsOf(await open(out.path(`${file}.html`), look))).toEqual([]);
  }
});

test("systems are filtered by organisation and state, and opened by keyboard", async () => {
  const page = await open(board.frontPage);
  const shown = () => page.locator("[data-item]:visible th a").allTextContents();
  await page.getByRole("combobox", { name: "Show" }).selectOption("not-current");
  expect(await shown()).toEqual(["old", "down", "lost"]);
  await page.getByRole("combobox", { name: "Show" }).selectOption("lapsed");
  await page.getByRole("combobox", { name: "Organisation" }).selectOption({ label: "acme" });
  expect(await shown()).toEqual(["billing"]);
  await page.locator("[data-item]:visible th a").press("Enter");
  await page.waitForURL(/systems\/billing\.html$/);
});

test.each([
  [3, false],
  [4, true],
])(
  "read in week %i, a board made in week 2 warns that nobody rebuilds it: %s",
  async (week, warns) => {
    const page = await open(board.frontPage);
    await page.clock.setFixedTime(mondayOf(week));
    await page.reload();
    expect(await page.getByText("has not been rebuilt").isVisible()).toBe(warns);
  },
);
