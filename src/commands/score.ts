import { scorecardInputs } from "../checks/scorecard/inputs.js";
import { InputError } from "../domain/errors.js";
import { newRule } from "../domain/rule.js";
import { CRITERION_IDS, READINESS_IDS, type ScoreReport } from "../domain/score.js";
import { masked, secretMasker } from "../domain/secrets.js";
import { suggest } from "../domain/suggest.js";
import { scoreReadiness } from "../score/readiness/readiness.js";
import { scoreCriteria } from "../score/scorecard/scorecard.js";
import { identify } from "../engine/identify.js";
import { contextFor, type Workspace } from "../engine/workspace.js";

/** Each entry is the id of a readiness check or a criterion, or `readiness` or `scorecard` for all of them. */
export interface ScoreOptions {
  only?: readonly string[];
  skip?: readonly string[];
}

const ALL: readonly string[] = [...READINESS_IDS, ...CRITERION_IDS];
const GROUPS = new Map<string, readonly string[]>([
  ["readiness", READINESS_IDS],
  ["scorecard", CRITERION_IDS],
]);

/** Scores one repository. It changes nothing there, and keeps nothing once the workspace is dropped. */
export async function score(
  workspace: Workspace,
  options: ScoreOptions = {},
): Promise<ScoreReport> {
  const isChosen = chooser(options);
  const identity = await identify(workspace);
  const instruments = await scorecardInputs(contextFor(workspace, newRule({ name: "Scorecard" })));
  const { readiness } = await scoreReadiness(workspace.repo, READINESS_IDS.filter(isChosen));
  const scorecard = await scoreCriteria(instruments, CRITERION_IDS.filter(isChosen));
  const startedAt = workspace.now.toISOString();
  const report: ScoreReport = { schemaVersion: 1, ...identity, startedAt, readiness, scorecard };
  return masked(report, secretMasker(workspace.env));
}

function chooser({ only = [], skip = [] }: ScoreOptions): (id: string) => boolean {
  if (only.length > 0 && skip.length > 0) {
    throw new InputError("--only and --skip cannot be used together.", "Pass one of them.");
  }
  const named = [...only, ...skip].flatMap(idsOf);
  const isChosen = (id: string): boolean => named.includes(id) === only.length > 0;
  if (ALL.some(isChosen)) return isChosen;
  throw new InputError("--skip leaves nothing to score.", "Skip fewer checks.");
}

function idsOf(name: string): readonly string[] {
  const id = name.trim().toLowerCase();
  const ids = ALL.includes(id) ? [id] : GROUPS.get(id);
  if (ids) return ids;
  throw new InputError(
    `There is no check or criterion "${name}".`,
    suggest(id, [...ALL, ...GROUPS.keys()]),
  );
}
