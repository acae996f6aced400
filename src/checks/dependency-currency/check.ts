import { type Gap, ran, skipped, unknown } from "../../domain/outcome.js";
import { count } from "../../domain/text.js";
import type { Check } from "../check.js";
import { noSubjects } from "../shared/coverage.js";
import { majorsAllowed } from "./threshold.js";

const WORKFLOW = /^\.github\/workflows\/[^/]+\.ya?ml$/;

export const check: Check = async (context) => {
  if (context.offline) {
    return skipped(
      "offline",
      "Advisories and latest versions come from services, and this run is offline.",
    );
  }
  const allowed = majorsAllowed(context.rule);
  // npm's libraries are slow to load, and an offline run has no use for them.
  const [{ survey }, { findVulnerabilities }, { findOutdated }, { observationsOf }] =
    await Promise.all([
      import("./survey.js"),
      import("./vulnerabilities.js"),
      import("./outdated.js"),
      import("./observations.js"),
    ]);
  const surveyed = await survey(context);
  const actionGaps: Gap[] = [];
  if ((await context.repo.files()).some((path) => WORKFLOW.test(path))) {
    const message = "The actions that workflows use are not read.";
    const isAskedFor = /\b(?:actions|workflows?)\b/i.test(context.rule.whatItChecks);
    if (isAskedFor) actionGaps.push({ path: ".github/workflows", message });
    else surveyed.notes.push(message);
  }
  if (!surveyed.hasManifests && actionGaps.length === 0)
    return { ...noSubjects(context.rule, "dependency manifests"), notes: surveyed.notes };

  const [flaws, lags] = await Promise.all([
    findVulnerabilities(context, surveyed),
    findOutdated(context, surveyed, allowed.majors),
  ]);
  const observations = observationsOf(flaws.vulnerable, lags.outdated);
  const gaps = [...flaws.gaps, ...lags.gaps, ...actionGaps];
  const notes = [
    `Looked up advisories for ${count(flaws.checked, "package version")}, and the latest version of ${count(lags.checked, "direct dependency", "direct dependencies")}.`,
    `A direct dependency may be ${count(allowed.majors, "major version")} behind, from ${allowed.from}.`,
    ...surveyed.notes,
  ];
  const seen = { observations, gaps, notes };
  if (flaws.outage || (lags.outages.length > 0 && observations.length === 0)) {
    return unknown(
      "unreachable",
      [flaws.outage ?? [], lags.outages].flat().join(" "),
      "Check the network, npm's registry setting, HARNESS_GC_OSV_URL and HARNESS_GC_DEPS_URL, or pass --offline.",
      seen,
    );
  }
  if (flaws.checked + lags.checked + observations.length === 0 && gaps.length > 0) {
    return unknown(
      "nothing-to-check",
      "None of the dependencies could be looked up.",
      surveyed.hasManifests
        ? "Commit a lockfile, name the public ones in the rule's Public field, or check them with a command rule."
        : "Check the workflows' actions with a command rule, or with a model: pass --agent.",
      seen,
    );
  }
  return ran(observations, { gaps, notes });
};
