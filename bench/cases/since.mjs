import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { generateRepo } from "../generated-repo.mjs";
import { harnessGc, milliseconds, race, scratch } from "../measure.mjs";

export default function* since() {
  const { cwd } = generateRepo(1);
  writeFileSync(join(cwd, "new.md"), "Read the [guide](no-guide.md).\n");
  const kept = { cwd, env: { HARNESS_GC_HOME: scratch() } };
  const whole = () => harnessGc(["run", "--format", "json"], kept);
  const onlyNew = () => harnessGc(["run", "--format", "json", "--since", "HEAD~10"], kept);
  whole();
  const first = onlyNew();
  if (!first.stdout.includes("no-guide.md")) throw new Error("--since missed the new finding.");
  const [compared, plain] = race(7, onlyNew, whole);
  const row = (name, ms, atMost) => ({
    name: `run --since, ${name} ÷ a warm run`,
    value: ms / plain,
    atMost,
    detail: milliseconds(ms, plain),
  });
  yield row("with a warm cache", compared, 2);
  yield row("the first time for that base", first.ms);
}
