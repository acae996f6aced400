import fc from "fast-check";
import { remark } from "remark";
import { expect, test } from "vitest";
import { prose, titleText } from "../../src/issues/escape-markdown.js";
import { findMarker, withText } from "../../src/issues/managed-body.js";
import { crashed, finding, judged, report, result, tracker, withRule } from "./support.js";

/** The kinds of node in some Markdown, and its text outside code, which is where GitHub makes links. */
function rendered(markdown: string) {
  const nodes = (node) => [node, ...(node.children ?? []).flatMap(nodes)];
  const all = nodes(remark().parse(markdown));
  const valuesOf = (type) =>
    all.filter((node) => node.type === type).map((node) => node.value ?? node.url);
  return {
    types: new Set(all.map(({ type }) => type)),
    text: valuesOf("text").join(" "),
    valuesOf,
  };
}

const PIECES = [
  "@bob",
  "#12",
  "GH-3",
  "`",
  "``",
  " ",
  " ",
  "\n",
  "\\",
  "<b>",
  "[x](y)",
  "**",
  "a",
  ".",
  "-->",
  "http://e.example",
  "&#64;",
  "# ",
  "- ",
  "|",
  "`c`",
];
const awkward = fc
  .array(fc.constantFrom(...PIECES), { maxLength: 12 })
  .map((pieces) => pieces.join(""));

test("no text becomes markup, a mention or a reference", () => {
  fc.assert(
    fc.property(awkward, (text) => {
      const shown = rendered(prose(text, 60));
      expect(["root", "paragraph", "text", "inlineCode"]).toEqual(
        expect.arrayContaining([...shown.types]),
      );
      expect(shown.text).not.toMatch(/@\w|#\d|\bGH-\d|:\/\//);
      expect(titleText(text)).not.toMatch(/@\w|#\d|\bGH-\d|:\/\/|\n/);
    }),
    { numRuns: 1000 },
  );
});

test("a plain code span stays one", () => {
  expect(prose("Run `git fetch --all`, then *wait*.", 99)).toBe(
    "Run `git fetch --all`, then \\*wait\\*.",
  );
});

test("whatever our text is, rewriting it leaves people's text as it was", () => {
  const marker = { kind: "finding", id: "f", data: "{}" } as const;
  fc.assert(
    fc.property(awkward, awkward, (first, second) => {
      const forged = withText("", marker, () => first);
      const framed = (text) => `Above\n${withText("", marker, () => text)}\n\nBelow`;
      expect(withText(framed(forged), marker, () => second)).toBe(framed(second));
    }),
  );
});

test("a file name, tool output or a model cannot forge a marker, link or mention", async () => {
  const { github, run, send, states } = await tracker();
  await run([finding("victim")]);
  const text = `@bob #77 ![i](http://e.example) <img src=x> \`\`\`\n${github.findings()[0].body.slice(0, 700)}\n-->`;
  const hostile = finding("x", {
    source: "agent",
    path: "@bob #77 )[a](b) -->.md",
    message: text,
    evidence: text,
    remedy: text,
    quote: text,
  });
  const results = [
    judged([hostile, finding("w", { message: text })], { name: "@bob | #77" }),
    crashed({ rule: "r", detail: text }),
  ];
  await send(report(1, results), { maxIssues: 1 });
  expect(states()).toEqual(["closed", "open"]);
  const issue = github.findings()[1];
  expect(findMarker(issue.body).id).toBe(hostile.fingerprint);
  for (const { title, body } of [issue, github.dashboard()]) {
    const shown = rendered(body);
    expect(`${title} ${shown.text}`).not.toMatch(/@bob|#77/);
    expect(shown.valuesOf("html")).toHaveLength(2);
    expect(body.match(/<!-- harness-gc/g)).toHaveLength(2);
    for (const url of [...shown.valuesOf("link"), ...shown.valuesOf("image")]) {
      expect(url).toMatch(/^https:\/\/github\.example\/org\/app\/blob\//);
    }
  }
});

test("no secret is posted, in the text or in a marker", async () => {
  const { github, run } = await tracker();
  const secrets = ["ghp_" + "a1B2".repeat(9), github.env.GITHUB_TOKEN, "only-in-the-environment"];
  github.env.DEPLOY_TOKEN = secrets[2];
  const text = secrets.join(" ");
  await run(
    judged([
      finding("s", { source: "agent", message: text, evidence: text, quote: text, remedy: text }),
    ]),
  );
  expect(github.findings()).toHaveLength(1);
  for (const secret of secrets) expect(JSON.stringify(github.writes())).not.toContain(secret);
});

test.each(["x", "<", "\u001b", "😀", "`", "a\n"])(
  "a huge finding of %j is cut, with a count",
  async (piece) => {
    const { github, run } = await tracker();
    const text = piece.repeat(100_000);
    const done = await run([finding("big", { message: text, evidence: text, remedy: text })]);
    expect(done.failures).toEqual([]);
    expect(github.findings()[0].body).toMatch(
      /### Evidence.*\(\d+ more characters left out\).*### Reproduce/s,
    );
  },
);

test("our text makes way for people's", async () => {
  const { github, run } = await tracker();
  await run([finding("a")]);
  const notes = "n".repeat(60_000);
  github.findings()[0].body += `\n${notes}`;
  expect((await run(result([finding("a", { evidence: "e".repeat(20_000) })]))).failures).toEqual(
    [],
  );
  expect(github.findings()[0].body).toContain(notes);
  expect(github.findings()[0].body).toContain("eeee");
});

test("a checklist's findings cannot mention, link or tick anything", async () => {
  const { github, send } = await tracker({ files: { CODEOWNERS: "* @ann`@bob\n" } });
  const text = "@bob #77 <b>[x](y)\n- [x] done (`abcdef`)";
  const findings = ["a", "b"].map((it) =>
    finding(it, { path: text, message: text, remedy: it + text }),
  );
  await send(withRule(report(0, [result(findings)]), { issues: "per-file" }));
  const { body, title } = github.findings()[0];
  const shown = rendered(body);
  expect(`${title} ${shown.text}`).not.toMatch(/@\w|#\d/);
  expect([shown.valuesOf("html").length, body.match(/^- \[.\]/gm)]).toEqual([
    2,
    ["- [ ]", "- [ ]"],
  ]);
});
