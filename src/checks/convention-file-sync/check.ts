import type { Observation } from "../../domain/finding.js";
import { pathMatcher } from "../../domain/globs.js";
import { type Gap, ran, skipped } from "../../domain/outcome.js";
import type { Rule } from "../../domain/rule.js";
import { count } from "../../domain/text.js";
import { everTracked } from "../../repo/history/paths.js";
import type { Repo } from "../../repo/repo.js";
import type { Check } from "../check.js";
import { historyGap, noSubjects, readOrNote } from "../shared/coverage.js";
import { namedPaths } from "../shared/rule-text.js";
import { type Copy, lacking, outdated } from "./convention-drift.js";
import { guidelinesOf, passagesOf } from "./guidance.js";
import { pastGuidelines } from "./past-guidance.js";

const USUAL_PLACES = [".cursor/rules", ".github/copilot-instructions.md", ".windsurf/rules"];

export const check: Check = async (context) => {
  const { repo, rule, harness } = context;
  if (!harness) return skipped("not-applicable", "There is no HARNESS.md to compare with.");
  const isExcluded = pathMatcher(rule.exclude);
  const places = placesOf(repo, rule).filter((place) => !isExcluded(place));
  const files = await repo.files();
  const gaps: Gap[] = [];
  const copies: Copy[] = [];
  const missing: { path: string; existed: boolean }[] = [];
  for (const path of places) {
    const held = files
      .filter(pathMatcher([repo.realPath(path) ?? path]))
      .filter((file) => !isExcluded(file));
    const passages = held.flatMap((file) => passagesOf(file, readOrNote(repo, file, gaps) ?? ""));
    if (held.length > 0) copies.push({ path, passages });
    else if ((await repo.ignored([path, `${path}/`], "project")).size > 0) {
      gaps.push({ path, message: `${path} is ignored by git, so it was not compared.` });
    } else missing.push({ path, existed: await everTracked(context, [path]) });
  }
  if (copies.length === 0 && !missing.some(({ existed }) => existed)) {
    return noSubjects(rule, `convention files (${places.join(", ")})`);
  }

  const history = await repo.history();
  if (history !== "full") gaps.push(historyGap(history, "What HARNESS.md has dropped or reworded"));
  const guidelines = guidelinesOf(harness);
  const passages = copies.flatMap((copy) => copy.passages);
  const past = history === "none" ? [] : await pastGuidelines(context, harness, passages);

  // Only a rule that the team declared asks for files that they have never had.
  const observations = missing.filter(({ existed }) => existed || rule.line > 0).map(notThere);
  const leads: string[] = [];
  for (const copy of copies.filter(({ path }) => !gaps.some((gap) => gap.path?.startsWith(path)))) {
    const lacks = lacking(copy, guidelines, harness.path);
    observations.push(...lacks.observations, ...outdated(copy, guidelines, past, harness.path));
    leads.push(...lacks.leads);
  }
  gaps.push({
    message: "Whether what the files say in their own words agrees with HARNESS.md.",
    needsJudgement: true,
  });
  const compared = count(
    guidelines.length,
    "convention or constraint",
    "conventions and constraints",
  );
  return ran(observations, {
    gaps,
    leads,
    notes: [`Looked for ${compared} in ${places.join(", ")}.`],
  });
};

function placesOf(repo: Repo, rule: Rule): string[] {
  if (rule.paths.length > 0) return rule.paths.map((path) => path.replace(/^\.\/|\/$/g, ""));
  const named = namedPaths(repo, rule).flatMap(({ path }) =>
    /HARNESS\.md$/i.test(path) ? [] : [path],
  );
  return named.length > 0 ? named : USUAL_PLACES;
}

function notThere({ path, existed }: { path: string; existed: boolean }): Observation {
  return {
    subject: "missing",
    kind: "missing-file",
    path,
    message: `${path} does not exist.`,
    evidence: existed ? "Git history has it; the working tree does not." : "The rule names it.",
    remedy: "Write it from HARNESS.md or, if nobody uses that assistant, take it out of the rule.",
  };
}
