import { basename } from "node:path";
import { expect, test } from "vitest";
import { score } from "../../src/commands/score.js";
import { runPage } from "../../src/report/html/run-page.js";
import { scorePage } from "../../src/report/html/score-page.js";
import { service } from "../fleet/support.js";
import { finding, report as reportOf, result } from "../issues/support.js";
import { HOSTILE, sampleReport } from "../report/sample-report.js";
import { runIn, workspaceIn } from "../support/engine.js";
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

test("a repository with no remote is named by its folder", async () => {
  const repo = service();
  const page = await open(saved(runPage(await runIn(repo, { rules: ["shell-syntax"] }))));
  expect(await page.locator("h1").textContent()).toBe(basename(repo.root));
});

test("it has the text report's order and folds, and shows what is doubtful, baselined or fixable", async () => {
  const todos = ["a", "b", "c", "d", "e"].map((name) =>
    finding(name, { path: `${name}.js`, severity: "info" }),
  );
  const drift = [
    finding("guide", { path: "docs/guide.md", hasFix: true }),
    finding("agents", { path: "AGENTS.md" }),
    finding("known", { path: "old.md", allowed: true, baselined: true }),
  ];
  const doubtful = [
    { path: "api.md", message: "A link leads nowhere.", why: "A build may make it." },
  ];
  const run = reportOf(0, [result(todos, { rule: "todos" }), result(drift, { doubtful })]);
  const page = await open(saved(runPage(run)));
  const shown = () => page.locator("[data-item]:visible .head b").allTextContents();
  expect(await shown()).toEqual(["AGENTS.md:3", "docs/guide.md:3", "a.js:3", "b.js:3", "c.js:3"]);
  expect(await page.locator("#findings").innerText()).toContain(
    `harness-gc fix ${drift[0].fingerprint.slice(0, 7)}`,
  );

  for (const [state, place] of [
    ["doubtful", "api.md"],
    ["baselined", "old.md:3"],
    ["fixable", "docs/guide.md:3"],
  ]) {
    await page.getByRole("combobox", { name: "State" }).selectOption(state);
    expect(await shown()).toEqual([place]);
  }
  await page.getByRole("combobox", { name: "State" }).selectOption("");
  await page.getByText("2 more").click();
  expect(await shown()).toHaveLength(7);
});
