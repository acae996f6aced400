import { unique } from "../../../domain/collections.js";
import { folderOf, foldersAbove } from "../../../domain/paths.js";
import { readableText } from "../../../domain/text.js";
import type { Search } from "../../../repo/history/losses.js";
import { showCommand } from "../candidate.js";
import type { ClaimKind } from "../claim-kind.js";
import type { Claim, Found } from "../claim.js";
import { isForContributors, isProse } from "../documents.js";
import { lostFacts } from "../judge/lost-facts.js";
import { type Project, projectOf } from "../judge/project.js";
import { sentenceOf } from "../judge/wording.js";
import { letters } from "../site/slugs.js";
import { compareVersions, type Manifest, manifestOf } from "../manifests.js";

export interface Facts {
  runtime: string;
  /** The words before it make it a condition, as in "on Node 18+". */
  isCondition?: boolean;
}

const LANGUAGE =
  /(?:\b|(?<=\b__?))(Node(?:\.?[jJ][sS])?|node(?:\.?js)?|Go(?:lang)?|[pP]ython|Ruby|Rust|rustc|MSRV|PHP|Java|JDK)(?:\]\([^)\s]*\))?(?:[ \n*_`:(|]|[vV]ersions?|\b(?:for [\w-]+ )?is\b|\b(?:now|currently)\b){1,9}/;
const NUMBER =
  /((?:>=|≥|&gt;=|at least) ?`?)?v?(\d{1,2}(?:\.\d+){0,2})(?![\d]|\.\d)((?:\.x)?[*_`]{0,2}(?:\+|,?\s\(?(?:or|and)\s(?:newer|later|higher|above|greater|up)))?/;
const STATED = new RegExp(LANGUAGE.source + NUMBER.source, "dg");
const AT_LEAST = /\b(at least|minimum|MSRV|requires?)\b[^.,;]{0,40}$/i;
/** The first of a list of versions is the oldest. */
const SUPPORTS =
  /\b(supports|(?:runs|works|tested|supported|compatible) (?:on|with|against))\s[*_`[]*$/i;
const OTHER_RELEASE = /\b(not|last|final|still)\b|n't\b|\d\.[\dx]/i;
const CONDITION =
  /(?<!\b(works?|runs?|compatible|built|tested|supported|written) )\b(on|in|for|with|since|from|using|under|by|targets?|targeting)\W*$|\b(if|when|unless|only)\b[^.]*$/i;
/** The pages and sections that say what the project as a whole needs. */
const FRONT_PAGE =
  /(^|\/)(readme|index|intro|install|getting.?started|quick.?start|setup|faq|requirements)[^/]*$/i;
const NEEDS = /^\W*(system )?(requirements|pre-?requisites)/i;
const REQUIREMENT =
  /requir|tested|prereq|need|install|support|minimum|msrv|version|set ?up|stack|develop|environment|start|depend|build|compatib|technolog|overview|language|runtime/i;

const READERS_CODE =
  /\b(your|my) (own )?(code\w*|projects?|apps?|applications?|packages?|librar\w+|scripts?)\b/i;
const STATES_NEED = /\b(requir\w+|needs?|minimum|at least|supports?|language|runtime)\b/i;
/** A proper name before the verb. */
const SUBJECT =
  /\b(?!It\b|This|That|Which|\w+(?:ing|ion|ment)\b)([A-Z][\w.-]+)[*\]]* (?:itself |also |now )?(?:requires|needs)\b/;

/** The project runs on a stated version of its language. */
export const runtime: ClaimKind<Facts> = {
  read: { prose: (_, { format }, source) => (isProse(format) ? statedIn(source) : []) },
  async judge(claims, evidence) {
    const project = projectOf(evidence);
    const behind = claims.flatMap((claim) => {
      const [path, manifest] = manifestFor(claim, project) ?? [];
      const least = manifest?.runtime?.least;
      return path && least && !allows(least, claim) ? { claim, path, least } : [];
    });
    const keyOf = ({ claim, path }: (typeof behind)[number]): string => `${path} ${claim.name}`;
    const search: Search<string> = {
      name: "runtimes",
      key: JSON.stringify(unique(behind.map(keyOf)).sort()),
      covers: (path) => behind.some((one) => one.path === path),
      read(path, bytes) {
        const then = manifestOf(path, readableText(bytes)).runtime?.least;
        const held = behind.filter(
          (one) => one.path === path && (then === undefined || allows(then, one.claim)),
        );
        return new Map(held.map((one) => [keyOf(one), then ?? ""]));
      },
    };
    const lost = await lostFacts(
      behind,
      { what: "Runtime versions", search, keyOf },
      evidence.past,
    );
    const commits = new Map(lost.map(([one, { commit }]) => [one, commit]));
    return behind.map((one) => {
      const [{ claim, path, least }, commit] = [one, commits.get(one)];
      return {
        claim,
        kind: "stale-version",
        subject: `runtime ${claim.runtime} ${claim.name}`,
        message: `It says that ${claim.runtime} ${claim.name} is enough, but ${path} asks for ${least}.`,
        remedy: `State ${least} as the oldest version.`,
        evidence: commit
          ? `${showCommand(commit)} raises the oldest version in ${path} above ${claim.name}.`
          : `No version of ${path} was found that allowed ${claim.name}.`,
        commit,
        // The front page speaks of this project, whenever it was written.
        isOwnName: /^readme\.\w+$/i.test(claim.document.path),
        doubt: doubtAbout(claim, path, project),
      };
    });
  },
};

function statedIn(source: string): Found<Facts>[] {
  const found: Found<Facts>[] = [];
  for (let match = STATED.exec(source); match; match = STATED.exec(source)) {
    const [, written = "", sign, version = "", more] = match;
    const before = source.slice(Math.max(match.index - 80, 0), match.index);
    const isListed = SUPPORTS.test(before) && !OTHER_RELEASE.test(before);
    if (!sign && !more && !isListed && !AT_LEAST.test(before + written)) continue;
    const name = written
      .toLowerCase()
      .replace(/\.?js$|lang$/, "")
      .replace(/rustc|msrv/, "rust")
      .replace("jdk", "java");
    // "Python 3" names the language, and no release of it.
    if (!version.includes(".") && name !== "node" && name !== "java") continue;
    const offset = match.indices?.[3]?.[0];
    found.push({
      text: source.startsWith(`${version}.x`, offset) ? `${version}.x` : version,
      name: name === "java" ? version.replace(/^1\./, "") : version,
      runtime: name,
      offset,
      isCondition: CONDITION.test(before),
    });
  }
  return found;
}

/** "Node 20" is true of 20.19, and nobody states Go's patch number. */
function allows(least: string, { name }: Claim): boolean {
  const steps = Math.min(name.split(".").length, 2);
  return compareVersions(least.split(".").slice(0, steps).join("."), name) <= 0;
}

/** The nearest manifest above the document that states this runtime. */
function manifestFor(
  { document, runtime: name }: Claim<Facts>,
  { manifests }: Project,
): [string, Manifest] | undefined {
  const stating = [...manifests].filter(([, manifest]) => manifest.runtime?.name === name);
  return foldersAbove(document.path).flatMap((folder) =>
    stating.filter(([path]) => folderOf(path) === folder),
  )[0];
}

/** Whether its sentence is about the reader's code, or says what some other program needs. */
function isAboutAnother(claim: Claim<Facts>, { packages, programs }: Project): boolean {
  const { whole, before } = sentenceOf(claim.setting());
  const isAnswer = claim.setting().headings.at(-1)?.trim().endsWith("?") ?? false;
  if (READERS_CODE.test(before) || (isAnswer && !STATES_NEED.test(whole))) return true;
  const subject = SUBJECT.exec(before)?.[1]?.toLowerCase();
  return (
    subject !== undefined &&
    ![...packages, ...programs].some((own) => letters(own).includes(letters(subject)))
  );
}

function doubtAbout(claim: Claim<Facts>, path: string, project: Project): string | undefined {
  const [{ manifests }, { prose, headings }] = [project, claim.setting()];
  if (isAboutAnother(claim, project))
    return "it may be about the reader's code, or another program";
  if (claim.isCondition || !REQUIREMENT.test([prose, ...headings].join(" ")))
    return "it may be about one feature, and not what the project needs";
  const { document } = claim;
  if (isForContributors(document)) return undefined;
  if (claim.runtime === "go" && claim.name === "1.21")
    return "that version of Go fetches a newer one by itself";
  if (!FRONT_PAGE.test(document.path) && !NEEDS.test(headings.at(-1) ?? ""))
    return "it may be about one feature, and not what the project needs";
  if (/^(.*\/)?(examples?|samples?|templates?|benchmarks?)\/(.*\/)?readme/i.test(document.path))
    return "a sample may need less than the project";
  // A workspace's own manifest says what its contributors need.
  const allowsIt = ({ runtime: own, isPrivate }: Manifest): boolean =>
    isPrivate === false && (own === undefined || allows(own.least, claim));
  return manifests.get(path)?.isPrivate && [...manifests.values()].some(allowsIt)
    ? "a published package still allows it"
    : undefined;
}
