import { groupBy } from "../../domain/collections.js";
import { InputError } from "../../domain/errors.js";
import type { Severity } from "../../domain/finding.js";
import { count } from "../../domain/text.js";
import type { Flaw, Inspection, StandingOf } from "../../score/scorecard/survey.js";
import type { CheckContext } from "../check.js";
import { packageKey } from "../dependency-currency/model.js";
import { observationsOf } from "../dependency-currency/observations.js";
import type { Vulnerable } from "../dependency-currency/osv.js";

export async function inspectDependencies(
  context: CheckContext,
  standingOf: StandingOf,
): Promise<Inspection> {
  if (context.offline) {
    return unmeasured(
      "Advisories come from a service, and this run is offline.",
      "Run it with the network, and without --offline.",
    );
  }
  const { findVulnerabilities } = await import("../dependency-currency/vulnerabilities.js");
  try {
    const { vulnerable, gaps, checked, outage } = await findVulnerabilities(context);
    if (outage) return unmeasured(outage, "Check the network and HARNESS_GC_OSV_URL.");
    if (checked === 0 && vulnerable.length === 0) {
      const [gap] = gaps;
      if (gap) return unmeasured(gap.message, "Commit a lockfile that harness-gc can read.");
      return { status: "not-applicable", reason: "No dependencies are declared.", nextStep: null };
    }
    const flaws = [...groupBy(vulnerable, packageKey).values()].flatMap((uses) =>
      observationsOf(uses, []).map((found): Flaw => ({
        ...found,
        severity: weighed(uses),
        ...standingOf(found, "dependency-currency"),
      })),
    );
    return { status: "ran", flaws, gaps, covered: count(checked, "package version") };
  } catch (error) {
    if (error instanceof InputError) return unmeasured(error.message, error.remedy);
    throw error;
  }
}

/** A direct production dependency counts in full, a development one as medium at most, and a transitive one never. */
function weighed(uses: Vulnerable[]): Severity {
  const worstOf = (use: Vulnerable["use"]): Severity =>
    observationsOf(
      uses.filter((one) => one.use === use),
      [],
    )[0]?.severity ?? "info";
  const production = worstOf("production");
  return production === "info" && worstOf("dev") !== "info" ? "warning" : production;
}

function unmeasured(reason: string, nextStep: string): Inspection {
  return { status: "not-measured", reason, nextStep };
}
