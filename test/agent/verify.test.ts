import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { parseAnswer, toAnswer } from "../../src/agent/answer.js";
import { reviewAnswer } from "../../src/agent/verify/answer.js";
import { findQuote } from "../../src/agent/verify/quote.js";
import type { FixStep } from "../../src/domain/fix-step.js";
import { ran } from "../../src/domain/outcome.js";
import { gitRepo, plainFolder } from "../support/repo.js";
import { assignment, claim, review, TOKEN } from "./support.js";

const README = `# App

Call   loadConfig() first.
It retries
three times.
Port 80
See docs/setup.md.
Port 80 again
`;
const repo = gitRepo({
  "README.md": README,
  "src/config.js": "export function loadConfigFile() {}\n",
  "deploy.sh": `login ${TOKEN} --old-flag\n`,
  "logo.png": "\0PNG",
  ".gitignore": "local.cfg\n",
  "local.cfg": "hidden\n",
});

describe("a quote", () => {
  test.each([
    { quote: "loadConfig()", line: 99, at: 3 },
    { quote: "Call loadConfig() first.", line: undefined, at: 3 },
    { quote: "retries three\r\ntimes", line: 5, at: 4 },
    { quote: "Port 80", line: 5, at: 6 },
    { quote: "Port 80", line: "8", at: 8 },
    { quote: "Port 80", line: null, at: 6 },
    { quote: "Port 80", line: "n/a", at: 6 },
  ])("$quote, said to be on line $line, is on line $at", async ({ quote, line, at }) => {
    const { found } = await review(repo, [claim({ quote, line })]);
    expect(found.map((observation) => observation.line)).toEqual([at]);
    expect(README).toContain(found[0].quote);
  });

  test("has its source line as its subject, whatever part was quoted", async () => {
    const { found } = await review(repo, [claim({ path: "./README.md", quote: "first." })]);
    expect(found).toMatchObject([{ path: "README.md", subject: "Call loadConfig() first." }]);
  });

  test.each([`login [masked] --old-flag`, `login ${TOKEN}`, TOKEN.slice(4, 30)])(
    "of a line with a secret is found and masked (%#)",
    async (quote) => {
      const { found } = await review(repo, [claim({ path: "deploy.sh", quote, message: TOKEN })]);
      expect(found).toMatchObject([
        { line: 1, quote: "login [masked] --old-flag", message: "[masked]" },
      ]);
    },
  );

  test("is found in a file saved as UTF-16 with CRLF", async () => {
    const saved = Buffer.from(`\ufeff${README.replaceAll("\n", "\r\n")}`, "utf16le");
    const { found } = await review(plainFolder({ "README.md": saved }), [
      claim({ quote: "three" }),
    ]);
    expect(found).toMatchObject([{ line: 5, subject: "three times." }]);
  });

  test("and a path match however their accents are encoded", async () => {
    const [path, quote] = ["résumé.md".normalize("NFD"), "café".normalize("NFD")];
    const findings = [claim({ path, quote }), claim({ path, missing: { path, text: quote } })];
    const { found, reasons } = await review(plainFolder({ "résumé.md": "Le café\n" }), findings);
    expect(found).toMatchObject([{ path: "résumé.md", quote: "café" }]);
    expect(reasons).toEqual([expect.stringContaining("not missing")]);
  });

  test("is always located where it was taken from", () => {
    const text = fc.string({
      unit: fc.constantFrom("a", "b", "é", " ", "\n", "\t", "."),
      maxLength: 60,
    });
    fc.assert(
      fc.property(text, text, (before, after) => {
        const line = before.split("\n").length;
        const passage = findQuote(`${before}X \n Y${after}`, "X Y", 1);
        expect(passage).toMatchObject({ line, lastLine: line + 1, text: "X \n Y" });
      }),
    );
  });
});

