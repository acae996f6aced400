import { expect, test } from "vitest";
import { toFinding } from "../../src/domain/finding.js";
import { render } from "../../src/report/render.js";
import { parseSavedReport } from "../../src/report/saved-report.js";
import { crashed, report, result } from "../issues/support.js";

const found = (path, more = {}) => ({
  ...toFinding("docs", "builtin", {
    subject: "s",
    path,
    message: "It is stale.",
    remedy: `Correct ${path}.`,
    ...more,
  }),
  ...more,
});
const many = (n, folder, more = {}) =>
  Array.from({ length: n }, (_, index) => found(`${folder}/${index}.md`, more));
const builtin = (check, findings, more = {}) =>
  result(findings, { rule: check, name: check, runner: { kind: "builtin", check }, ...more });
const placesIn = (text) => [...text.matchAll(/• (\S+)/g)].map(([, place]) => place);
const DOUBT = {
  path: "a.md",
  message: "Links lead nowhere.",
  why: "A build makes them.",
  count: 9,
};

test("the summary comes first, then drift by severity and audience, then advice", () => {
  const text = render(
    report(0, [
      builtin("shell-strict-mode", [found("run.sh")]),
      crashed({ rule: "lint", name: "lint" }),
      builtin("docs", [
        found("docs/a.md"),
        found("README.md"),
        found("AGENTS.md"),
        found("docs/b.md", { severity: "error" }),
      ]),
    ]),
  );
  expect(text.split("\n")[1]).toMatch(/^Summary: 3 checks, 5 findings/);
  expect(placesIn(text)).toEqual(["docs/b.md", "AGENTS.md", "README.md", "docs/a.md", "run.sh"]);
  expect(text.match(/^[✗?!] \S+/gm)).toEqual(["✗ docs", "? lint", "! shell-strict-mode"]);
});

test("findings with one cause stand together, under it", () => {
  const cause = "api/ was removed in 1a2b";
  const findings = [found("a.md", { cause }), found("b.md"), found("c.md", { cause })];
  const text = render(report(0, [builtin("docs", findings)]));
  expect(placesIn(text)).toEqual(["a.md", "c.md", "b.md"]);
  expect(text).toContain(`▸ 2 with one cause: ${cause}\n    • a.md`);
});

test("advice, allowed, baselined and doubtful entries fold, and --all unfolds them", () => {
  const closed = [
    found("old.md", { allowed: true }),
    ...many(2, "b", { allowed: true, baselined: true }),
  ];
  const baseline = { total: 2, recorded: 2, first: 5, since: "2026-10-01" };
  const run = report(0, [
    builtin("stale-todos", many(20, "src")),
    builtin("docs", closed, { doubtful: [DOUBT], baseline }),
  ]);
  const [folded, unfolded] = [render(run), render(run, "text", { all: true })];
  expect(placesIn(folded)).toEqual(["src/0.md", "src/1.md", "src/2.md"]);
  expect(folded).toContain("… and 17 more");
  expect(folded).toContain("0 findings, 1 allowed, 2 baselined, 1 doubtful entry");
  expect(folded).toContain("2 in all, down from 5 on 2026-10-01");
  expect(folded).toContain("Add --all");
  expect(folded).not.toContain(DOUBT.why);
  expect(placesIn(unfolded)).toHaveLength(23);
  expect(unfolded).toContain(DOUBT.why);
  expect(unfolded).not.toContain("--all");
});

test("a count from part of the repository is not called a fall", () => {
  const baseline = { total: 2, recorded: 5, first: 5, since: "2026-10-01" };
  const line = (source) =>
    render(
      report(0, [builtin("docs", [], { baseline, notChecked: [{ source, message: "Unread." }] })]),
    ).match(/Baseline: .*/)[0];
  expect(line("builtin")).toBe("Baseline: 2 in what was checked; 5 in all on 2026-10-01.");
  expect(line("agent")).toBe("Baseline: 2 in all, down from 5 on 2026-10-01.");
});

test("advice that a rule's Severity makes an error is not folded", () => {
  const run = report(0, [builtin("stale-todos", many(6, "src", { severity: "error" }))]);
  expect(placesIn(render(run))).toHaveLength(6);
});

test("a long report is cut to 50 lines, but never at a critical finding", () => {
  const text = render(report(0, [builtin("docs", many(300, "d")), builtin("b", many(40, "e"))]));
  expect(text.trimEnd().split("\n").length).toBeLessThanOrEqual(50);
  const hidden = [...text.matchAll(/… and (\d+) more/g)].map(([, n]) => Number(n));
  expect(hidden[0] + hidden[1] + placesIn(text).length).toBe(340);
  const critical = many(60, "k", { severity: "critical" });
  expect(placesIn(render(report(0, [builtin("secrets", critical)])))).toHaveLength(60);
});

test("a finding with a fix names the command, and shows a short fingerprint", () => {
  const finding = found("a.md", { fix: [] });
  const text = render(report(0, [builtin("docs", [finding, found("b.md")])]));
  expect(finding.fixable).toBeUndefined();
  expect(text).toContain("1 finding is fixable: run `harness-gc fix docs`.");
  expect(text).toContain(`[fixable] ${finding.fingerprint.slice(0, 7)}\n`);
});

test.each(["markdown", "json", "github", "html"] as const)(
  "%s shows the doubtful entries of a saved report",
  (format) => {
    const saved = JSON.stringify(report(0, [builtin("docs", [], { doubtful: [DOUBT] })]));
    expect(render(parseSavedReport(saved, "r.json"), format)).toContain(DOUBT.why);
  },
);
