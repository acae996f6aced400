import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { InputError } from "../../src/domain/errors.js";
import { readableText } from "../../src/domain/text.js";
import { parseHarness } from "../../src/harness/parse.js";
import { harnessText } from "../support/harness.js";

const inSection = (body: string) => parseHarness(`# App\n\n## Garbage Collection\n\n${body}`);
const ruleWith = (fields) => parseHarness(harnessText({ Sample: fields })).rules[0];
const names = (body: string) => inSection(body).rules.map((rule) => rule.name);
const block = (name: string) =>
  `### ${name}\n\n- **Frequency**: weekly\n- **Enforcement**: agent\n`;

const CLEAN = `# App

## Garbage Collection

### Old flags

- **What it checks**: Whether a flag outlives
  its launch
- **Frequency**: monthly
- **Enforcement**: deterministic
- **Tool**: \`make flags\`
- **Auto-fix**: true (remove it)
`;
const READ = {
  id: "old-flags",
  name: "Old flags",
  line: 5,
  whatItChecks: "Whether a flag outlives its launch",
  frequency: "monthly",
  enforcement: "deterministic",
  toolCode: { form: "span", text: "make flags" },
  autoFix: true,
  problems: [],
};

describe("files as people save them", () => {
  const utf16 = Buffer.from(`\ufeff${CLEAN}`, "utf16le");
  test.each([
    ["clean", CLEAN],
    ["CRLF", CLEAN.replaceAll("\n", "\r\n")],
    ["a byte-order mark", `\ufeff${CLEAN}`],
    ["UTF-16LE", utf16],
    ["UTF-16BE", Buffer.from(utf16).swap16()],
    ["UTF-16 with no mark", utf16.subarray(2)],
    [
      "upper case",
      CLEAN.replace(/\*\*.*?\*\*|monthly|true|Garbage Collection/g, (s) => s.toUpperCase()),
    ],
    ["the colon inside the bold", CLEAN.replaceAll("**:", ":**")],
    ["no bold", CLEAN.replaceAll("**", "")],
    ["no bullets", CLEAN.replaceAll("- **", "**")],
    ["neither", CLEAN.replaceAll("- **", "").replaceAll("**", "")],
    ["star bullets", CLEAN.replaceAll("- **", "* **")],
    ["numbered fields", CLEAN.replaceAll("- **", "1. **")],
    ["trailing spaces", CLEAN.replaceAll("\n", "  \n")],
    ["no-break spaces", CLEAN.replaceAll("- **", "-\u00a0**").replaceAll(": ", ":\u00a0")],
    ["a trailing comment", CLEAN.replace("monthly", "monthly <!-- for now -->")],
    ["a decorated heading", CLEAN.replace("## Garbage Collection", "## 3. 🗑 GC Rules ##")],
    ["<br> line ends", CLEAN.replace(/^- (\*\*[FET].*)/gm, "$1<br>").replace("- **A", "**A")],
    ["backslash line ends", CLEAN.replace(/^- (\*\*[FET].*)/gm, "$1\\").replace("- **A", "**A")],
    ["fields on one line", CLEAN.replace(/\n- (?=\*\*[ETA])/g, " | ")],
    ["a bold command", CLEAN.replace("`make flags`", "**`make flags`**")],
    ["a value below its label", CLEAN.replace("`make flags`", "\n\n      `make flags`\n")],
    ["a closing tag", CLEAN.replace(" (remove it)", "\n</details>")],
    ["a bold name", CLEAN.replace("Old flags", "**Old flags**")],
    [
      "an underlined heading",
      CLEAN.replace("## Garbage Collection\n", "Garbage Collection Rules\n---"),
    ],
  ])("%s", (_, file) => {
    const { rules, problems } = parseHarness(readableText(Buffer.from(file)));

    expect(rules).toMatchObject([READ]);
    expect(problems).toEqual([]);
  });

  test("names in any script have ids", () => {
    const rules = inSection(
      ["文档新鲜度", "GC2: Größe", "The team’s “docs”"].map(block).join("\n"),
    ).rules;

    expect(rules.map((rule) => rule.id)).toEqual(["文档新鲜度", "größe", "the-teams-docs"]);
  });
});

