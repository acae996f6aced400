import { execFileSync } from "node:child_process";
import { expect } from "vitest";
import { check } from "../../../src/checks/documentation-freshness/check.js";
import { planChanges } from "../../../src/fixes/plan.js";
import { Repo } from "../../../src/repo/repo.js";
import { runCheck } from "../../support/check.js";
import { type Files, gitRepo, type TestRepo } from "../../support/repo.js";

export function run(repo: TestRepo, overrides?: Parameters<typeof runCheck>[2]) {
  return runCheck(check, repo, overrides);
}

/** Each finding as `path:line quote`. */
export async function found(repo: TestRepo, overrides?: Parameters<typeof runCheck>[2]) {
  const { observations } = await run(repo, overrides);
  return observations.map(({ path, line, quote }) => `${path}:${line} ${quote}`);
}

/** A repository that had `gone` beside `kept`, and then deleted it. */
export function afterDeleting(gone: string[], kept: Files) {
  return gitRepo({
    ...Object.fromEntries(gone.map((path) => [path, `The contents of ${path}\n`])),
    ...kept,
  }).commit(Object.fromEntries(gone.map((path) => [path, null])));
}

/** Gives it an address on GitHub. */
export function hosted(repo: TestRepo, name = "kiln") {
  repo.git("remote", "add", "origin", `https://github.com/acme/${name}.git`);
  return repo;
}

export function head(repo: TestRepo) {
  return repo.git("rev-parse", "--short=9", "HEAD");
}

/** Adds empty commits. */
export function age(repo: TestRepo, commits: number) {
  const commit =
    "commit refs/heads/main\ncommitter T <t@example.invalid> 1800000000 +0000\ndata 0\n";
  const input = `${commit}from ${repo.git("rev-parse", "HEAD")}\n${commit.repeat(commits - 1)}`;
  execFileSync("git", ["fast-import", "--quiet"], { cwd: repo.root, input });
  return repo;
}

export function applyFixes(repo, observations) {
  const edits = observations.flatMap(({ fix }) => fix ?? []);
  for (const { path, after } of planChanges(new Repo(repo.root, true), edits)) {
    repo.write({ [path]: after.content });
  }
}

export const fence = (language: string, ...lines: string[]) => ["```" + language, ...lines, "```"];

/** Lines that end in STALE must be reported once `after` is committed. The others are look-alikes. */
export async function expectStale(path: string, lines: string[], before: Files, after: Files) {
  const text = lines.map((line) => line.replace(/ STALE$/, "")).join("\n");
  const repo = gitRepo({ ...before, [path]: `${text}\n` }).commit(after);
  const places = (await found(repo)).map((one) => one.split(" ")[0]);
  const stale = lines.flatMap((line, at) => (line.endsWith(" STALE") ? `${path}:${at + 1}` : []));
  expect(places.sort()).toEqual(stale.sort());
}
