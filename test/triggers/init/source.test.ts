import { expect, test } from "vitest";
import { Repo } from "../../../src/repo/repo.js";
import { originOf } from "../../../src/triggers/init/origin.js";
import { readSource } from "../../../src/triggers/init/source.js";
import { workflowPiece } from "../../../src/triggers/init/workflow.js";
import { gitRepo, plainFolder } from "../../support/repo.js";
import { GC_YML, open } from "../support.js";

const project = gitRepo({ "vendor/gc.tgz": "" });
const repo = new Repo(project.root, true);
const SECRET = "hunter" + "22";
const HOST = "git.example.invalid";

test.each([
  [`https://${HOST}/o/gc.git#v1`, `git+https://${HOST}/o/gc.git#v1`, undefined],
  [`https://${HOST}/gc-1.0.0.tgz`, `https://${HOST}/gc-1.0.0.tgz`, undefined],
  [`git+https://me:${SECRET}@${HOST}/gc.git`, `git+https://${HOST}/gc.git`, "credentials"],
  [`https://${SECRET}@${HOST}/gc.tgz?key=${SECRET}`, `https://${HOST}/gc.tgz`, "credentials"],
  [`git@${HOST}:o/gc.git`, `git+ssh://git@${HOST}/o/gc.git`, "credentials"],
  ["git@github.com:o/gc.git#abc", "git+https://github.com/o/gc.git#abc", undefined],
  ["github:o/gc", "git+https://github.com/o/gc.git", undefined],
  [`https://x:${SECRET}@github.com/o/gc`, "git+https://github.com/o/gc.git", "credentials"],
  ["vendor/gc.tgz", "./vendor/gc.tgz", undefined],
  [".", ".", undefined],
  ["git+file:///srv/gc.git", "git+file:///srv/gc.git", "local"],
])("%s is written as %s", (given, spec, obstacle) => {
  expect(readSource(given, repo, project.root)).toEqual({ spec, obstacle });
});

test.each([
  ...["", "harness-gc", "harness-gc@1", "latest", "npm:other", "@scope/gc", "./missing.tgz"],
  ...[
    "vendor/missing.tgz",
    "./vendor",
    `https://${HOST}/\${{ secrets.A }}`,
    `https://${HOST}/a\nb`,
  ],
])("%j is no source", (given) => {
  expect(readSource(given, repo, project.root)).toBeUndefined();
});

test("the origin of an install is npm's record of it", async () => {
  const resolved = `git+https://${HOST}/gc.git#abc`;
  const lock = JSON.stringify({ packages: { "node_modules/harness-gc": { resolved } } });
  const install = plainFolder({ "node_modules/.package-lock.json": lock });

  expect(await originOf(install.path("node_modules/harness-gc"), repo)).toEqual({ spec: resolved });
  expect(await originOf(plainFolder().root, repo)).toBeUndefined();
});

test("the origin of a checkout is its remote, at the last commit that is pushed", async () => {
  const upstream = gitRepo();
  const checkout = upstream.clone().commit({ unpushed: "" });
  checkout.git("remote", "set-url", "origin", `https://me:${SECRET}@${HOST}/o/gc`);

  expect((await originOf(checkout.root, repo))?.spec).toBe(
    `git+https://${HOST}/o/gc#${upstream.git("rev-parse", "HEAD")}`,
  );
  expect(await originOf(upstream.root, repo)).toMatchObject({ obstacle: "local" });
});

test("with no known source, the workflow is written and says what to set", async () => {
  const { files, advice } = await workflowPiece(await open(project), {}, { pullRequests: false });

  expect(files.get(GC_YML)).toContain("HARNESS_GC_SOURCE: ${{ vars.HARNESS_GC_SOURCE }}");
  expect(advice).toEqual([
    expect.stringContaining("Set the repository variable HARNESS_GC_SOURCE"),
  ]);
});
