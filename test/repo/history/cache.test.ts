import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";
import { check as documentation } from "../../../src/checks/documentation-freshness/check.js";
import * as fields from "../../../src/repo/history/fields.js";
import { readEdits } from "../../../src/repo/history/edits.js";
import { dateLines } from "../../../src/repo/history/lines.js";
import { removedFiles } from "../../../src/repo/history/paths.js";
import { readLog } from "../../../src/repo/history/read-log.js";
import { openRepo } from "../../../src/repo/repo.js";
import { runCheck } from "../../support/check.js";
import { gitRepo, tempFolder } from "../../support/repo.js";

const FILES = ["a.js", "b.js", "lib/c.js", "lib/d.js"];
const README = "`loadCart` `saveCart` `lib/c.js` [a](a.js)\n";

async function answers(made, stateFolder) {
  const context = { repo: await openRepo(made.root), stateFolder };
  const present = FILES.filter((path) => made.has(path));
  const edits = await readEdits(context, present);
  const dates = await dateLines(
    context,
    present.map((path) => ({ path, line: 1 })),
  );
  return {
    log: (await readLog(context)).commits.map(({ hash, landed, changes }) => [
      hash,
      landed.hash,
      changes.map(({ path, status }) => `${status} ${path}`),
    ]),
    removed: [...(await removedFiles(context))],
    edits: present.map((path) => edits.of(path).map(({ hash }) => hash)),
    dates: [...dates].map(([{ path }, { hash }]) => [path, hash]),
    documentation: await runCheck(documentation, made, { stateFolder }),
  };
}

const ACTIONS = {
  write: (made, n) =>
    made.commit({
      [FILES[n % 4]]: `function ${["loadCart", "saveCart", "other"][n % 3]}() {}\n// ${n}\n`,
    }),
  remove: (made, n) => made.has(FILES[n % 4]) && made.commit({ [FILES[n % 4]]: null }),
  move: (made, n) => {
    const [from, to] = [FILES[n % 4], FILES[(n + 1) % 4]];
    if (made.has(from)) made.commit({ [to]: made.read(from), [from]: null });
  },
  merge: (made, n) => {
    made.git("checkout", "-q", "-B", "side");
    ACTIONS.write(made, n).git("checkout", "-q", "main");
    made.commit({ "notes.txt": `${n}` }).git("merge", "-q", "--no-ff", "-m", "Merge", "side");
  },
  // The branch's own commits become the main line.
  otherBranch: (made) => made.git("reset", "-q", "--hard", "side"),
  rebase: (made, n) => {
    made.git(
      "reset",
      "-q",
      "--soft",
      made.git("rev-list", "-3", "--first-parent", "HEAD").split("\n").at(-1),
    );
    made.git("commit", "-q", "--amend", "--allow-empty", "-m", `Again ${n}`);
    made.git("reflog", "expire", "--expire=now", "--all");
    made.git("prune");
  },
  damage: (_, n, stateFolder) => {
    for (const name of readdirSync(join(stateFolder, "cache"))) {
      const file = join(stateFolder, "cache", name);
      const text = readFileSync(file, "utf8");
      // The second leaves valid JSON.
      writeFileSync(file, n % 2 ? text.slice(0, n) : text.replaceAll("a.js", "b.js"));
    }
  },
};

test("whatever happens to the branch or the cache, the answers are those of no cache", async () => {
  const names = Object.keys(ACTIONS);
  const order = fc.shuffledSubarray(names, { minLength: names.length });
  const property = fc.asyncProperty(
    order,
    fc.infiniteStream(fc.nat(99)),
    async (actions, numbers) => {
      const made = gitRepo({
        "README.md": README,
        "a.js": "function loadCart() {}\n",
        "lib/c.js": "function saveCart() {}\n",
      });
      ACTIONS.merge(made, 1);
      const stateFolder = tempFolder();
      await answers(made, stateFolder);
      for (const action of actions) {
        ACTIONS[action](made, numbers.next().value, stateFolder);
        expect(await answers(made, stateFolder)).toEqual(await answers(made, tempFolder()));
      }
    },
  );
  await fc.assert(property, { seed: 13, numRuns: 2, endOnFailure: true });
}, 120_000);

test("the log is read once a run, and the next run reads only the new commits", async () => {
  const [made, stateFolder] = [gitRepo({ a: "1" }), tempFolder()];
  const reads = vi.spyOn(fields, "eachField");
  onTestFinished(() => reads.mockRestore());
  const run = async () => {
    reads.mockClear();
    const repo = await openRepo(made.root);
    await Promise.all([readLog({ repo, stateFolder }), readLog({ repo, stateFolder })]);
    return reads.mock.calls.map(([, args]) => args.filter((arg) => arg.startsWith("^")));
  };
  expect(await run()).toEqual([[]]);
  expect(await run()).toEqual([]);
  for (const text of ["2", "3"]) {
    const last = made.git("rev-parse", "HEAD");
    made.commit({ a: text });
    expect(await run()).toEqual([[`^${last}`]]);
  }
});

test("one rule's timeout does not stop the log that another waits for", async () => {
  const [repo, stop] = [await openRepo(gitRepo({ a: "1" }).root), new AbortController()];
  const [, patient] = [readLog({ repo, signal: stop.signal }), readLog({ repo })];
  stop.abort();
  expect((await patient).commits).toHaveLength(1);
});