describe("an absence", () => {
  test.each([
    [{ path: "docs/setup.md" }, "docs/setup.md does not exist."],
    [{ path: "src/*.ts" }, "src/*.ts does not exist."],
    [{ path: "src", text: "loadConfig" }, '"loadConfig" does not occur in src.'],
    [{ path: ".", text: "loadConfig" }, '"loadConfig" does not occur in the repository.'],
    [{ path: "README.md", text: "LOG_LEVEL" }, '"LOG_LEVEL" does not occur in README.md.'],
  ])("%j is proved", async (missing, evidence) => {
    expect((await review(repo, [claim({ missing })])).found).toMatchObject([{ evidence }]);
  });

  test("may be its own place", async () => {
    const { found } = await review(repo, [
      claim({ path: undefined, missing: { path: "LICENSE" } }),
    ]);
    expect(found).toMatchObject([{ path: "LICENSE" }]);
  });
});

test.each([
  [{ quote: "parseConfig()" }, /quote is not in README.md/],
  [{ quote: "Call readConfig() first." }, /Line 3 comes closest: Call loadConfig\(\) first/],
  [{ quote: "e" }, /too short/],
  [{ path: "config.js", quote: "export" }, /Of that name there is src\/config.js/],
  [{ path: "README.md:3", quote: "Call" }, /Of that name there is README.md/],
  [{ quote: "App", remedy: undefined }, /remedy: must be given/],
  [{ missing: { path: "scr", text: "loadConfigFile" } }, /no file scr.*leave out `text`/],
  [{ missing: { path: "logo.png", text: "App" } }, /no text to look in/],
  [{ quote: " \n" }, /neither a quote nor/],
  [{}, /neither a quote nor/],
  [{ path: "GUIDE.md", quote: "App" }, /no file GUIDE.md/],
  [{ path: "../README.md", quote: "App" }, /outside the repository/],
  [{ path: "local.cfg", quote: "hidden" }, /ignored by git/],
  [{ path: "a\0b", quote: "x" }, /outside the repository/],
  [{ quote: "App", remedy: " " }, /malformed: remedy/],
  [{ quote: 5 }, /malformed: quote/],
  [{ missing: { path: "src" } }, /src exists/],
  [{ missing: { path: "src/*.js" } }, /src\/config.js exists/],
  [{ missing: { path: "local.cfg" } }, /ignored by git/],
  [{ missing: { path: "../absent" } }, /outside the repository/],
  [{ missing: { path: "README.md", text: "retries three" } }, /README.md has/],
  [{ missing: { path: ".", text: "loadConfigFile" } }, /src\/config.js has/],
  [{ quote: "App", missing: { path: "src" } }, /src exists/],
  [{ path: "GUIDE.md", missing: { path: "LICENSE" } }, /no file GUIDE.md/],
])("%j is rejected, and alone it makes the rule unknown", async (fields, why) => {
  const { outcome, reasons } = await review(repo, [claim(fields)]);
  expect(reasons).toEqual([expect.stringMatching(why)]);
  expect(outcome).toMatchObject({ status: "unknown", reason: "agent-failed", observations: [] });
});

test("any claim is either verified or rejected", async () => {
  const step = fc.constantFrom(
    "src",
    "README.md",
    "..",
    ".",
    "",
    ":(top)",
    "*",
    "{",
    "[",
    "-n",
    "\\",
    "\n",
    ".git",
    "x".repeat(300),
  );
  const path = fc.array(step, { maxLength: 4 }).map((steps) => steps.join("/"));
  const odd = fc.record(
    {
      path,
      line: fc.jsonValue(),
      quote: fc.string(),
      missing: fc.record({ path, text: fc.string() }),
    },
    { requiredKeys: ["path"] },
  );
  await fc.assert(
    fc.asyncProperty(odd, async (fields) => {
      const { found, reasons } = await review(repo, [claim(fields)]);
      expect(found.length + reasons.length).toBe(1);
    }),
    { numRuns: 60 },
  );
});