describe("fields", () => {
  test.each([
    ["find . -name '*.go' ! -name '*_gen.go'", "find . -name '*.go' ! -name '*_gen.go'"],
    ["grep -q 'a\\.b' __init__.py", "grep -q 'a\\.b' __init__.py"],
    ["grep -r x src\n  | sort\n  > out.txt", "grep -r x src | sort > out.txt"],
    ["make check \\\n  --keep-going", "make check --keep-going"],
    ["grep '<!-- x -->' a.md &amp; b", "grep '<!-- x -->' a.md &amp; b"],
  ])("bare Tool %j keeps every character", (Tool, tool) => {
    expect(ruleWith({ Tool })).toMatchObject({ tool, problems: [] });
  });

  test.each([
    ["`make check`; fix with `make fix`", "make check"],
    ["`` echo `date` ``", "echo `date`"],
    ["`make\n  check`", "make check"],
    ["\n  ```sh\n  # all of it\n  make a\n\n  make b\n  ```", "# all of it\nmake a\n\nmake b"],
    ["\n\n```\nmake a\n```\n", "make a"],
  ])("Tool %j is code", (Tool, text) => {
    expect(ruleWith({ Tool, Timeout: "2s" })).toMatchObject({
      toolCode: { text },
      timeoutMs: 2000,
    });
  });

  test.each([
    ["true (move to archive)", true],
    ["false (a person decides)", false],
    ["No", false],
    [undefined, false],
  ])("Auto-fix %j", (value, autoFix) => {
    expect(ruleWith({ "Auto-fix": value })).toMatchObject({ autoFix, problems: [] });
  });

  test("optional and unknown fields", () => {
    const rule = ruleWith({
      Threshold: "90 days (for now)",
      Paths: "src/**/*.{ts,js}, docs",
      Exclude: "\n  - `a, b/**`\n  - vendor",
      Timeout: "1m30s",
      "Findings when": "`output`",
      Fix: "`make fix`",
      Env: "GH_TOKEN, MODE=strict, WHO='a b'",
      Labels: "tech debt, docs",
      Enabled: "no",
      Owner: "platform",
    });

    expect(rule).toMatchObject({
      threshold: "90 days (for now)",
      paths: ["src/**/*.{ts,js}", "docs"],
      exclude: ["a, b/**", "vendor"],
      timeoutMs: 90_000,
      findingsWhen: "output",
      fix: "make fix",
      env: ["GH_TOKEN", "MODE=strict", "WHO=a b"],
      labels: ["tech debt", "docs"],
      enabled: false,
      otherFields: { Owner: "platform" },
    });
  });
});

describe("layouts", () => {
  test("rules in comments and fenced examples are inactive", () => {
    const marker = "- **What it checks**: a `<!-- marker -->` in a page\n";
    const body = `${block("One")}\n<!--\n${block("Off")}${marker}${block("Off too")}-->\n\n\`\`\`\n${block("Example")}\`\`\`\n${block("Two")}${marker}`;

    expect(names(body)).toEqual(["One", "Two"]);
    expect(inSection(body).rules[1]?.whatItChecks).toBe("a `<!-- marker -->` in a page");
    expect(inSection(body).problems).toEqual([]);
  });

  test("a comment may open after text, but an unclosed marker hides nothing", () => {
    const opened = `${block("One")}- **Tool**: make <!--\n`;

    expect(inSection(`${opened}${block("Off")}-->\n${block("Two")}`)).toMatchObject({
      rules: [{ name: "One", tool: "make" }, { name: "Two" }],
      problems: [{ line: 9, message: expect.stringMatching(/hides a heading/) }],
    });
    expect(names(`${opened}${block("On")}<!-- note -->\n`)).toEqual(["One", "On"]);
  });

  test("long prose and trailing blank lines count against no limit", () => {
    const body = `${block("One")}\n${"some words\n".repeat(6000)}${"\n".repeat(100_000)}`;

    expect(names(body)).toEqual(["One"]);
  });

  test("a paragraph describes a rule, and a rule line does not end the section", () => {
    const { rules } = inSection(
      `### GC1: Drift\n\nCode follows the guide.\n\n- **Cadence**: Weekly\n---\n\n${block("Next")}`,
    );

    expect(rules).toMatchObject([
      { id: "drift", whatItChecks: "Code follows the guide.", enforcement: "agent" },
      { id: "next" },
    ]);
  });

  test("table rows", () => {
    const table =
      "| Rule | Cadence | Action | Tool |\n|-|-|-|-|\n| GC1: Types | Weekly | Compare `a_b` | |\n| Logs | daily | Count | `a \\| b` |\n| Bad | daily | x | `a | b` |";

    expect(inSection(table).rules).toMatchObject([
      { id: "types", line: 7, whatItChecks: "Compare `a_b`", enforcement: "agent" },
      { frequency: "daily", toolCode: { text: "a | b" }, enforcement: "deterministic" },
      { problems: [{ hint: "Write a pipe inside a cell as \\|." }, {}] },
    ]);
  });

  test("headings that group or comment are no rules", () => {
    expect(
      names(`### Weekly\n\n#${block("Inner")}\n##### Why\n\nBecause.\n\n### Notes\n\nHello.\n`),
    ).toEqual(["Inner"]);
  });

  test("the rest of the file", () => {
    const before = `<!-- template-version: 0.5.0 -->\n## Context\n\n### Conventions\n\n- **Naming**: short\n  words\n\n## Constraints\n\n### No secrets\n\n- **Rule**: None\n- **Enforcement**: Deterministic\n\n## Observability\n\n- Snapshot cadence: Weekly\n\n`;

    expect(parseHarness(harnessText({}, before))).toMatchObject({
      context: expect.stringContaining("Naming"),
      conventions: [{ name: "Naming", text: "short words", line: 8 }],
      constraints: [{ name: "No secrets", rule: "None", enforcement: "deterministic" }],
      snapshotCadence: { value: "weekly", line: 20 },
      templateVersion: { value: "0.5.0", line: 3 },
    });
  });
});

