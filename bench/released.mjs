import { existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { run } from "./measure.mjs";

export const RELEASE = "b24bb5a";

/** Runs the released program: the one that `--released` names, or else one that is built from git, once. */
export function releasedProgram(named) {
  const root = fileURLToPath(new URL("..", import.meta.url));
  const cwd = join(root, "node_modules/.cache", `harness-gc-${RELEASE}`);
  const bin = named ?? join(cwd, "dist/harness-gc.cjs");
  if (!named && !existsSync(bin)) {
    mkdirSync(cwd, { recursive: true });
    run("git", ["archive", "-o", join(cwd, "source.tar"), RELEASE], { cwd: root });
    run("tar", ["-xf", "source.tar"], { cwd });
    run("npm", ["ci", "--ignore-scripts", "--no-audit", "--no-fund"], { cwd });
    run(process.execPath, ["scripts/build.mjs"], { cwd });
  }
  return (args, options) => run(process.execPath, [bin, ...args], options);
}
