import { expect, test } from "vitest";
import { crowdedBoard, FORMULA, sampleBoard } from "../fleet/sample-board.js";
import { mondayOf } from "../issues/support.js";
import { deadLinksFrom, flawsOf, LOOKS, useBrowser } from "./browser.js";

const open = useBrowser();
const { out, board } = await sampleBoard();
const crowd = await crowdedBoard();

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

test("a search of the rules that are not running shows only the systems that match, out of the fold too", async () => {
  const page = await open(crowd.path("index.html"));
  const broken = page.locator("#lapses article", { hasText: "A program is missing" });
  const shown = () => broken.locator("a:visible").allTextContents();
  expect(await broken.innerText()).toMatch(/broken[^]*24 rules in 24 systems[^]*vale is gone/);
  expect(await shown()).toHaveLength(8);
  await page.locator("#lapses").getByRole("searchbox").fill("app-30");
  expect(await shown()).toEqual(["app-30"]);
  await page.locator("#lapses").getByRole("searchbox").fill("docs payments");
  expect(await shown()).toEqual(["app-21", "app-33"]);
  await page.locator("#lapses").getByLabel("State").selectOption("overdue");
  expect(await shown()).toEqual([]);
  expect(await page.locator("#lapses").getByRole("status").textContent()).toBe("Showing 2 of 48");
});

test("the count of rules not running agrees with its parts, and an old score among the lowest says so", async () => {
  const page = await open(crowd.path("index.html"));
  expect(await page.locator(".tile", { hasText: "Rules not running" }).innerText()).toMatch(
    /^24\s[^]*24 broken, 24 overdue; 24 are in two states/,
  );
  expect(await page.locator("#worst article").first().innerText()).toMatch(
    /app-34[^]*out of date: 14 days old/,
  );
});

test("systems that are not current share their reason, and a failed scan has its next step", async () => {
  const phone = await open(crowd.path("index.html"), LOOKS[0]);
  const section = phone.locator("#not-current");
  expect(await section.getByText("Did its shard run?").count()).toBe(1);
  expect(await section.innerText()).toContain("15 systems");
  expect((await section.boundingBox()).height).toBeLessThan(LOOKS[0].viewport.height);
  expect(await flawsOf(phone)).toEqual([]);

  expect(await (await open(board.frontPage)).locator("#not-current").innerText()).toMatch(
    /git clone failed\.\n+Its last good scan was on 2026-01-05\.\n+Next: Check the address\./,
  );
});

test.each([
  ["security", ["app-21", "app-33", "app-45"]],
  ["shared", ["app-21", "app-33"]],
])("the page criteria/%s can be searched", async (name, found) => {
  const page = await open(crowd.path(`criteria/${name}.html`), LOOKS[0]);
  await page.getByRole("searchbox").fill("payments");
  expect(await page.locator("#systems tbody tr:visible th a").allTextContents()).toEqual(found);
});
