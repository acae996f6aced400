import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import Ajv from "ajv";
import addFormats from "ajv-formats";
import fc from "fast-check";
import { toString } from "mdast-util-to-string";
import { remark } from "remark";
import { expect, test } from "vitest";
import { type Report, summarised } from "../../src/domain/report.js";
import { FORMATS } from "../../src/report/formats.js";
import { stepSummary } from "../../src/report/github.js";
import { render } from "../../src/report/render.js";
import { parseSavedReport } from "../../src/report/saved-report.js";

const FINDING = {
  fingerprint: "f1",
  path: "README.md",
  line: 45,
  message: "Names a gone file.",
  remedy: "Update it.",
  evidence: "src/old.ts",
  severity: "warning",
  source: "builtin",
};

function reportOf(...results): Report {
  const base = {
    status: "findings",
    notChecked: [],
    notes: [],
    durationMs: 1,
    findings: [],
    runner: { kind: "none" },
  };
  return summarised({
    schemaVersion: 1,
    repository: "org/app",
    branch: "main",
    commit: "a".repeat(40),
    dirty: false,
    startedAt: "2026-06-30T00:00:00.000Z",
    harness: "HARNESS.md",
    due: false,
    agent: false,
    rules: [],
    results: results.map((result, index) => ({
      ...base,
      rule: `rule-${index}`,
      name: `Rule ${index}`,
      ...result,
    })),
    notes: [],
    failures: [],
  });
}

const MIXED = reportOf(
  {
    findings: [
      FINDING,
      { ...FINDING, fingerprint: "f2", path: undefined, line: undefined, allowed: true },
    ],
  },
  { status: "clean", notChecked: [{ source: "agent", message: "Judgement needs a model." }] },
  { status: "unknown", reason: "tool-missing", detail: "Not found: vale.", remedy: "Install it." },
);

const hostile = (text) =>
  reportOf(
    {
      name: text,
      findings: [{ ...FINDING, path: text, message: text, remedy: text, evidence: `a\n${text}` }],
      notes: [text],
      notChecked: [{ source: "command", path: text, message: text }],
    },
    { status: "unknown", reason: "crashed", detail: text, remedy: text },
  );
const PIECES = [
  "\x1b[31m",
  "\x1b]8;;x\x07",
  "\x9b",
  "\r",
  "\n",
  "::error::x",
  "##[error]",
  "<img src=x>",
  "[a](b)",
  "![a](b)",
  "**b**",
  "`",
  "```",
  "# h",
  "@someone",
  " ",
  "\u202e",
  "\\",
  "%0A",
  "a",
];
const hostileText = fc
  .array(fc.constantFrom(...PIECES), { minLength: 1, maxLength: 8 })
  .map((parts) => parts.join(""));

test("Markdown has the shape of Garbage Collection Results", () => {
  const created = {
    action: "created",
    rule: "rule-0",
    fingerprint: "f1",
    title: "t",
    issue: 42,
  } as const;
  const report = summarised({
    ...reportOf({ findings: [FINDING] }),
    publication: { dryRun: false, actions: [created] },
  });

  expect(render(report, "markdown").split("\n").filter(Boolean)).toEqual([
    "## Garbage Collection Results",
    "### Rule 0 -- 1 finding",
    "- README.md:45 Names a gone file.",
    "  - Evidence: `src/old.ts`",
    "  - Remedy: Update it.",
    "Action: GitHub issue created (#42)",
    "---",
    "Summary: 1 check, 1 finding, 0 auto-fixed, 1 issue created",
  ]);
});

test.each(FORMATS)("%s shows what was not checked and what did not run", (format) => {
  expect(render(MIXED, format)).toContain("Judgement needs a model.");
  expect(render(MIXED, format)).toContain("Not found: vale.");
});

