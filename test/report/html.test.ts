import fc from "fast-check";
import { expect, test } from "vitest";
import { markup } from "../../src/report/html/markup.js";
import { runPage } from "../../src/report/html/run-page.js";
import { crashed, finding, report, result } from "../issues/support.js";
import { cli } from "../support/cli.js";
import { gitRepo } from "../support/repo.js";
import { HOSTILE, sampleReport, textOf } from "./sample-report.js";

test("whatever fills a hole stays text, on a page and in a CI log", () => {
  const nasty = fc.constantFrom("<", ">", '"', "'", "&", ":", "##[", "\n", "\x1b", "\u202e", "a");
  fc.assert(
    fc.property(fc.string({ unit: nasty }), (text) => {
      const inside = String(markup`${[text]}`).replace(/&#\d+;/g, "_");
      expect(inside).not.toMatch(/[<>"'&\u202e]|::|##\[/);
      expect(inside).not.toContain("\x1b");
    }),
  );
  expect(String(markup`<p>${[markup`<br>`, 0, false, null, undefined]}</p>`)).toBe("<p><br>0</p>");
});

test("the page tells what is wrong, what did not run and what was not checked", () => {
  const html = runPage(sampleReport());
  expect(html).not.toContain("<img");
  for (const words of [
    "3 open findings from the 4 rules that ran. 1 rule could not run. 1 rule left something unchecked.",
    "unknown (crashed, broken) It fell over. Remedy: Fix lint.sh",
    "partly not checked No model judged it.",
    `▸ 3 See old.js ${HOSTILE}`,
  ]) {
    expect(textOf(html)).toContain(words);
  }
});

test.each([
  ["good", [result([])]],
  ["good", [result([finding("a", { allowed: true })])]],
  ["part", [result([], { notChecked: [{ source: "agent", message: "Not judged." }] })]],
  ["doubt", [result([]), crashed({ rule: "other" })]],
  ["doubt", [result([], { status: "skipped", reason: "not-due" })]],
  ["doubt", []],
  ["part", [result([]), result([], { status: "skipped", reason: "needs-agent" })]],
  ["part", [result([]), result([], { status: "skipped", reason: "offline" })]],
  ["good", [result([]), result([], { status: "skipped", reason: "not-due" })]],
  ["bad", [result([finding("a")])]],
])("the verdict is %s (%#)", (tone, results) => {
  expect(runPage(report(0, results))).toContain(`class="banner ${tone}"`);
});

test("run and score take --format html", async () => {
  const repo = gitRepo({ "run.sh": "#!/usr/bin/env bash\nmake\nmake install\n" });
  const pageOf = async (...args: string[]) =>
    textOf((await cli(repo, [...args, "--format", "html"])).stdout);
  expect(await pageOf("run", "shell-strict-mode")).toContain("▸ 1 #!/usr/bin/env bash");
  const scored = await pageOf("score", "--only", "apis,agents-md");
  expect(scored).toContain("Documented APIs – does not apply");
  expect(scored).toContain("Agent readiness: 0 out of 100, Poor");
});
