import { groupBy } from "../domain/collections.js";
import { type Observation, SECRET_KIND } from "../domain/finding.js";
import { ruleScope } from "../domain/globs.js";
import type { Harness } from "../domain/harness.js";
import { ran, unknown } from "../domain/outcome.js";
import type { Rule } from "../domain/rule.js";
import { foldSpace } from "../domain/text.js";
import { shortHash } from "../repo/history.js";
import type { Check } from "./check.js";
import { historyGap } from "./shared/coverage.js";
import { type Leak, scanWithGitleaks } from "./shared/gitleaks.js";

const CRASH_REMEDY = "Run `gitleaks detect --source . --redact` to see why.";

export const check: Check = async (context) => {
  const { repo, rule, harness } = context;
  const observations = harness ? constraintDecay(harness, rule) : [];
  const scan = await scanWithGitleaks(context);
  if (scan.state === "missing") {
    observations.push({
      subject: "gitleaks-missing",
      ...(harness && { path: harness.path, line: rule.line || 1 }),
      severity: "error",
      message: "gitleaks is not installed, so nothing here scans for secrets.",
      evidence: "There is no program named gitleaks on PATH.",
      remedy: "Install gitleaks on this machine, and in CI before harness-gc runs.",
    });
    return ran(observations, { gaps: [{ message: "No scan was made: gitleaks is missing." }] });
  }

  const inScope = ruleScope(rule);
  const leaks = scan.leaks.filter(({ path }) => path === undefined || inScope(path));
  const alike = groupBy(leaks, ({ path, rule, commit }) => [path, rule, commit].join("\0"));
  const history = await repo.history();
  observations.push(...[...alike.values()].flatMap((group) => group.map(leaked)));
  const gaps = history === "full" ? [] : [historyGap(history, "Secrets in earlier commits")];
  if (scan.state === "scanned") {
    return ran(observations, { gaps, notes: [`Scanned with gitleaks ${scan.version}.`] });
  }
  if (leaks.length === 0) return unknown("crashed", scan.detail, CRASH_REMEDY, { observations });
  const message = `${scan.detail} There may be more secrets than it had found by then. ${CRASH_REMEDY}`;
  return ran(observations, { gaps: [{ message }, ...gaps] });
};

function constraintDecay({ path, constraints }: Harness, rule: Rule): Observation[] {
  const quoted = /["“]([^"“”]{3,80})["”] constraint/.exec(foldSpace(rule.whatItChecks))?.[1];
  const wanted = quoted ?? "No secrets in source";
  const exact = constraints.filter(({ name }) => name.toLowerCase().includes(wanted.toLowerCase()));
  const found =
    exact.length > 0 ? exact : constraints.filter(({ name }) => /\bsecrets?\b/i.test(name));
  if (found.length === 0) {
    return [
      {
        subject: "constraint-missing",
        path,
        line: rule.line || 1,
        message: `There is no "${wanted}" constraint.`,
        remedy:
          "Declare it under Constraints, with Enforcement deterministic and gitleaks as its Tool.",
      },
    ];
  }
  return found
    .filter(({ enforcement }) => !enforcement.startsWith("deterministic"))
    .map(({ name, line, enforcement }) => ({
      subject: `constraint-decayed ${name}`,
      path,
      line,
      severity: "error",
      message: `The "${name}" constraint is not enforced as deterministic.`,
      evidence: `Its Enforcement is ${enforcement || "not stated"}.`,
      remedy: "Have gitleaks enforce it, and set its Enforcement to deterministic.",
    }));
}

function leaked({ path, line, rule, commit }: Leak, occurrence: number): Observation {
  return {
    subject: `leak ${rule} ${commit} ${occurrence}`,
    kind: SECRET_KIND,
    path,
    line,
    severity: "critical",
    message: `gitleaks found a secret${commit && ` in commit ${shortHash(commit)}`}.`,
    evidence: `Matched by the gitleaks rule "${rule}". The value is withheld.`,
    remedy: "Revoke the secret and remove it. Once it is dead, list it in .gitleaksignore.",
  };
}
