import { expect, test } from "vitest";
import { FORMULA, sampleBoard } from "../fleet/sample-board.js";
import { mondayOf } from "../issues/support.js";
import { deadLinksFrom, flawsOf, LOOKS, useBrowser } from "./browser.js";

const open = useBrowser();
const { out, board } = await sampleBoard();

test("every link leads to a file of the board, and to an anchor that is there", async () => {
  const page = await open(board.frontPage);
  expect(await deadLinksFrom(page)).toEqual([]);
});

test.each(LOOKS)("its pages read well in $colorScheme at $viewport.width", async (look) => {
  for (const file of [
    "index",
    "systems/billing",
    "systems/down",
    "criteria/security",
    "criteria/shared",
  ]) {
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

test("a table sorts across organisations, by a heading or on a phone by a menu", async () => {
  const order = (page) => page.locator("#systems tbody tr:visible th a").allTextContents();
  const wide = await open(board.frontPage);
  const heading = wide.locator("#systems").getByRole("button", { name: "Score" }).first();
  await heading.click();
  expect(await order(wide)).toEqual(["billing", FORMULA, "old", "web", "down", "lost"]);
  await wide.keyboard.press("Enter");
  expect(await order(wide)).toEqual(["web", FORMULA, "old", "billing", "down", "lost"]);

  const phone = await open(board.frontPage, LOOKS[0]);
  await phone.locator("#systems").getByLabel("Sort by").selectOption("Open findings, descending");
  expect((await order(phone))[0]).toBe("web");
});

test("a search for red finds the red systems, and no other", async () => {
  const page = await open(board.frontPage);
  expect(await page.locator("#systems tbody tr", { hasText: "web" }).textContent()).toContain(
    "red",
  );
  await page.locator("#systems").getByRole("searchbox").fill("red");
  expect(await page.locator("#systems tbody tr:visible th a").allTextContents()).toEqual([
    "billing",
  ]);
});

test("a chart says when a figure is carried forward, and a mean is the same on every page", async () => {
  const lastOf = (chart) => chart.locator("tbody td").first().textContent();
  const front = await open(board.frontPage);
  const chart = front.locator("figure", { hasText: "Mean score" });
  expect(await chart.innerText()).toContain("carried forward");
  expect(await chart.locator("circle.carried").count()).toBe(2);
  expect(await lastOf(chart)).toBe("62 (5 of 6 systems, 2 carried forward)");
  expect(await front.locator(".tile").first().innerText()).toMatch(
    /^62 \/ 100[^]*2 carried forward/,
  );

  const mean = await front
    .locator("#criteria tr", { hasText: "Deployment" })
    .locator(".badge")
    .innerText();
  const criterion = await open(out.path("criteria/deployment.html"));
  expect(await criterion.locator("main > p .badge").innerText()).toBe(mean);
  expect(parseFloat(await lastOf(criterion.locator("figure")))).toBe(parseFloat(mean.slice(2)));
});