test("nothing is proved absent from a submodule", async () => {
  const outer = gitRepo({ "README.md": "" });
  outer.git("update-index", "--add", "--cacheinfo", `160000,${outer.git("rev-parse", "HEAD")},lib`);
  const { reasons } = await review(outer, [claim({ missing: { path: "lib/index.js" } })]);
  expect(reasons).toEqual(["lib is a submodule, which is not read."]);
});

test("a false claim does not take a true one with it", async () => {
  const { outcome, reasons } = await review(repo, [
    claim({ quote: "nope" }),
    claim({ quote: "App" }),
  ]);
  expect(outcome).toMatchObject({ status: "ran", observations: [{ line: 1 }] });
  expect(reasons).toHaveLength(1);
});

test("the rule's Paths and Exclude bound its findings", async () => {
  const findings = [claim({ quote: "App" }), claim({ path: "src/config.js", quote: "export" })];
  for (const rule of [{ paths: ["*.md"] }, { exclude: ["src"] }]) {
    const { found, reasons } = await review(repo, findings, { rule });
    expect(found).toMatchObject([{ path: "README.md" }]);
    expect(reasons).toEqual([expect.stringContaining("outside the rule's Paths")]);
  }
});

describe("one place is one finding", () => {
  test("in any words and any order", async () => {
    const findings = [
      claim({ quote: "Call", message: "One wording." }),
      claim({ quote: "Call loadConfig()", message: "One wording." }),
      claim({ quote: "It retries three" }),
      claim({ quote: "three times" }),
      claim({ missing: { path: "LICENSE" } }),
      claim({ missing: { path: "./LICENSE" } }),
    ];
    const anyOrder = fc.shuffledSubarray(findings, { minLength: findings.length });
    await fc.assert(
      fc.asyncProperty(anyOrder, async (shuffled) => {
        const subjects = (await review(repo, shuffled)).found.map(({ subject }) => subject);
        expect(subjects).toEqual(["missing LICENSE", "Call loadConfig() first.", "three times."]);
      }),
      { numRuns: 10 },
    );
  });

  test("but a long quote does not swallow the findings inside it", async () => {
    const { found } = await review(repo, [
      claim({ quote: README }),
      claim({ quote: "App" }),
      claim({ quote: "three" }),
    ]);
    expect(found.map(({ line }) => line)).toEqual([1, 5]);
  });

  test("when the built-in proved it too", async () => {
    const facts = { message: "It is gone.", remedy: "Fix it." };
    const proved = ran([
      { ...facts, path: "README.md", line: 7, subject: "docs/setup.md" },
      { ...facts, path: ".cursor/rules", subject: "absent" },
    ]);
    const findings = [
      claim({ quote: "See docs" }),
      claim({ missing: { path: "docs/setup.md" } }),
      claim({ missing: { path: ".cursor/rules/" } }),
    ];
    expect((await review(repo, findings, { proved })).outcome).toMatchObject({
      status: "ran",
      observations: [],
    });
    expect((await review(repo, [claim({ quote: "Port 80" })], { proved })).found).toHaveLength(1);
  });
});

test("edits become a fix only for an Auto-fix rule", async () => {
  const edit = { path: "README.md", old: "three", new: "five" };
  const findings = [claim({ quote: "three" }), claim({ quote: "times", edits: [edit] })];
  expect((await review(repo, findings)).found[0].fix).toBeUndefined();
  const { found } = await review(repo, findings, { rule: { autoFix: true } });
  expect(found).toMatchObject([{ fix: [{ kind: "edit", ...edit }] }]);
});

