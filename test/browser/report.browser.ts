import { expect, test } from "vitest";
import { score } from "../../src/commands/score.js";
import { runPage } from "../../src/report/html/run-page.js";
import { scorePage } from "../../src/report/html/score-page.js";
import { service } from "../fleet/support.js";
import { HOSTILE, sampleReport } from "../report/sample-report.js";
import { workspaceIn } from "../support/engine.js";
import { plainFolder } from "../support/repo.js";
import { flawsOf, LOOKS, useBrowser } from "./browser.js";

const open = useBrowser();
const saved = (html: string) => plainFolder({ "page.html": html }).path("page.html");
const report = saved(runPage(sampleReport()));
const scores = saved(
  scorePage(await score(await workspaceIn(service({ "src/a.js": "export {};\n" })))),
);

test.each(LOOKS)("both pages read well in $colorScheme at $viewport.width", async (look) => {
  for (const file of [report, scores]) expect(await flawsOf(await open(file, look))).toEqual([]);
});

test("findings are filtered by rule, severity and text", async () => {
  const page = await open(report);
  const shown = () => page.locator("[data-item]:visible").count();
  await page.getByRole("combobox", { name: "Rule" }).selectOption("docs");
  expect(await shown()).toBe(2);
  await page.getByRole("combobox", { name: "Severity" }).selectOption("error");
  expect(await page.getByRole("status").textContent()).toBe("Showing 1 of 3");
  await page.getByRole("searchbox").fill("OLD.JS");
  expect(await shown()).toBe(0);

  await page.getByRole("link", { name: "The shell rule" }).click();
  expect(await shown()).toBe(3);
});

test("the keyboard reaches the findings and their filters", async () => {
  const page = await open(report);
  const focused = () => page.evaluate(() => document.activeElement.textContent);
  await page.keyboard.press("Tab");
  expect(await focused()).toBe("Skip to the content");
  await page.keyboard.press("Tab");
  expect(await focused()).toContain("Open findings");
  expect(await page.evaluate(() => getComputedStyle(document.activeElement).outlineStyle)).toBe(
    "solid",
  );
  for (const key of ["Enter", "Tab", "Tab", "ArrowDown"]) await page.keyboard.press(key);
  expect(await page.locator("[data-item]:visible").allTextContents()).toEqual([
    expect.stringContaining("gone.js is stale"),
  ]);
});

test("with scripts off, all is there and no dead control is", async () => {
  const page = await open(report, { javaScriptEnabled: false });
  expect(await page.locator("[data-item]:visible").count()).toBe(3);
  expect(await page.locator("select:visible").count()).toBe(0);
  expect(await page.locator("mark").textContent()).toContain(HOSTILE);
});
