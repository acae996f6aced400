import { generateKeyPairSync } from "node:crypto";
import fc from "fast-check";
import { expect, test } from "vitest";
import { check } from "../../../src/checks/git-secrets/check.js";
import { detect } from "../../../src/checks/git-secrets/detect.js";
import { runCheck } from "../../support/check.js";
import { gitRepo, plainFolder } from "../../support/repo.js";

const BODY = "aB3dE5gH7jK9mN1pQ2sT4vW6yZ8cF0hJ2kL4";
const TOKEN = "ghp" + "_" + BODY;
const login = (rest: string) => "postgres" + "://" + rest;
const KEY = generateKeyPairSync("rsa", { modulusLength: 1024 }).privateKey.export({
  type: "pkcs1",
  format: "pem",
});

test("a token is critical, placed, and in no field", async () => {
  const outcome = await runCheck(check, gitRepo({ "src/a.js": `\nconst t = "${TOKEN}";\n` }));
  expect(outcome).toMatchObject({
    gaps: [],
    observations: [{ path: "src/a.js", line: 2, kind: "secret", severity: "critical" }],
  });
  expect(JSON.stringify(outcome)).not.toContain(BODY.slice(0, 8));
});

test("a removed secret keeps its subject, and names the commit that added it", async () => {
  const repo = gitRepo({ "a.md": "x" }).commit({ 'my "conf".env': `T=${TOKEN}\r\n` });
  const [added, [before]] = [
    repo.git("rev-parse", "--short=9", "HEAD"),
    (await runCheck(check, repo)).observations,
  ];
  const { observations } = await runCheck(check, repo.commit({ 'my "conf".env': null }));
  expect(observations).toMatchObject([
    { subject: before.subject, path: before.path, message: expect.stringContaining(added) },
  ]);
  expect(observations[0].line).toBeUndefined();
});

test("history past the Threshold, or missing, is a gap", async () => {
  const repo = gitRepo({ a: TOKEN }).commit({ a: "x" }).commit({ b: "y" });
  expect(await runCheck(check, repo, { rule: { threshold: "3 commits" } })).toMatchObject({
    observations: [{}],
    gaps: [],
  });
  expect(await runCheck(check, repo, { rule: { threshold: "2" } })).toMatchObject({
    observations: [],
    gaps: [{}],
  });
  expect((await runCheck(check, repo.clone({ shallow: true }))).gaps[0].message).toContain(
    "shallow clone",
  );
  expect(await runCheck(check, plainFolder({ a: TOKEN }))).toMatchObject({
    observations: [{}],
    gaps: [{}],
  });
  await expect(runCheck(check, repo, { rule: { threshold: "1 year" } })).rejects.toThrow(
    "no number of commits",
  );
});

test("new and UTF-16 files are read; ignored and excluded ones are not", async () => {
  const repo = gitRepo({ ".gitignore": ".env", "skip/a": TOKEN }).write({
    ".env": TOKEN,
    new: Buffer.from(`\ufeff${TOKEN}`, "utf16le"),
  });
  expect((await runCheck(check, repo, { rule: { exclude: ["skip"] } })).observations).toMatchObject(
    [{ path: "new" }],
  );
});

test("a key among tests is a note until Paths names it, and a token there is a finding", async () => {
  const repo = gitRepo({ "test/key.pem": KEY, "test/a.js": TOKEN, "deploy/key.pem": KEY });
  const outcome = await runCheck(check, repo);
  expect(outcome.observations.map(({ path }) => path)).toEqual(["deploy/key.pem", "test/a.js"]);
  expect(outcome.notes.join()).toContain("test/key.pem");
  expect(
    (await runCheck(check, repo, { rule: { paths: ["test/*.pem"] } })).observations,
  ).toHaveLength(1);
});

test.each([
  ["a.env", "AKIA" + "Q3EGRT7ZB2LMW4XK", 1],
  ["a.env", login("app:k8Hq2zLp@db.corp.net/app"), 1],
  ["a.js", `${TOKEN} // secretlint-disable-line`, 1],
  [".npmrc", "//r.test/:_auth" + "Token=npm" + `_${BODY}`, 1],
  ["sa.json", JSON.stringify({ private_key_id: "1", private_key: KEY }), 1],
  ["a.md", "ghp" + "_" + "x".repeat(36), 0],
  ["a.md", "AKIA" + "IOSFODNN7EXAMPLE", 0],
  ["a.md", "xox" + "b-bot-token", 0],
  ["a.tf", "account_id = 123456789012", 0],
  ["a.yml", login("app:devonly@db:5432/app"), 0],
  ["a.yml", login("user:pass@db.corp.net/app"), 0],
  [".npmrc", "//r.test/:_auth" + 'Token="${NPM_TOKEN}"', 0],
])("case %# in %s", async (file, text, found) => {
  expect(await detect(file, text)).toHaveLength(found);
});

test("each token is placed on its own line", async () => {
  await fc.assert(
    fc.asyncProperty(fc.nat(50), fc.nat(50), async (before, between) => {
      const text = `${"a\n".repeat(before)}${TOKEN}\n${"\n".repeat(between)}${TOKEN.replace("aB3", "zZ9")}`;
      expect((await detect("a", text)).map(({ line }) => line)).toEqual([
        before + 1,
        before + between + 2,
      ]);
    }),
  );
});

test("a Java package called example is no sample", async () => {
  const repo = gitRepo({ "src/main/java/com/example/key.pem": KEY });
  expect((await runCheck(check, repo)).observations).toHaveLength(1);
});
