import { setTimeout as sleep } from "node:timers/promises";
import { execa } from "execa";
import { openWorkspace } from "../../src/engine/workspace.js";
import { init } from "../../src/triggers/init/init.js";
import type { InitOptions } from "../../src/triggers/init/plan.js";
import { pathWith } from "../support/repo.js";

export const SOURCE = "git+https://git.example.invalid/tools/harness-gc.git#v1";
export const GC_YML = ".github/workflows/gc.yml";
export const SETTINGS = ".claude/settings.json";
export const COMMAND = ".claude/commands/harness-gc.md";

/** A PATH with a gitleaks that finds nothing. */
export function pathWithGitleaks() {
  return pathWith({ gitleaks: 'if [ "$1" = version ]; then echo 8.30.1; fi' });
}

export function open({ root }: { root: string }, now?: string) {
  const env = { ...process.env, PATH: pathWithGitleaks() };
  return openWorkspace({
    directory: root,
    env,
    sectionOptional: true,
    now: now ? new Date(now) : undefined,
  });
}

/** `init --yes --source SOURCE`, in this process. */
export async function initYes(repo: { root: string }, options: InitOptions = {}) {
  return init(await open(repo), { source: SOURCE, ...options }, async (_, byDefault) => byDefault);
}

/** Whether a process still runs once a kill has had time to land. */
export async function isAlive(pid: number) {
  for (let tries = 0; tries < 40; tries++) {
    const { stdout } = await execa("ps", ["-o", "stat=", "-p", String(pid)], { reject: false });
    if (/^\s*(Z|$)/.test(stdout)) return false;
    await sleep(50);
  }
  return true;
}
