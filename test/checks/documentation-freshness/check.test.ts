import { readdirSync, symlinkSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { readMentions } from "../../../src/checks/documentation-freshness/read/claims.js";
import { gitRepo, plainFolder, TestRepo } from "../../support/repo.js";
import { afterDeleting, found, run } from "./support.js";

const BOTH = "`src/pay.ts`\n\n[a](gone.md)\n";

test("every kind of document is read, and a link to one is read once", async () => {
  const names = [
    ...[".claude/skills/plan/SKILL.md", ".cursor/rules/a.mdc", ".cursorrules"],
    ...[".github/copilot-instructions.md", ".windsurfrules", "AGENTS.md", "HARNESS.md", "a.mdx"],
  ];
  const repo = afterDeleting(
    ["src/pay.ts"],
    Object.fromEntries(names.map((name) => [name, "`src/pay.ts`"])),
  );
  symlinkSync("AGENTS.md", repo.path("CLAUDE.md"));
  expect(await found(repo)).toEqual(names.map((name) => `${name}:1 src/pay.ts`));
});

test("Paths and Exclude narrow it", async () => {
  const link = "[a](gone.md)";
  const repo = gitRepo({ "README.md": link, "docs/a.md": link, "docs/b.md": link });
  const rule = { paths: ["docs"], exclude: ["docs/b.md"] };
  expect(await found(repo, { rule })).toEqual(["docs/a.md:1 gone.md"]);
  expect(await run(repo, { rule: { paths: ["nowhere"] } })).toMatchObject({
    reason: "nothing-to-check",
  });
  expect(await run(gitRepo({ "a.txt": "" }))).toMatchObject({ reason: "not-applicable" });
});

test("judgement is a gap only for an agent rule", async () => {
  const repo = gitRepo({ "README.md": "" });
  expect((await run(repo)).gaps).toEqual([]);
  expect((await run(repo, { rule: { enforcement: "agent" } })).gaps).toMatchObject([
    { needsJudgement: true },
  ]);
});

test("without history it checks links, and says what it could not check", async () => {
  const shallow = afterDeleting(["src/pay.ts"], { "README.md": BOTH }).clone({ shallow: true });
  for (const repo of [shallow, plainFolder({ "README.md": BOTH })]) {
    expect(await run(repo)).toMatchObject({
      observations: [{ quote: "gone.md" }],
      gaps: [{ message: expect.stringContaining("other than links could not be checked") }],
    });
  }
});

test("a partial clone fetches nothing, still proves paths, and leaves a gap", async () => {
  const origin = afterDeleting(["src/pay.ts"], { "README.md": `${BOTH}\n\`payIn()\`` });
  origin.git("config", "uploadpack.allowFilter", "true");
  const clone = new TestRepo();
  clone.git("clone", "-q", "--filter=blob:none", `file://${origin.root}`, ".");
  const packs = () => readdirSync(clone.path(".git/objects/pack"));
  const before = packs();
  const { observations, gaps } = await run(clone);
  expect(observations).toHaveLength(2);
  expect(gaps).toEqual([{ message: expect.stringContaining("partial clone") }]);
  expect(packs()).toEqual(before);
});

test("an old version that is too large to search leaves a gap", async () => {
  const bundle = `export function payIn() {}\n${"\n".repeat(32 * 1024 * 1024)}`;
  const repo = gitRepo({ "README.md": "Call `payIn()`.", "src/all.js": bundle });
  const { observations, gaps } = await run(repo.commit({ "src/all.js": null }));
  expect(observations).toEqual([]);
  expect(gaps).toEqual([{ path: "src/all.js", message: expect.stringContaining("over 32 MiB") }]);
});

test("CRLF, a byte-order mark and UTF-16 read like plain text", async () => {
  const text = `\ufeff# Title\r\n\r\n[a](#title) [b]\r\n\r\n[b]: gone.md\r\n`;
  const repo = gitRepo({ "a.md": text, "b.md": Buffer.from(text, "utf16le") });
  expect(await found(repo)).toEqual(["a.md:5 gone.md", "b.md:5 gone.md"]);
});

test("it stops when the run is aborted", async () => {
  const signal = AbortSignal.abort();
  await expect(run(gitRepo({ "README.md": BOTH }), { signal })).rejects.toThrow(/abort/i);
});

test("whatever the text, each reference is quoted from the line that it names", () => {
  const pieces = [
    ...[
      "`",
      "``",
      "```sh\n",
      "\n",
      "\n\n",
      " ",
      "    ",
      "> ",
      "- ",
      "# ",
      "[",
      "](",
      ")",
      "<!--",
      "-->",
    ],
    ...[
      "src/a.ts",
      "loadCart()",
      "npm run e2e",
      "/**",
      "*/",
      "/// ",
      '"""',
      ":func:",
      "::",
      "---\n",
    ],
  ];
  const formats = fc.constantFrom("markdown", "rst", "javascript", "python", "go", "rust");
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...pieces), { size: "+1" }), formats, (parts, format) => {
      const text = parts.join("");
      for (const { line, text: quote } of readMentions({ path: "a", format }, text).mentions) {
        expect(text.split("\n")[line - 1]).toContain(quote);
      }
    }),
    { numRuns: 2000 },
  );
});
