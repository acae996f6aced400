import { expect, test } from "vitest";
import { check } from "../../../src/checks/secret-scanner-operational.js";
import { parseHarness } from "../../../src/harness/parse.js";
import { runCheck } from "../../support/check.js";
import { runJson } from "../../support/cli.js";
import { harnessText } from "../../support/harness.js";
import { places } from "../../support/outcome.js";
import { gitRepo, pathWith, tempFolder } from "../../support/repo.js";

const SECRET = "hunter" + "2hunter2";
const GITLEAKS = `[ "$1" = version ] && { echo 8.21.0; exit; }
command=$1
while [ $# -gt 0 ]; do
  case $1 in --report-path) report=$2 ;; --exit-code) code=$2 ;; esac
  shift
done`;
const constraint = (enforcement: string) =>
  `## Constraints\n\n### No secrets in source\n\n- **Rule**: None\n- **Enforcement**: ${enforcement}\n`;

function scan(body: string | undefined, text = constraint("deterministic"), repo = gitRepo()) {
  const PATH = body === undefined ? tempFolder() : pathWith({ gitleaks: `${GITLEAKS}\n${body}` });
  return runCheck(check, repo, { env: { PATH }, harness: parseHarness(text, "HARNESS.md") });
}

test.each([
  ["all is well", "exit 0", constraint("deterministic"), []],
  [
    "`detect` is gone",
    '[ $command = git ] || { echo "unknown command" >&2; exit 1; }',
    constraint("deterministic"),
    [],
  ],
  ["gitleaks is missing", undefined, constraint("deterministic"), ["gitleaks-missing"]],
  [
    "the constraint has decayed",
    "exit 0",
    constraint("unverified"),
    ["constraint-decayed No secrets in source"],
  ],
  ["the constraint is gone", "exit 0", "# Harness\n", ["constraint-missing"]],
])("%s", async (_, body, text, subjects) => {
  const { status, observations } = await scan(body, text);
  expect([status, observations.map(({ subject }) => subject)]).toEqual(["ran", subjects]);
});

test("a leak is located and its value withheld", async () => {
  const leak = { File: "a.env", StartLine: 3, RuleID: "generic", Secret: SECRET, Match: SECRET };
  const outcome = await scan(`echo '${JSON.stringify([leak])}' | tee "$report"; exit $code`);
  expect(outcome.observations).toMatchObject([
    { path: "a.env", line: 3, kind: "secret", severity: "critical" },
  ]);
  expect(JSON.stringify(outcome)).not.toContain(SECRET);
});

test.each([`echo "panic: ${SECRET}" >&2; exit 1`, 'echo "ERR [git] fatal" >&2', "kill -9 $$"])(
  "a crash is neither a leak nor clean: %#",
  async (body) => {
    const outcome = await scan(body);
    expect(outcome).toMatchObject({ status: "unknown", reason: "crashed", observations: [] });
    expect(JSON.stringify(outcome)).not.toContain(SECRET);
  },
);

test("a shallow clone says that history was not scanned", async () => {
  const outcome = await scan("exit 0", undefined, gitRepo().commit().clone({ shallow: true }));
  expect(places(outcome)).toEqual([]);
  expect(outcome.gaps?.[0]?.message).toContain("shallow clone");
});

test("the report shows none of the source around a leak", async () => {
  const rules = { "Secret scanner operational": { Tool: "builtin:secret-scanner-operational" } };
  const repo = gitRepo({
    "HARNESS.md": harnessText(rules, constraint("deterministic")),
    "a.txt": SECRET,
  });
  const gitleaks = `${GITLEAKS}\necho '[{"File":"a.txt","StartLine":1}]' >"$report"; exit $code`;
  const report = await runJson(repo, [], { env: { PATH: pathWith({ gitleaks }) } });
  expect(report.results[0]?.findings).toMatchObject([{ path: "a.txt", line: 1 }]);
  expect(JSON.stringify(report)).not.toContain(SECRET);
});

test.each(["exit 1", 'echo "WRN partial scan completed" >&2; exit $code', "kill -9 $$"])(
  "a scan that ends early keeps its leaks, and says that it is not whole: %s",
  async (end) => {
    const outcome = await scan(`echo '[{"File":"a.env"}]' >"$report"; ${end}`);
    expect(outcome).toMatchObject({
      observations: [{ path: "a.env" }],
      gaps: [{ message: expect.stringContaining("There may be more secrets") }],
    });
  },
);
