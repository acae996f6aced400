import { expect, test } from "vitest";
import { BUILTINS } from "../../src/checks/registry.js";
import { parseHarness } from "../../src/harness/parse.js";
import { openRepo } from "../../src/repo/repo.js";
import { bind } from "../../src/runners/bind.js";
import { stockIds, stockRule } from "../../src/runners/catalog.js";
import { harnessText } from "../support/harness.js";
import { gitRepo } from "../support/repo.js";

const repo = await openRepo(gitRepo({ "ci/lint": "#!/bin/sh\n", "docs/a.md": "" }).root);
const bound = (fields, name = "Sample") =>
  bind(parseHarness(harnessText({ [name]: fields })).rules[0]!, repo);

test.each([
  "file date check",
  "compare the marker with plugin.json",
  "govulncheck + Dependabot",
  "none yet",
  "n/a",
  "`.github/dependabot.yml`",
  "`docs/` review",
  "npx libyear (or ecosystem equivalent)",
  "make sure that the docs are fresh",
  "go through the backlog",
  "Review logs; tell someone",
  "CI/CD pipeline",
  "Node.js audit",
  "manual review; ask the team",
  "file age > 30 days",
  "compare docs -> code",
  "git log analysis",
  "npm audit + Dependabot",
  "npm audit and Dependabot",
  "npm run lint — fails on warnings",
  "make it pass.",
  "/harness-health --deep",
  "`/harness-audit`",
  undefined,
])("Tool %j never reaches a shell", (Tool) => {
  expect(bound({ Tool }).runner).toEqual({ kind: "none" });
});

test.each([
  ["archive-old-notes"],
  ["npm test"],
  ["make"],
  ["grep -rn the docs"],
  ["npm run analysis"],
  ["go vet ./..."],
  ["find . -exec bash -n {} +"],
  ["grep -r 'this and that' . > /dev/null"],
  ["./gradlew check"],
  ["ci/lint all"],
  ["scripts/gone.sh docs"],
  ["find . -name '*.go' ! -name '*_gen.go'"],
  ["grep -q 'a\\.b' __init__.py"],
  ["test -f a || echo the file is missing"],
  ["`make check`; fix with `make fix`", "make check"],
  ["`scripts/check.py`", "scripts/check.py"],
  ["`true`", "true"],
])("Tool %j is a command", (Tool, command = Tool) => {
  expect(bound({ Tool }).runner).toEqual({ kind: "command", command });
});

const GITLEAKS = "gitleaks --version && gitleaks detect --source . --no-banner --exit-code 1";

test.each([
  [
    "Anything",
    { Tool: "`builtin:shell-syntax`", Enforcement: "attested" },
    { kind: "builtin", check: "shell-syntax" },
  ],
  ["Anything", { Tool: "`true`", Enforcement: "attested" }, { kind: "attestation" }],
  ["Anything", { Tool: "`true`", Enforcement: "agent" }, { kind: "agent" }],
  ["Anything", { Tool: "harness-gc agent (using git log)" }, { kind: "agent" }],
  ["Anything", { Tool: "governance-auditor agent" }, { kind: "agent" }],
  [
    "GC1: Documentation freshness",
    { Enforcement: "agent" },
    { kind: "agent", check: "documentation-freshness" },
  ],
  [
    "Snapshot staleness",
    { Tool: "file date check" },
    { kind: "builtin", check: "snapshot-staleness" },
  ],
  [
    "Snapshot staleness",
    { Tool: "make snapshots" },
    { kind: "command", command: "make snapshots" },
  ],
  [
    "Secret scanner operational",
    { Tool: GITLEAKS },
    { kind: "builtin", check: "secret-scanner-operational" },
  ],
  [
    "Redirect sunset",
    { Tool: "`scripts/check-redirect-sunsets.sh docs`" },
    { kind: "builtin", check: "redirect-sunset" },
  ],
])("%s with %j", (name, fields, runner) => {
  expect(bound(fields, name).runner).toEqual(runner);
});

test("a misspelt built-in is a problem with a hint", () => {
  expect(bound({ Tool: "builtin:shell-sintax" }).rule.problems).toMatchObject([
    { hint: expect.stringContaining("builtin:shell-syntax?") },
  ]);
});

test("every stock rule reads, is named as its file and can run; every built-in has one", async () => {
  for (const id of stockIds()) {
    const { rule, runner } = bind((await stockRule(id)).rule, repo);
    expect([rule.id, rule.problems]).toEqual([id, []]);
    expect(runner.kind, id).not.toBe("none");
  }
  expect(stockIds()).toEqual(expect.arrayContaining([...BUILTINS.keys()]));
});
