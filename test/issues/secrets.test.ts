import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { inflateSync } from "node:zlib";
import { expect, test } from "vitest";
import { publicReport } from "../../src/domain/secret-places.js";
import { findMarker } from "../../src/issues/managed-body.js";
import { cli } from "../support/cli.js";
import { closeIssue } from "../support/github/index.js";
import { harnessText } from "../support/harness.js";
import { gitRepo, tempFolder } from "../support/repo.js";
import { finding, report, result, tracker } from "./support.js";

const PLACE = "deploy/vault";
const leak = (name: string, fields = {}) =>
  finding(name, { kind: "secret", path: `${PLACE}/${name}`, severity: "critical", ...fields });

function everythingIn(github) {
  const data = inflateSync(Buffer.from(findMarker(github.dashboard().body).data, "base64"));
  return JSON.stringify(github.state.issues) + data;
}

test.each([false, undefined])(
  "where private is %s, one issue names the rule and no place",
  async (isPrivate) => {
    const { github, run, states } = await tracker();
    github.state.isPrivate = isPrivate;
    if (isPrivate === undefined) {
      github.fault = ({ path }) => (path === "/repos/org/app" ? { status: 404 } : undefined);
    }
    const { results } = await run([leak("a"), leak("b", { severity: "warning" })]);
    expect(results[0].findings[0].path).toContain(PLACE);
    expect(everythingIn(github)).not.toMatch(
      new RegExp(`${PLACE}|${leak("a").fingerprint.slice(0, 7)}`),
    );
    expect(github.findings()).toMatchObject([
      { body: expect.stringContaining("`harness-gc run docs`") },
    ]);

    closeIssue(github.findings()[0], "maintainer", "not_planned");
    await run([leak("c")]);
    expect(states()).toEqual(["open"]);
    await run([leak("c", { allowed: true, allowance: { reason: `${PLACE} is revoked` } })]);
    expect(states()).toEqual(["closed"]);
    expect(everythingIn(github)).not.toContain(PLACE);
  },
);

test("issues that already give a place are rewritten, open or closed", async () => {
  const { github, run, states } = await tracker();
  const waiting = leak("c", { severity: "warning" });
  await run([leak("a"), leak("b"), waiting], {}, { maxOpen: 0 });
  await run([leak("a"), waiting], {}, { maxOpen: 0 });
  expect(everythingIn(github)).toContain(`${PLACE}/c`);

  github.state.isPrivate = false;
  const { notes } = await run(result([], { rule: "other", name: "Other" }), { rules: [] });
  expect(notes.join()).toContain("edit history");
  expect(everythingIn(github)).not.toContain(PLACE);
  expect(states()).toEqual(["open", "closed"]);
  expect((await run([leak("a")])).notes).toEqual([]);
  expect(states()).toEqual(["closed", "closed", "open"]);
});

test("a report without its places closes no issue of a private repository", async () => {
  const { run, send, states } = await tracker();
  await run([leak("a")]);
  await send(publicReport(report(1, [result([leak("a")])])));
  await run([leak("a")], { startedAt: "2026-03-01T00:00:00Z" });
  expect(states()).toEqual(["open", "open"]);
});

test.each([
  [{ repository: { private: false } }, false],
  [{}, false],
  [{ repository: { private: true } }, true],
])("a workflow with the event %j shows places: %s", async (event, isShown) => {
  const token = `ghp_${"wWPw5k4aXcaT4fNP0UcnZwJUVFk6LO0pINUx"}`;
  const rules = {
    "Git secrets": { Tool: "builtin:git-secrets" },
    Leaks: { Tool: "`grep -rnH ghp_ deploy | cut -d: -f1,2 | grep .`" },
    "Leaks again": { Tool: "`ls deploy/* >&2; ls -d deploy/*/* >&2; kill -9 $$`" },
    Spelling: {
      Tool: "`! grep -rq teh deploy`",
      "Auto-fix": "true",
      Fix: "`sed -i s/teh/the/ deploy/*/*`",
    },
    Scorecard: { Tool: "builtin:scorecard" },
  };
  const repo = gitRepo({
    "HARNESS.md": harnessText(rules),
    [`${PLACE}/a.txt`]: `// teh\nuse("${token}");\n`,
  });
  const at = (
    (folder) => (name: string) =>
      join(folder, name)
  )(tempFolder());
  writeFileSync(at("event"), JSON.stringify(event));
  const env = {
    GITHUB_ACTIONS: "true",
    GITHUB_EVENT_PATH: at("event"),
    GITHUB_STEP_SUMMARY: at("summary"),
  };
  // The steps of the released gc.yml.
  const saving = ["--format", "json", "--output", at("report"), "--patch", at("patch")];
  const ran = await cli(repo, ["run", "--trust-commands", ...saving], { env });
  const annotated = await cli(repo, ["report", at("report"), "--format", "github"], { env });
  const scored = await cli(repo, ["score", "--only", "security", "--format", "json"], { env });

  expect(ran.stdout + ran.stderr).not.toContain(PLACE);
  const files = ["report", "patch", "summary"].map((name) => readFileSync(at(name), "utf8"));
  const shown = [...files, annotated.stdout, scored.stdout].map((text) => text.includes(PLACE));
  expect(shown).toEqual(shown.map(() => isShown));
  expect(annotated.stdout).toMatch(/^::error .*title=Git secrets::/m);
});
