import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { placesOf } from "../../src/triggers/hook/place.js";
import { openSession, readWatch } from "../../src/triggers/hook/session.js";
import { readTreeState } from "../../src/triggers/hook/tree-state.js";
import { takeTurn } from "../../src/triggers/hook/turn.js";
import { mergedSettings } from "../../src/triggers/init/settings.js";
import { cli } from "../support/cli.js";
import { type Fields, harnessText } from "../support/harness.js";
import { gitRepo, tempFolder, TestRepo } from "../support/repo.js";

function documented(fields: Fields = { Enforcement: "agent", Tool: "harness-gc agent" }) {
  return gitRepo({
    "HARNESS.md": harnessText({ "Documentation freshness": fields }),
    "README.md": "[A](a.md), [B](b.md) and [old](old.md)\n",
    "a.md": "# A\n",
    "b.md": "# B\n",
  });
}

async function turn({ root }: TestRepo, id = "1", transcript?: string) {
  let said = "";
  const session = { ...openSession(id, root, process.env)!, transcript };
  await takeTurn({ directory: root }, (message) => (said = message), session);
  return said;
}

function newTranscript() {
  const file = join(tempFolder(), "transcript.jsonl");
  writeFileSync(file, "");
  return file;
}

test("each reference that the conversation breaks is told once, committed or not", async () => {
  const repo = documented();

  expect(await turn(repo)).toBe("");
  expect(await turn(repo.write({ "a.md": null }))).toMatch(/broken 1 reference:\n.*a\.md/);
  expect(await turn(repo.write({ "c.md": "" }))).toBe("");
  expect(await turn(repo, "another")).toBe("");
  expect(await turn(repo.commit({ "b.md": null }))).toMatch(/broken 1 reference:\n.*b\.md/);
});

test("a commit made in the first turn counts", async () => {
  const repo = documented();
  const transcript = newTranscript();
  repo.commit({ "a.md": null }, { date: new Date(Date.now() + 2000).toISOString() });

  expect(await turn(repo, "1", transcript)).toContain("broken 1 reference");
});

test("earlier uncommitted work, and a branch that it switches to, are not its doing", async () => {
  const repo = documented();
  repo.git("checkout", "-qb", "other");
  repo.commit({ "b.md": null }).git("checkout", "-q", "main");
  repo.write({ "a.md": null });
  await sleep(20);

  expect(await turn(repo, "1", newTranscript())).toBe("");
  repo.git("checkout", "-q", "other");
  expect(await turn(repo)).toBe("");
});

test("the rotating rule does not repeat the same reference", async () => {
  const repo = documented({ Tool: "builtin:documentation-freshness" }).commit({ "old.md": "" });

  expect((await turn(repo.write({ "a.md": null }))).match(/harness-gc: /g)).toHaveLength(1);
});

test("nothing is watched where the rule is off", async () => {
  const repo = documented({ Enforcement: "agent", Enabled: "false" }).write({ "a.md": null });

  expect(await turn(repo)).toBe("");
  expect(readWatch(openSession("1", repo.root, process.env)!.file)).toBeUndefined();
});

test("the tree's stamp changes with each edit, and with nothing else", async () => {
  const repo = documented();
  const stamp = async () => (await readTreeState(repo.root)).stamp;
  const stamps = [await stamp()];
  for (const files of [{ "a.md": "1" }, { "a.md": "22" }, { "x y/z.md": "" }, { "b.md": null }]) {
    repo.write(files as never);
    stamps.push(await stamp());
  }

  expect(new Set([...stamps, await stamp()]).size).toBe(stamps.length);
});

test("a worktree of the project comes before it, and another repository after it", () => {
  const [repo, other, worktree] = [documented(), documented(), join(tempFolder(), "w")];
  repo.git("worktree", "add", "-q", worktree);

  expect(placesOf(repo.root, worktree)).toEqual([worktree, repo.root]);
  expect(placesOf(repo.root, other.root)).toEqual([repo.root, other.root]);
});

test("--tell-model continues the turn once for each piece of news", async () => {
  const repo = documented();
  const hook = async (flags: string[], stop_hook_active = false) => {
    const input = JSON.stringify({ session_id: "1", stop_hook_active });
    const { stdout } = await cli(repo, ["hook", ...flags], { input });
    return stdout && JSON.parse(stdout);
  };

  repo.write({ "a.md": null });
  expect(await hook(["--tell-model"])).toMatchObject({
    decision: "block",
    reason: expect.stringContaining("a.md"),
  });
  expect(await hook(["--tell-model"])).toBe("");
  repo.write({ "b.md": null });
  expect(await hook(["--tell-model"], true)).toBe("");
  expect(await hook([])).toEqual({ systemMessage: expect.stringContaining("b.md") });
});

test("init turns --tell-model on and off, and otherwise keeps it", () => {
  const off = mergedSettings("");
  const on = mergedSettings(off, true);

  expect(on).toContain(" hook --tell-model ");
  expect(mergedSettings("", true)).toBe(on);
  expect(mergedSettings(on.replace(/template \d+/, "template 0"))).toBe(on);
  expect(mergedSettings(on, false)).toBe(off);
});
