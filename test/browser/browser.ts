import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { type Browser, type BrowserContextOptions, chromium, type Page } from "playwright-core";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";

function findChromium() {
  const onPath = ["chromium", "chromium-browser", "google-chrome"].flatMap((name) =>
    process.env.PATH.split(delimiter).map((folder) => join(folder, name)),
  );
  const found = process.env.CHROMIUM ?? onPath.find(existsSync);
  if (!found) throw new Error("Put chromium on PATH, or set CHROMIUM to the program.");
  return found;
}

/** Starts a browser for this file. A page that it opens fails its test on any error, dialog or outside request. */
export function useBrowser() {
  let browser: Browser;
  beforeAll(async () => {
    const args = [
      "--disable-background-networking",
      "--disable-component-update",
      "--disable-quic",
    ];
    browser = await chromium.launch({ executablePath: findChromium(), args });
  });
  afterAll(() => browser?.close());

  return async (file: string, options: BrowserContextOptions = {}) => {
    const page = await browser.newPage({ offline: true, ...options });
    const faults: string[] = [];
    page.on("console", (message) => faults.push(message.text()));
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("dialog", (dialog) => faults.push(dialog.message()));
    page.on("request", (request) => {
      if (!request.isNavigationRequest() || !request.url().startsWith("file:"))
        faults.push(request.url());
    });
    onTestFinished(async () => {
      await page.close();
      expect(faults).toEqual([]);
    });
    await page.goto(pathToFileURL(file).href);
    return page;
  };
}

// A small phone, and just past each width at which cards become tables.
export const LOOKS = (
  [
    ["light", 320],
    ["dark", 780],
    ["light", 1160],
  ] as const
).map(([colorScheme, width]) => ({ colorScheme, viewport: { width, height: 800 } }));

/** Follows every link from a page, and returns those that lead to no file or to no anchor. */
export async function deadLinksFrom(page: Page) {
  const links = new Set([page.url()]);
  const targets = new Set<string>();
  for (const link of links) {
    if (link.includes("#") || !existsSync(fileURLToPath(link))) continue;
    targets.add(link);
    if (!link.endsWith(".html")) continue;
    await page.goto(link);
    const found = await page.evaluate(() => ({
      hrefs: [...document.links].map(({ href }) => href),
      ids: [...document.querySelectorAll("[id]")].map(({ id }) => id),
    }));
    found.hrefs.forEach((href) => links.add(href).add(href.split("#")[0]));
    found.ids.forEach((id) => targets.add(`${link}#${id}`));
  }
  return [...links].filter((link) => !targets.has(link));
}

/** What would make a page hard to read: sideways scrolling, text under WCAG's 4.5:1, a link to no anchor. */
export function flawsOf(page: Page) {
  return page.evaluate(() => {
    const channels = (colour: string) => colour.match(/[\d.]+/g).map(Number);
    const luminance = (colour: string) =>
      channels(colour)
        .map((value) => value / 255)
        .map((value) => (value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4))
        .reduce(
          (total, value, index) => total + value * ([0.2126, 0.7152, 0.0722][index] ?? 0),
          0.05,
        );
    const groundOf = (element: Element): string => {
      const colour = getComputedStyle(element).backgroundColor;
      return channels(colour)[3] === 0 ? groundOf(element.parentElement) : colour;
    };
    const faint = [...document.body.querySelectorAll("*")].filter((element) => {
      const ratio = luminance(getComputedStyle(element).color) / luminance(groundOf(element));
      return element.checkVisibility() && Math.max(ratio, 1 / ratio) < 4.5;
    });
    const dead = [...document.querySelectorAll("a[href^='#']")].filter(
      (link) => !document.getElementById(link.getAttribute("href").slice(1)),
    );
    return [
      ...(document.documentElement.scrollWidth > innerWidth
        ? [`${location.href} scrolls sideways`]
        : []),
      ...[...faint, ...dead].map((element) => element.outerHTML.slice(0, 100)),
    ];
  });
}