describe("edits", () => {
  const rule = { autoFix: true, exclude: ["src"] };
  const missing = { path: "README.md", text: "LOG_LEVEL" };
  const edit = (old: string, to: string, path = "README.md") => [{ path, old, new: to }];

  test.each([
    [{ quote: "App", edits: edit("export ", "", "./src/config.js") }, /Exclude/],
    [{ missing, edits: edit("App", "Tool") }, /neither add nor remove "LOG_LEVEL"/],
  ])("%j are set aside, and the finding stands", async (fields, why) => {
    const { found, outcome } = await review(repo, [claim(fields)], { rule });
    expect(found.map(({ fix }) => fix)).toEqual([undefined]);
    expect(outcome.notes).toEqual([expect.stringMatching(why)]);
  });

  test.each([
    [{ missing, edits: edit("App", "App LOG_LEVEL") }, "App", "App LOG_LEVEL"],
    [{ quote: "three ", edits: edit("three ", "") }, "three ", ""],
    [{ quote: "80 again", edits: edit("80", "$&1") }, "Port 80 again", "Port $&1 again"],
  ])("%j are a fix", async (fields, old, to) => {
    const { found } = await review(repo, [claim(fields)], { rule });
    expect(found).toMatchObject([{ fix: [{ old, new: to }] }]);
  });

  test("fix the proved finding that they touch, unless it has a fix or they change code", async () => {
    const place = { path: "README.md", line: 3, message: "It is gone.", remedy: "Fix it." };
    const fixed = async (edits: unknown, own?: FixStep[]) => {
      const proved = ran([
        { ...place, subject: "first" },
        { ...place, subject: "loadConfig", fix: own },
      ]);
      const answer = toAnswer({ findings: [claim({ quote: "Call", edits })] }, "a.json");
      const given = await assignment(repo, { rule, proved });
      return (await reviewAnswer(given, answer)).fixes.map(({ subject }) => subject);
    };
    const edits = edit("loadConfig", "loadConfigFile");
    expect(await fixed(edits)).toEqual(["loadConfig"]);
    expect(await fixed(edits, [{ kind: "delete", path: "README.md" }])).toEqual([]);
    expect(await fixed([...edits, ...edit("login", "logon", "deploy.sh")])).toEqual([]);
  });
});

describe("a saved answer", () => {
  const sound = claim({ quote: "App" });
  test.each([
    [
      "words around its fence",
      `Here it is:\n\`\`\`json\n${JSON.stringify({ findings: [sound] })}\n\`\`\`\nDone.`,
    ],
    ["its list in a string", JSON.stringify({ findings: JSON.stringify([sound]) })],
    [
      "blanks for keys it does not use",
      JSON.stringify({ findings: [{ ...sound, missing: { path: "", text: null } }], commit: "" }),
    ],
  ])("may have %s", async (_, text) => {
    const { outcome } = await reviewAnswer(await assignment(repo), parseAnswer(text, "a.json"));
    expect(outcome.observations).toMatchObject([{ line: 1 }]);
  });

  test.each([
    { not_checked: ["The wiki."] },
    { notChecked: "The wiki." },
    { notChecked: [{ path: "", message: "The wiki." }] },
  ])("keeps the gap in %j", (gaps) => {
    const { notChecked } = toAnswer({ findings: [], ...gaps }, "a.json");
    expect(notChecked).toEqual([{ message: "The wiki." }]);
  });

  test("may be fenced, and its gaps may be sentences", async () => {
    const notChecked = [
      "The wiki.",
      { path: "./src/", message: "Unread." },
      { path: "wiki", message: "Absent." },
    ];
    const answer = parseAnswer(
      `\`\`\`json\n${JSON.stringify({ findings: [], notChecked })}\n\`\`\`\n`,
      "a.json",
    );
    expect((await reviewAnswer(await assignment(repo), answer)).outcome.gaps).toEqual([
      { message: "The wiki." },
      { path: "src", message: "Unread." },
      { message: "wiki: Absent." },
    ]);
  });

  test.each([
    ["", /a.json: The answer is empty/],
    ['{\n"findings": [,]}', /a.json:2: This is not valid JSON/],
    ["[]", /a.json: It is not a JSON object/],
    ["{}", /a.json: findings: /],
    ['{"findings": null}', /a.json: findings: /],
    ['{"findings": ["stale"]}', /a.json: findings\[0\]: /],
    [JSON.stringify({ findings: Array(501).fill({}) }), /500/],
  ])("case %# is refused with its place", (text, why) => {
    expect(() => parseAnswer(text, "a.json")).toThrow(why);
  });
});
