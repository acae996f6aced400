import { groupBy, memoize, once } from "../../../domain/collections.js";
import { nameOf } from "../../../domain/paths.js";
import { hasMigrationTitle, isPage } from "../../../repo/document-kinds.js";
import type { Candidate } from "../candidate.js";
import type { Claim } from "../claim.js";
import type { Evidence } from "../claim-kind.js";
import { isProse } from "../documents.js";
import { isAgentFile } from "../judge/bases.js";
import { FOR_THE_CLIENT } from "../judge/name-doubts.js";
import { projectOf } from "../judge/project.js";
import { leavesPackagedSkill } from "../site/destinations.js";
import { isUnder } from "../tree.js";

const IMPORT = /\bimport\s+(?:type\s+)?\{([^{}]{1,500})\}\s*from\s*["']((?:@[\w-]+\/)?\w[\w.-]*)/g;
const NAMES = /^stale-(identifier|version)$/;
/** A file at the top, or in a tool's hidden folder, which any project may have. */
const ANY_PROJECTS_PATH = /^([^/]+$|\.(?!github\/))/;

/** A page about something else may use a name that the code also happened to have. */
export function weighCoincidences(
  candidates: readonly Candidate[],
  claims: readonly Claim[],
  evidence: Evidence,
): Candidate[] {
  const { tree } = evidence;
  const textOf = (path: string): string => tree.read(path, []) ?? "";
  const ownNames = once(() => {
    const { packages, programs } = projectOf(evidence);
    return new Set([...packages, ...programs]);
  });
  const dependencies = once(() =>
    projectOf(evidence).dependencies.filter((name) => !ownNames().has(name)),
  );
  const skillOf = memoize((path: string) => tree.skillOf(path));
  const leavesSkill = leavesPackagedSkill(tree);
  const bySkill = once(() => groupBy(claims, ({ document }) => skillOf(document.path)));

  /** It names a source file of this repository, or one of its programs or packages. */
  const isAboutThisProject = memoize((skill: string): boolean => {
    const words = new Set(textOf(`${skill}/SKILL.md`).match(/(?<=[`"'])[@\w][\w@/.-]*/g));
    return (
      [...ownNames()].some((name) => words.has(name) || nameOf(skill).includes(nameOf(name))) ||
      (bySkill().get(skill) ?? []).some(
        ({ name }) => tree.product().has(name) && name.includes("/") && !isUnder(name, skill),
      )
    );
  });

  const namesByPage = groupBy(
    candidates.filter(({ kind }) => kind === "stale-identifier"),
    ({ claim }) => claim.document.path,
  );
  /** Two or more of the names that its page has lost are doubtful, and they are at least half. */
  const isAmongDoubts = memoize((path: string): boolean => {
    const names = groupBy(namesByPage.get(path) ?? [], ({ subject }) => subject);
    const doubted = [...names.values()].filter((same) => same.every(({ doubt }) => doubt)).length;
    return doubted >= 2 && doubted * 2 >= names.size;
  });

  const doubtAbout = ({
    kind,
    subject,
    claim,
    commit,
    definedIn,
    lostFrom,
    isOwnName,
  }: Candidate): string | undefined => {
    const { name, document } = claim;
    const source = definedIn ?? lostFrom?.path;
    const path = kind === "stale-path" ? subject.replace("path ", "") : undefined;
    if (path !== undefined && document.path.startsWith(".") && leavesSkill(document.path, path))
      return "its skill is a package, written for any project";
    const isGeneral =
      path === undefined
        ? NAMES.test(kind) && isProse(document.format)
        : commit !== undefined && ANY_PROJECTS_PATH.test(path) && !isPage(path);
    const skill = isGeneral && skillOf(document.path);
    if (
      skill &&
      !subject.startsWith("module ") &&
      !isUnder(source ?? path ?? "", skill) &&
      !isAboutThisProject(skill)
    )
      return "its skill names nothing else of this project, so it may be written for any";
    if (kind !== "stale-identifier") return undefined;
    if (hasMigrationTitle(textOf(document.path)))
      return "its page is a migration guide, which shows the old names too";
    // Agents write lost names into their own files from memory.
    const isFreeText = isProse(document.format) && !isAgentFile(document.path) && !isOwnName;
    if (isFreeText && isAmongDoubts(document.path))
      return "the page has other names that the code lacks and that may be right, so it may describe a dependency";
    // A program that it depends on may read a variable that only a sample of settings listed.
    const reader =
      /^\.?env\b|compose/.test(nameOf(source ?? subject)) &&
      !FOR_THE_CLIENT.test(name) &&
      dependencies().find((one) => name.startsWith(`${one.replaceAll("-", "_").toUpperCase()}_`));
    if (reader) return `the dependency ${reader} may read it`;
    const others = [...textOf(document.path).matchAll(IMPORT)].find(
      ([, names = "", from = ""]) =>
        names.split(/[\s,]+/).includes(name) && dependencies().includes(from),
    )?.[2];
    return others && `the page imports it from the dependency ${others}`;
  };
  return candidates.map((one) => {
    const doubt = one.doubt === undefined && doubtAbout(one);
    return doubt ? { ...one, doubt } : one;
  });
}
