import { readdirSync, readFileSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import MarkdownIt from "markdown-it";
import { expect, test } from "vitest";
import { CLAIM_KINDS } from "../../../src/checks/documentation-freshness/claims/table.js";
import { ContentCache } from "../../../src/checks/documentation-freshness/content-cache.js";
import { readMentions } from "../../../src/checks/documentation-freshness/read/claims.js";
import { gitRepo, tempFolder } from "../../support/repo.js";
import { afterDeleting, found, run } from "./support.js";

test("each file of claims is in the table, and reads something", () => {
  const files = readdirSync("src/checks/documentation-freshness/claims");
  const names = Object.keys(CLAIM_KINDS).map((name) => name.replace(/[A-Z]/g, "-$&").toLowerCase());
  expect([...names, "table"].map((name) => `${name}.ts`).sort()).toEqual(files.sort());
  for (const { read } of Object.values(CLAIM_KINDS)) expect(Object.keys(read)).not.toEqual([]);
});

test("an unchanged file is not opened again, and a changed one is", () => {
  const [folder, opened] = [tempFolder(), []];
  const ask = (blob) => {
    const read = (path) => (opened.push(path), `text of ${blob}`);
    const cache = new ContentCache(folder, new Map([["a.md", blob]]), read);
    const value = cache.get("size", "a.md", (text) => text);
    cache.save();
    return value;
  };
  expect([ask("1"), ask("1"), ask("2")]).toEqual(["text of 1", "text of 1", "text of 2"]);
  expect(opened).toHaveLength(2);
});

test("a warm, outdated or damaged cache gives the same answer as none", async () => {
  const stateFolder = tempFolder();
  const repo = afterDeleting(["src/pay.ts"], {
    "README.md": "`src/pay.ts`\n\nWe removed `src/pay.ts`.\n\n[a](b.md#use)",
    "b.md": "# Use",
  });
  const expectSame = async () => expect(await run(repo, { stateFolder })).toEqual(await run(repo));
  await expectSame();
  await expectSame();
  utimesSync(repo.write({ "b.md": "# Ask" }).path("b.md"), 1, 1);
  await expectSame();
  repo.git("update-index", "--assume-unchanged", "README.md");
  repo.write({ "README.md": "\n`src/pay.ts`" });
  expect(await found(repo, { stateFolder })).toEqual(["README.md:2 src/pay.ts"]);
  writeFileSync(join(stateFolder, "cache", "documents.json"), "{");
  await expectSame();
});

test("a few changes among many files are seen, though the cache is not written again", async () => {
  const stateFolder = tempFolder();
  const many = Array.from({ length: 700 }, (_, at) => [`src/${at}.ts`, `f(${at});\n`]);
  const repo = gitRepo({
    ...Object.fromEntries(many),
    "src/pay.ts": "export function payLater() {}\n",
    "README.md": "Call `payLater()`.\n",
  });
  expect(await found(repo, { stateFolder })).toEqual([]);
  const saved = () => readFileSync(join(stateFolder, "cache", "documents.json"), "utf8");
  const before = saved();
  repo.commit({ "src/pay.ts": "\n" });
  expect(await found(repo, { stateFolder })).toHaveLength(1);
  expect(await run(repo, { stateFolder })).toEqual(await run(repo));
  expect(saved()).toBe(before);
});

const markdownIt = new MarkdownIt({ html: true });
markdownIt.normalizeLink = (address) => address;

function linksByMarkdownIt(text) {
  const tokens = markdownIt.parse(text, {}).flatMap(({ children }) => children ?? []);
  const all = tokens.flatMap((token) => [token, ...(token.children ?? [])]);
  return all.flatMap((token) => token.attrGet("href") ?? token.attrGet("src") ?? []);
}

function linksByScanner(text) {
  const { mentions } = readMentions({ path: "a.md", format: "markdown" }, text);
  return mentions.filter(({ kind }) => kind === "link").map(({ text }) => text);
}

const relative = (links) => [...new Set(links.filter((link) => !/^\w+:/.test(link)))].sort();

test("the scanner finds the relative links that markdown-it finds in this project's manual", () => {
  const pages = ["docs", "rules"].flatMap((folder) =>
    readdirSync(folder).flatMap((name) => (name.endsWith(".md") ? join(folder, name) : [])),
  );
  const texts = ["README.md", ...pages].map((page) => readFileSync(page, "utf8"));
  expect(texts.flatMap(linksByMarkdownIt).length).toBeGreaterThan(30);
  for (const text of texts) {
    expect(relative(linksByScanner(text))).toEqual(relative(linksByMarkdownIt(text)));
  }
});

test("and in any mix of blocks and inline forms", () => {
  const inline = fc.constantFrom(
    ...[
      "[a](@)",
      '[a](@ "Title")',
      "![a](@)",
      "[a](<@>)",
      "[`a`](@)",
      "[a [b] c](@)",
      "**[a](@)**",
    ],
    ...[
      "[![a](@)](@)",
      "[a](@#top)",
      "[a](x(1)@)",
      "`[a](@)`",
      "``[a](@) ` ``",
      "\\[a](@)",
      "[a] (@)",
    ],
    ...["a <!-- [a](@) -->", "words"],
  );
  const block = fc.constantFrom(
    ...["%", "# %", "%\n===", "> %", "- %", "1. %", "- a\n  - %", "- a\n\n  %", "> - %", "a\n%"],
    ...["| a |\n| - |\n| % |", "```\n%\n```", "~~~md\n%\n~~~", "````\n```\n%\n```\n````"],
    ...["a\n\n    %", "- a\n\n  ```\n  %\n  ```", "> ```\n> %\n> ```", "<!--\n\n%\n\n-->"],
    ...["<details>\n\n%\n\n</details>", "[x#][y#]\n\n[y#]: @"],
  );
  const property = fc.property(
    fc.array(fc.tuple(block, inline, inline), { size: "+1" }),
    (parts) => {
      let number = 0;
      const text = parts
        .map(([form, ...spans], at) =>
          form.replace("%", spans.join(" and ")).replaceAll("#]", `${at}]`),
        )
        .join("\n\n")
        .replaceAll("@", () => `page-${number++}.md`);
      expect(relative(linksByScanner(text))).toEqual(relative(linksByMarkdownIt(text)));
    },
  );
  fc.assert(property, { seed: 13, numRuns: 500 });
});

test("a link that works is not reported for its text", async () => {
  const repo = gitRepo({ "GUIDE.md": "# Guide\n", "README.md": "[`GUIDE.md`](GUIDE.md)" }).commit({
    ...{ "GUIDE.md": null, "docs/GUIDE.md": "# Guide\n" },
    "README.md": "[`GUIDE.md`](docs/GUIDE.md)",
  });
  expect(await found(repo)).toEqual([]);
});
