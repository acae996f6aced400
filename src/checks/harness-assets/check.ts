import { unique } from "../../domain/collections.js";
import { InputError } from "../../domain/errors.js";
import type { Observation } from "../../domain/finding.js";
import { ruleScope } from "../../domain/globs.js";
import { isObject, parseJson } from "../../domain/json.js";
import { type Gap, ran } from "../../domain/outcome.js";
import { everTracked } from "../../repo/history/paths.js";
import type { Repo } from "../../repo/repo.js";
import type { Check, CheckContext } from "../check.js";
import { noSubjects, readOrNote } from "../shared/coverage.js";
import {
  COMMAND,
  enablesPlugin,
  HOOK,
  isWorkflowPath,
  SKILL_PATH,
  stopHookIn,
  WORKFLOW,
} from "./assets.js";
import { fromOlderTemplate, missing, switchedOff } from "./faults.js";
import { isOurWorkflow, workflowFaults } from "./workflow.js";

const ASSETS = [WORKFLOW, HOOK, COMMAND];

export const check: Check = async (context) => {
  const { repo, rule } = context;
  const wanted = ASSETS.filter(({ path }) => ruleScope(rule)(path));
  if (wanted.length === 0) return noSubjects(rule, "file that `harness-gc init` writes");
  const gaps: Gap[] = [];
  const observations = [
    ...(wanted.includes(WORKFLOW) ? await workflow(context, gaps) : []),
    ...claudeCode(repo, gaps).filter(({ path }) => wanted.some((asset) => asset.path === path)),
  ].filter(({ path }) => !gaps.some((gap) => gap.path === path));

  // Only a rule that the team declared asks for what they have never had.
  const lacking = observations.filter(({ subject }) => subject === "missing");
  const isBare = lacking.length === ASSETS.length && rule.line === 0;
  if (isBare && !(await everTracked(context, [WORKFLOW.path, COMMAND.path]))) {
    return noSubjects(rule, "workflow, hook or command from `harness-gc init`");
  }
  const notes = [
    `Looked at the ${wanted.map(({ name }) => name).join(", the ")}.`,
    "A workflow that is disabled on GitHub leaves no trace in the files: `harness-gc doctor` then shows overdue rules.",
  ];
  return ran(observations, { gaps, notes });
};

async function workflow({ repo, harness }: CheckContext, gaps: Gap[]): Promise<Observation[]> {
  const paths = unique([WORKFLOW.path, ...(await repo.files()).filter(isWorkflowPath)]);
  const faults = paths.flatMap((path) => {
    const text = readOrNote(repo, path, gaps);
    if (text === undefined || !isOurWorkflow(text)) return [];
    return [workflowFaults({ ...WORKFLOW, path }, text, harness?.rules ?? [])];
  });
  // It may have been renamed, and another workflow may run harness-gc on pull requests.
  if (faults.some(({ length }) => length === 0)) return [];
  const evidence = repo.kindOf(WORKFLOW.path)
    ? `${WORKFLOW.path} is there, but does not run harness-gc.`
    : "No workflow runs harness-gc.";
  return faults[0] ?? [missing(WORKFLOW, evidence)];
}

function claudeCode(repo: Repo, gaps: Gap[]): Observation[] {
  const text = readOrNote(repo, HOOK.path, gaps) ?? "";
  const command = readOrNote(repo, COMMAND.path, gaps);
  const ofCommand =
    command !== undefined || repo.kindOf(SKILL_PATH)
      ? fromOlderTemplate(COMMAND, command ?? "")
      : [missing(COMMAND, `There is no ${COMMAND.path}.`)];
  let settings: unknown;
  try {
    settings = parseJson(text.trim() ? text : "{}", HOOK.path);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const off = switchedOff(HOOK, "the settings are not valid JSON", error.remedy);
    return [{ ...off, evidence: error.message }, ...ofCommand];
  }
  return enablesPlugin(settings) ? hookOff(settings) : [...hook(settings, text), ...ofCommand];
}

function hook(settings: unknown, text: string): Observation[] {
  if (!stopHookIn(settings)) return [missing(HOOK, `No Stop hook in ${HOOK.path} runs it.`)];
  return [...hookOff(settings), ...fromOlderTemplate(HOOK, text)];
}

function hookOff(settings: unknown): Observation[] {
  if (!isObject(settings) || settings.disableAllHooks !== true) return [];
  return [switchedOff(HOOK, "disableAllHooks is true", `Take that setting out of ${HOOK.path}.`)];
}
