import { readFileSync } from "node:fs";
import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { once } from "../../src/domain/collections.js";
import { writeBoard } from "../../src/fleet/board/board.js";
import { fleetOf, service } from "../fleet/support.js";
import { runFleetWorkflow } from "../fleet/workflow-steps.js";
import { result, tracker } from "../issues/support.js";
import { harnessText } from "../support/harness.js";
import { gitRepo, plainFolder } from "../support/repo.js";
import { deadLinksFrom, flawsOf, useBrowser } from "./browser.js";

const open = useBrowser();
const PHONE = { viewport: { width: 375, height: 667 } };
const WIDE = { viewport: { width: 1280, height: 800 } };

const SHOP_RULES = {
  Docs: { Tool: "builtin:shell-syntax" },
  "Link check": { Tool: "`lychee docs`" },
  Spelling: { Tool: "`codespell`" },
  Licences: { Tool: "`make licences`" },
  "Log review": { Tool: "look at the logs" },
  Typo: { Frequency: "wekly", Tool: "builtin:shell-syntax" },
  Tone: { Enforcement: "agent" },
};
const MODULES = {
  "package.json": '{ "private": true }',
  "src/cart/a.js": 'import "../pay/b.js";\n',
  "src/pay/b.js": "export const b = 1;\n",
};

/** Two runs of the fleet workflow over real repositories. Between them, one rule is removed. */
const published = once(async () => {
  const { github, run } = await tracker();
  await run(result([]));
  const retired = { "Retired API (v1) scripts": { Tool: "builtin:shell-strict-mode" } };
  const shop = service({ ...MODULES, "HARNESS.md": harnessText({ ...SHOP_RULES, ...retired }) });
  shop.git("remote", "add", "origin", "https://127.0.0.1/org/app.git");
  const healthy = { "HARNESS.md": harnessText({ Docs: SHOP_RULES.Docs }) };
  const library = service({
    ...healthy,
    ...MODULES,
    "package.json":
      '{ "name": "kit", "exports": "./src/cart/a.js", "dependencies": { "ms": "2.1.3" } }',
    ".github/workflows/ci.yml": "on:\n  push:\njobs: {}\n",
  });
  const { home } = fleetOf({
    shop: { path: shop.root, organisation: "Retail" },
    kit: { path: library.root, organisation: "Platform" },
    ledger: { path: service({ ...healthy, "app/a.rb": "puts 1\n" }).root, organisation: "Finance" },
  });
  const origin = gitRepo();
  await runFleetWorkflow(home, origin, github.env);
  shop.commit({ "HARNESS.md": harnessText(SHOP_RULES) });
  return runFleetWorkflow(home, origin, github.env);
});

const visit = async (file: string, look = WIDE) => open((await published()).path(file), look);
const systemsOn = (page: Page) => page.locator("#systems tbody tr:visible th a").allTextContents();
const rowOf = (page: Page, name: string) =>
  page.locator("#systems tbody tr", { has: page.getByRole("link", { name, exact: true }) });

test("the published site merges both shards and both runs, and has no dead link", async () => {
  const site = await published();
  expect(site.read("history.csv").match(/,scanned,/g)).toHaveLength(6);
  expect(await deadLinksFrom(await visit("index.html"))).toEqual([]);
}, 240_000);

test("each rule that does not run is named, under its whole cause and next step", async () => {
  const page = await visit("index.html");
  const cause = (words: string) => page.locator("#lapses article", { hasText: words }).innerText();
  expect(await cause("not trusted")).toMatch(
    /never able to run[^]*3 rules in 1 system[^]*Next: Pass --trust-commands[^]*Link check in shop[^]*lychee docs/,
  );
  expect(await cause("written wrongly")).toMatch(/Typo in shop[^]*wekly[^]*Next: /);
  expect(await cause("is no command")).toContain("Log review in shop");
  expect(await cause("needs a model")).toMatch(/skipped[^]*Tone in shop[^]*Next: /);
  expect(await cause("whole period")).toMatch(/overdue[^]*Docs in shop[^]*last ran on 2026-01-05/);

  await page.getByRole("combobox", { name: "Show" }).selectOption("With rules not running");
  expect(await systemsOn(page)).toEqual(["shop"]);
});

