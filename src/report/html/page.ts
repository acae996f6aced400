import { createHash } from "node:crypto";
import type { Report } from "../../domain/report.js";
import { VERSION } from "../../domain/version.js";
import { type Content, markup, verbatim } from "./markup.js";
import { SCRIPT } from "./script.js";
import { STYLE } from "./style.js";

export interface Page {
  /** What sort of page it is, shown above the heading. */
  kind: string;
  heading: string;
  /** A line under the heading. */
  about: Content;
  links?: { href: string; label: string }[];
  body: Content;
}

const MADE_BY = "Made by harness-gc";

const hashOf = (source: string): string =>
  `'sha256-${createHash("sha256").update(source).digest("base64")}'`;

const POLICY = [
  "default-src 'none'",
  `style-src ${hashOf(STYLE)}`,
  `script-src ${hashOf(SCRIPT)}`,
  // For the empty icon, which keeps browsers from asking a host for one.
  "img-src data:",
  "base-uri 'none'",
  "form-action 'none'",
].join("; ");

/** One self-contained file. Its policy lets it load nothing, and run only its own script. */
export function page({ kind, heading, about, links, body }: Page): string {
  return markup`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${heading} · ${kind}</title>
<link rel="icon" href="data:,">
${verbatim("style", STYLE)}
</head>
<body>
<a class="skip" href="#main">Skip to the content</a>
<header>
${links && markup`<nav>${links.map(({ href, label }) => markup`<a href="${href}">${label}</a>`)}</nav>`}
<p class="kind">${kind}</p>
<h1>${heading}</h1>
<p class="soft">${about}</p>
</header>
<main id="main">
${body}
</main>
<footer>${MADE_BY} ${VERSION}</footer>
${verbatim("script", SCRIPT)}
</body>
</html>
`.toString();
}

export function isOurPage(html: string): boolean {
  return html.includes(`<footer>${MADE_BY} `);
}

type Provenance = Pick<Report, "branch" | "commit" | "dirty" | "startedAt">;

/** Which state of a repository was looked at, and when. */
export function provenance({ branch, commit, dirty, startedAt }: Provenance): string {
  return [branch, commit?.slice(0, 9), dirty && "with uncommitted changes", minuteOf(startedAt)]
    .filter(Boolean)
    .join(" · ");
}

export function minuteOf(time: string): string {
  return `${new Date(time).toISOString().slice(0, 16).replace("T", " ")} UTC`;
}
