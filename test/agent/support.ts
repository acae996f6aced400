import { toAnswer } from "../../src/agent/answer.js";
import { callTool } from "../../src/agent/tools/toolbox.js";
import { reviewAnswer } from "../../src/agent/verify/answer.js";
import { View } from "../../src/agent/view.js";
import type { CheckContext } from "../../src/checks/check.js";
import type { Outcome } from "../../src/domain/outcome.js";
import { newRule, type Rule } from "../../src/domain/rule.js";
import { assignmentOf } from "../../src/engine/agent/assignment.js";
import { parseHarness } from "../../src/harness/parse.js";
import { openRepo } from "../../src/repo/repo.js";
import { stateFolder } from "../../src/state/home.js";
import type { TestRepo } from "../support/repo.js";

export const TOKEN = "ghp_" + "a1B2".repeat(9);

export interface Setup {
  rule?: Partial<Rule>;
  proved?: Outcome;
  now?: string;
  env?: NodeJS.ProcessEnv;
  signal?: AbortSignal;
}

export async function contextOf(repo: TestRepo, setup: Setup = {}): Promise<CheckContext> {
  const { rule, now = "2026-06-30", env = {}, signal = new AbortController().signal } = setup;
  return {
    repo: await openRepo(repo.root),
    rule: newRule({ name: "Docs are true", text: "### Docs are true", ...rule }),
    harness: repo.has("HARNESS.md")
      ? parseHarness(repo.read("HARNESS.md"), "HARNESS.md")
      : undefined,
    now: new Date(now),
    offline: true,
    env,
    stateFolder: stateFolder(repo.root, process.env),
    signal,
  };
}

export async function assignment(repo: TestRepo, setup: Setup = {}) {
  return assignmentOf(await contextOf(repo, setup), setup.proved);
}

export function claim(fields: Record<string, unknown>) {
  return { path: "README.md", message: "It is out of date.", remedy: "Update it.", ...fields };
}

export async function review(repo: TestRepo, findings: unknown[], setup?: Setup) {
  const answer = toAnswer({ findings }, "answer.json");
  const { outcome, rejected } = await reviewAnswer(await assignment(repo, setup), answer);
  return { outcome, found: outcome.observations, reasons: rejected.map(({ reason }) => reason) };
}

export async function useTool(repo: TestRepo, name: string, input: unknown) {
  const view = new View(await openRepo(repo.root), {});
  return callTool(view, { name, input }, new AbortController().signal);
}
