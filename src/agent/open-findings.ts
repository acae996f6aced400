import { join } from "node:path";
import { InputError } from "../domain/errors.js";
import { isObject } from "../domain/json.js";
import type { Rule } from "../domain/rule.js";
import { digest } from "../state/home.js";
import { readStored, writeStored } from "../state/stored.js";
import type { Assignment, EarlierFinding } from "./assignment.js";
import { checkClaim } from "./verify/answer.js";
import type { Verified } from "./verify/claim.js";
import type { View } from "./view.js";

const VERSION = 1;

/** `missed`: the last verdict left it out. A second such verdict forgets it. */
type Remembered = EarlierFinding & { missed?: boolean };

function fileOf(stateFolder: string, rule: Rule): string {
  return join(stateFolder, "agent", `${digest(rule.id).slice(0, 16)}.json`);
}

function recall(stateFolder: string, rule: Rule): Remembered[] {
  try {
    const findings = readStored(fileOf(stateFolder, rule), VERSION)?.findings;
    const isFinding = (entry: unknown): entry is Remembered =>
      isObject(entry) && typeof entry.message === "string";
    return Array.isArray(findings) ? findings.filter(isFinding) : [];
  } catch (error) {
    // They only steer the model's wording, so a damaged file is as good as none.
    if (error instanceof InputError) return [];
    throw error;
  }
}

/** Those of `findings` whose quote is still there, or whose absence still holds, at today's lines. */
async function stillStanding(
  view: View,
  rule: Rule,
  findings: Remembered[],
): Promise<Remembered[]> {
  const standing: Remembered[] = [];
  for (const finding of findings) {
    if (!finding.quote && !finding.missing) {
      standing.push(finding);
      continue;
    }
    const checked = await checkClaim({ view, rule }, { ...finding, remedy: "-" });
    if ("observation" in checked) standing.push({ ...finding, line: checked.observation.line });
  }
  return standing;
}

function isSame(a: EarlierFinding, b: EarlierFinding): boolean {
  if (a.path !== b.path) return false;
  if (a.message === b.message) return true;
  if (a.quote && b.quote) return a.line === b.line;
  return a.missing !== undefined && JSON.stringify(a.missing) === JSON.stringify(b.missing);
}

/** The agent's open findings for a rule: those that are `filed` as issues, and those of earlier verdicts here. */
export async function openFindings(
  view: View,
  rule: Rule,
  stateFolder: string,
  filed: EarlierFinding[],
): Promise<EarlierFinding[]> {
  const all = await stillStanding(view, rule, [...recall(stateFolder, rule), ...filed]);
  return all.filter((finding, index) => all.findIndex((other) => isSame(finding, other)) === index);
}

export async function rememberFindings(
  { view, rule }: Assignment,
  stateFolder: string,
  kept: Verified[],
): Promise<void> {
  const current = kept.map(({ observation: { path, line, quote, message, remedy }, missing }) => {
    const absence = missing && { ...missing, text: missing.text && view.mask(missing.text) };
    return { path, line, quote, missing: absence, message, remedy };
  });
  const missed = (await stillStanding(view, rule, recall(stateFolder, rule)))
    .filter((earlier) => !earlier.missed && !current.some((finding) => isSame(earlier, finding)))
    .map((earlier) => ({ ...earlier, missed: true }));
  try {
    writeStored(fileOf(stateFolder, rule), { version: VERSION, findings: [...current, ...missed] });
  } catch {
    // State that cannot be written must not cost a verdict that was paid for.
  }
}
