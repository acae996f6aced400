import { run, type RunOptions } from "../../src/engine/run.js";
import { openWorkspace } from "../../src/engine/workspace.js";
import { hasSandbox } from "../../src/trust/sandbox.js";
import { type Fields, harnessText } from "./harness.js";
import { type Files, gitRepo } from "./repo.js";

export interface EngineOptions extends RunOptions {
  env?: NodeJS.ProcessEnv;
  now?: string;
}

export function workspaceIn(
  { root }: { root: string },
  { env, now = "2026-06-30" }: EngineOptions = {},
) {
  return openWorkspace({ directory: root, env: { ...process.env, ...env }, now: new Date(now) });
}

/** Runs the engine in this process. Commands are trusted unless the options say otherwise. */
export async function runIn(repo: { root: string }, options: EngineOptions = {}) {
  return run(await workspaceIn(repo, options), { trustCommands: true, ...options });
}

/** The result of a repository's first rule. */
export async function resultIn(repo: { root: string }, options?: EngineOptions) {
  return (await runIn(repo, options)).results[0]!;
}

/** A repository whose HARNESS.md has one rule, "Sample". */
export function repoWithRule(fields: Fields, files: Files = {}) {
  return gitRepo({ "HARNESS.md": harnessText({ Sample: fields }), ...files });
}

/** A Tool or Fix field that holds exactly this command. */
export function code(command: string) {
  return `\`\` ${command} \`\``;
}

/** Each protection that this machine can give, as the environment that selects it. */
export const PROTECTIONS = [
  { protection: "detection", env: { HARNESS_GC_SANDBOX: "off" } },
  ...(hasSandbox(process.env) ? [{ protection: "bubblewrap", env: {} }] : []),
];
