import { spawnSync } from "node:child_process";
import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { copyAt, findClone, RUN_CHECK } from "../documentation.mjs";
import { harnessGc, milliseconds, race, run, scratch } from "../measure.mjs";
import { RELEASE, releasedProgram } from "../released.mjs";

const WHAT = "documentation on vitejs/vite";
const LYCHEE = ["--offline", "--include-fragments", "--no-progress", "**/*.md"];

export default function* documentationCache({ repos, released }) {
  const { root, skipped } = findClone(repos, "vitejs/vite");
  if (skipped) return yield { name: WHAT, skipped };
  const cwd = copyAt(root);
  const old = releasedProgram(released);
  const kept = { cwd, env: { HARNESS_GC_HOME: scratch() } };
  const afterOneCommit = () => {
    appendFileSync(join(cwd, "packages/vite/src/node/utils.ts"), "// One more line.\n");
    appendFileSync(join(cwd, "docs/guide/index.md"), "\nOne more line.\n");
    const identity = ["-c", "user.name=Bench", "-c", "user.email=bench@example.invalid"];
    run("git", [...identity, "commit", "-qam", "Add a line"], { cwd });
    return harnessGc(RUN_CHECK, kept);
  };
  harnessGc(RUN_CHECK, kept);
  const hasLychee = spawnSync("lychee", ["--version"]).status === 0;
  const [before, cold, warm, lychee] = race(
    9,
    () => old(RUN_CHECK, { cwd }),
    () => harnessGc(RUN_CHECK, { cwd }),
    afterOneCommit,
    ...(hasLychee ? [() => run("lychee", LYCHEE, { cwd, ok: [0, 2] })] : []),
  );
  const row = (name, a, b, target) => ({
    name: `${WHAT}, ${name}`,
    value: a / b,
    ...target,
    detail: milliseconds(a, b),
  });
  yield row(`${RELEASE} ÷ no cache`, before, cold, { atLeast: 1 });
  yield row(`${RELEASE} ÷ after one commit`, before, warm, { atLeast: 3 });
  if (!hasLychee)
    return yield { name: `${WHAT} ÷ lychee`, skipped: "install lychee, and put it on PATH" };
  yield row("no cache ÷ lychee", cold, lychee);
  yield row("after one commit ÷ lychee (the goal is 3)", warm, lychee);
}