test("a removed rule keeps its name, and its link leads to it", async () => {
  const page = await visit("index.html");
  await page.locator(".entry", { hasText: "Retired API (v1) scripts" }).getByRole("link").click();
  await page.waitForURL(/shop\.html#lapses$/);
  expect(await page.locator("#lapses").innerText()).toContain("Retired API (v1) scripts");
  expect(await page.locator("main").innerText()).not.toContain("state is lost");
});

test("ranks on different criteria say so, and the shared ones have a ranking", async () => {
  const page = await visit("index.html");
  const notice = page.locator(".banner", { hasText: "different criteria" });
  expect(await notice.innerText()).toContain("Domain boundaries is not measured in 1 system");
  await notice.getByRole("link").click();
  await page.waitForURL(/shared\.html$/);
  const headings = await page.locator("thead").innerText();
  expect(headings).toContain("Security");
  expect(headings).not.toContain("Boundaries");
  const scores = await page.locator("td[data-label='Shared score']").allInnerTexts();
  const figures = scores.map((text) => Number(/\d+/.exec(text)[0]));
  expect(figures).toHaveLength(3);
  expect(figures).toEqual(figures.toSorted((a, b) => b - a));
});

test("not measured, does not apply and in part are told apart, in the CSV too", async () => {
  const page = await visit("index.html");
  const cell = (system: string, label: string) =>
    rowOf(page, system).locator(`td[data-label=${label}]`).textContent();
  expect(await cell("ledger", "Boundaries")).toContain("not measured");
  expect(await cell("kit", "Observable")).toContain("does not apply");
  expect(await cell("shop", "Observable")).toContain("red");
  expect(await cell("kit", "Deployment")).not.toContain("red");
  expect(await cell("kit", "Security")).toMatch(/5\.0 amber.*in part/);
  const lines = (await published())
    .read("systems.csv")
    .split("\r\n")
    .map((line) => line.split(","));
  const kit = lines.find(([name]) => name === "kit");
  expect(kit[lines[0].indexOf("security_status")]).toBe("in part");
});

test("a phone's first screen names the worst system and why, and its page opens with why", async () => {
  const page = await visit("index.html", PHONE);
  const worst = page.locator("#worst article").first();
  const { y, height } = await worst.boundingBox();
  expect(y + height).toBeLessThan(PHONE.viewport.height);
  expect(await worst.innerText()).toMatch(/ledger[^]*red[^]* is 0\.0 of 5\. \w/);
  expect(await flawsOf(page)).toEqual([]);

  await worst.getByRole("link").click();
  await page.waitForURL(/ledger\.html$/);
  const weakest = page.locator("#scorecard tbody tr").first();
  expect((await weakest.boundingBox()).y).toBeLessThan(PHONE.viewport.height);
  expect(await weakest.innerText()).toContain("0.0 red");
});

test("a criterion's cell leads to its evidence", async () => {
  const page = await visit("index.html");
  await rowOf(page, "kit").locator("td[data-label=Security] a").click();
  await page.waitForURL(/kit\.html#criterion-security$/);
  expect(await page.locator(":target").innerText()).toContain("Static analysis");
});

test("search finds rules and organisations", async () => {
  const page = await visit("index.html");
  for (const [words, found] of [
    ["link check", "shop"],
    ["finance", "ledger"],
  ]) {
    await page.locator("#systems").getByRole("searchbox").fill(words);
    expect(await systemsOn(page)).toEqual([found]);
  }
  await page.locator("#lapses").getByRole("searchbox").fill("red");
  expect(await page.locator(".entry", { hasText: "Retired" }).isVisible()).toBe(false);
  await page.locator("#lapses").getByRole("searchbox").fill("retail spell");
  expect(await page.locator(".entry:visible b").allInnerTexts()).toEqual(["Spelling"]);
});

test("results that the first release stored open", async () => {
  const file = new URL("../fixtures/stored-by-b24bb5a.json", import.meta.url);
  const out = plainFolder(JSON.parse(readFileSync(file, "utf8")).fleet);
  const { frontPage, warnings } = writeBoard(out.root, { now: new Date("2026-06-30") });
  const page = await open(frontPage);
  expect(warnings).toEqual([]);
  expect(await systemsOn(page)).toEqual(["shop"]);
  expect(await deadLinksFrom(page)).toEqual([]);
  const system = await (await open(out.path("systems/shop.html"))).locator("main").innerText();
  expect(system).toContain("TODO: add a footer");
  expect(system).not.toContain("state is lost");
});
