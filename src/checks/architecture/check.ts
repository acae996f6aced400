import { ruleScope } from "../../domain/globs.js";
import { ran, unknown } from "../../domain/outcome.js";
import type { Check } from "../check.js";
import { noSubjects } from "../shared/coverage.js";
import { audit } from "./audit.js";
import { readBaseline } from "./baseline.js";
import { NO_CONTRACT, readContract } from "./contract.js";
import { CONTRACT_FILE } from "./files.js";
import { beyondBaseline } from "./verdict.js";

export const check: Check = async ({ repo, rule, stateFolder, signal }) => {
  const contract = readContract(repo);
  if (!contract) return unknown("nothing-to-check", NO_CONTRACT.problem, NO_CONTRACT.remedy);
  const baseline = readBaseline(repo);
  const found = await audit(repo, contract, { stateFolder, signal });
  const verdict = beyondBaseline(found, baseline);

  // The whole contract is always judged, so that cycles and counts are whole; the rule narrows what is shown.
  const inScope = ruleScope(rule);
  const isShown = ({ path }: { path?: string }): boolean =>
    path === undefined || path === CONTRACT_FILE || inScope(path);
  const observations = verdict.observations.filter(isShown);
  const seen = {
    observations,
    gaps: found.gaps.filter(isShown),
    notes: [...found.notes, ...verdict.notes],
  };
  if (found.files.length === 0 && contract.rules.every(({ kind }) => kind !== "root-layout")) {
    return unknown(
      "nothing-to-check",
      `The paths in ${CONTRACT_FILE} match no TypeScript, JavaScript, Python or Go file.`,
      "Correct the paths. They start at the repository's root.",
      seen,
    );
  }
  if (rule.paths.length > 0 && !found.files.some(isShown))
    return noSubjects(rule, "files under the contract");
  return ran(observations, seen);
};