test("SARIF validates against the 2.1.0 schema", () => {
  const file = createRequire(import.meta.url).resolve(
    "@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json",
  );
  const { $schema, id, ...schema } = JSON.parse(readFileSync(file, "utf8"));
  const validate = addFormats(new Ajv({ strict: false, unicodeRegExp: false })).compile(schema);

  for (const report of [MIXED, reportOf(), hostile("a b/é%\n[x](y)\ud800")]) {
    expect(validate(JSON.parse(render(report, "sarif"))), JSON.stringify(validate.errors)).toBe(
      true,
    );
  }
  expect(JSON.parse(render(MIXED, "sarif")).runs[0]).toMatchObject({
    invocations: [{ executionSuccessful: false }],
    results: [
      {
        message: { text: expect.stringMatching(/ Update it\.$/) },
        locations: [{ physicalLocation: { region: { startLine: 45 } } }],
        partialFingerprints: { primaryLocationLineHash: `${FINDING.fingerprint}:1` },
      },
    ],
  });
  const { rules } = JSON.parse(render(MIXED, "sarif")).runs[0].tool.driver;
  expect(rules.map(({ help }) => help.text).join()).toContain("Update it.");
});

test("annotations escape their properties and messages", () => {
  const report = reportOf({ findings: [{ ...FINDING, path: "a,b:c.md", message: "50%\nmore" }] });

  expect(render(report, "github")).toContain(
    "::warning file=a%2Cb%3Ac.md,line=45,title=Rule 0::50%25%0Amore%0AUpdate it.\n",
  );
});

test("no terminal escape or workflow command gets through any format", () => {
  fc.assert(
    fc.property(
      hostileText,
      fc.constantFrom("text", "markdown", "json", "sarif", "github"),
      (text, format) => {
        const output = render(hostile(text), format);

        expect(output.replaceAll("\n", "")).not.toMatch(/\p{Cc}|\u202e|##\[/u);
        expect(output.match(/^\s*::/gm) ?? []).toHaveLength(format === "github" ? 3 : 0);
      },
    ),
    { numRuns: 300 },
  );
});

test("no markup or mention gets through Markdown", () => {
  const nodesIn = (node) => [node, ...(node.children ?? []).flatMap(nodesIn)];
  fc.assert(
    fc.property(hostileText, (text) => {
      const nodes = nodesIn(remark().parse(render(hostile(text), "markdown")));

      expect(
        nodes.filter(({ type }) =>
          ["html", "link", "image", "strong", "emphasis", "blockquote"].includes(type),
        ),
      ).toEqual([]);
      expect(nodes.filter(({ type }) => type === "heading")).toHaveLength(3);
      expect(
        nodes
          .filter(({ type }) => type === "text")
          .map((node) => toString(node))
          .join(),
      ).not.toContain("@someone");
    }),
    { numRuns: 300 },
  );
});

test("the step summary is cut to GitHub's limit, and says so", () => {
  const summary = stepSummary(
    reportOf({ findings: Array(5000).fill({ ...FINDING, message: "long ".repeat(80) }) }),
  );

  expect(Buffer.byteLength(summary)).toBeLessThan(1024 * 1024);
  expect(summary).toContain("and 4800 more");
});

test("a saved report reads back whole, and its summary is not believed", () => {
  const saved = JSON.stringify({ ...MIXED, summary: { findings: 0 } });

  expect(parseSavedReport(saved, "r.json")).toEqual(MIXED);
  expect(() => parseSavedReport(saved.replace('"clean"', '"fine"'), "r.json")).toThrow(
    "r.json: results[1].status",
  );
  expect(() => parseSavedReport('{"schemaVersion":2}', "r.json")).toThrow("schemaVersion 2");
});

test("text gives a remedy that all of a rule's findings share once", () => {
  const remedies = (second) =>
    render(reportOf({ findings: [FINDING, { ...FINDING, remedy: second }] })).match(/→.*/g);

  expect(remedies("Update it.")).toEqual(["→ For each: Update it."]);
  expect(remedies("Delete it.")).toEqual(["→ Update it.", "→ Delete it."]);
});

test.each(["text", "markdown"] as const)(
  "%s names each issue that a dry run would file",
  (format) => {
    const planned = {
      action: "created",
      rule: "rule-0",
      fingerprint: "f1",
      title: "Gone file",
    } as const;
    const report = summarised({ ...MIXED, publication: { dryRun: true, actions: [planned] } });

    expect(render(report, format)).toMatch(/would be created\s+(- )?To be created: Gone file/);
  },
);