describe("problems", () => {
  test.each([
    [{ Frequency: "wekly" }, /Did you mean weekly\?/],
    [{ Enforcement: "determinstic" }, /Did you mean deterministic\?/],
    [{ "Auto-fix": "maybe" }, /true, false/],
    [{ "Auto-fix": "true | false" }, /Choose true or false/],
    [{ Tool: `ls ${"a ".repeat(5000)}` }, /limit is 10000/],
    [{ Paths: "a,".repeat(201) }, /at most 200/],
    [{ Timeout: "30" }, /2s or 10m/],
    [{ Timeout: "2 months" }, /2s or 10m/],
    [{ Tool: "`make" }, /Close the backticks/],
  ])("%j makes one rule unreadable", (fields, hint) => {
    const { rules } = parseHarness(harnessText({ Bad: fields, Good: {} }));

    expect(rules.map((rule) => rule.problems)).toMatchObject([
      [{ hint: expect.stringMatching(hint) }],
      [],
    ]);
  });

  test.each([
    [block("Same") + block("GC2: same"), 9, /duplicate of the name on line 5/],
    ["### Empty\n\nSome words.\n", 5, /none of the five fields/],
    [`${block("A")}- **Frequency**: daily\n`, 9, /second Frequency/],
    [`${block("A")}- **Timout**: 2s\n`, 9, /"Timout"/],
    [`${block("A")}\n<!--\n${block("B")}`, 10, /never closed/],
    ["## Stray\n\n- **What it checks**: x\n- **Frequency**: daily\n", 5, /outside the Garbage/],
  ])("%j is reported at its line", (body, line, message) => {
    expect(inSection(body).problems).toMatchObject([
      { line, message: expect.stringMatching(message) },
    ]);
  });

  test.each([
    ["x".repeat(1024 * 1024), /1 MiB/],
    [Array.from({ length: 501 }, (_, n) => block(`Rule ${n}`)).join(""), /more than 500 rules/],
    [`${">".repeat(5000)} deep`, /nested more than 20/],
    [
      Array.from({ length: 30 }, (_, n) => `${"  ".repeat(n)}- x`).join("\n"),
      /nested more than 20/,
    ],
    ["- x\n".repeat(6000), /limit is 5000/],
    [`${"|a".repeat(99)}\n${"|-".repeat(99)}\n${"a\n".repeat(99)}`, /limit is 5000/],
    [`### A\n${`a\n${"\n".repeat(4500)}b\n#### B\n`.repeat(5)}`, /more than 20000 list items/],
    ["# a\n".repeat(20_001), /more than 20000 headings/],
  ])("limit %#", (body, message) => {
    expect(() => inSection(body)).toThrow(message);
  });
});

describe("properties", () => {
  const word = fc.string({
    unit: fc.constantFrom(..."abc*_\\`'\"$()[]<>|&;#!~-=.é"),
    minLength: 1,
  });
  const command = fc
    .array(word, { minLength: 1, maxLength: 6 })
    .map((words) => `run ${words.join(" ")}`);

  test("any command survives bare, in a span and in a block", () => {
    fc.assert(
      fc.property(command, (text) => {
        const ticks = "`".repeat(20);
        expect(ruleWith({ Tool: text })?.tool).toBe(text);
        expect(ruleWith({ Tool: `${ticks} ${text} ${ticks}` })?.toolCode?.text).toBe(text);
        expect(ruleWith({ Tool: `\n  ~~~\n  ${text}\n   ${text}\n  ~~~` })?.toolCode?.text).toBe(
          `${text}\n ${text}`,
        );
      }),
    );
  });

  test("no input crashes it, and ids are unique", () => {
    const pieces = [
      ...CLEAN.split(/(?<=\n)/),
      "<!--",
      "-->",
      "```\n",
      "|a|Rule|Tool|\n|-|-|-|\n",
      "|",
      "\n",
      "  ",
      "#",
      "\r",
      "\0",
    ];
    const soup = fc.array(fc.oneof(fc.constantFrom(...pieces), fc.string({ unit: "binary" })), {
      maxLength: 40,
      size: "max",
    });
    fc.assert(
      fc.property(soup, (parts) => {
        try {
          const ids = inSection(parts.join("")).rules.map((rule) => rule.id);
          expect(new Set(ids).size).toBe(ids.length);
        } catch (error) {
          if (!(error instanceof InputError)) throw error;
        }
      }),
      { numRuns: 300 },
    );
  });
});
