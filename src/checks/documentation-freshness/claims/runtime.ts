import { groupBy, unique } from "../../../domain/collections.js";
import { folderOf, foldersAbove, nameOf } from "../../../domain/paths.js";
import { readableText } from "../../../domain/text.js";
import type { Search } from "../../../repo/history/losses.js";
import { showCommand } from "../candidate.js";
import type { ClaimKind } from "../claim-kind.js";
import type { Claim } from "../claim.js";
import { isForContributors, isProse } from "../documents.js";
import { floorsOf } from "../floors.js";
import { lostFacts } from "../judge/lost-facts.js";
import { type Project, projectOf } from "../judge/project.js";
import { sentenceOf } from "../judge/wording.js";
import { type Facts, runtimesIn } from "../read/runtimes.js";
import { letters } from "../site/slugs.js";
import { compareVersions, type Manifest } from "../manifests.js";

const LANGUAGES = /^(node|go|python|ruby|rust|php|java)$/;
/** The pages and sections that say what the project as a whole needs. */
const FRONT_PAGE =
  /(^|\/)(readme|index|intro|install|getting.?started|quick.?start|setup|faq|requirements)[^/]*$/i;
const NEEDS = /^\W*(system |build )?(requirements|pre-?requisites)/i;
const ON_NEEDS = /requi|install|compat|support|depend|version/i;
const REQUIREMENT =
  /requir|tested|prereq|need|install|support|minimum|msrv|version|set ?up|stack|develop|environment|start|depend|build|compatib|technolog|overview|language|runtime/i;

const READERS_CODE =
  /\b(your|my) (own )?(code\w*|projects?|apps?|applications?|packages?|librar\w+|scripts?)\b/i;
const STATES_NEED = /\b(requir\w+|needs?|minimum|at least|supports?|language|runtime)\b/i;
/** A proper name before the verb. */
const SUBJECT =
  /\b(?!It\b|This|That|Which|\w+(?:ing|ion|ment)\b)([A-Z][\w.-]+)[*\]]* (?:itself |also |now )?(?:requires|needs)\b/;
const OWN_SUBJECT = /^\W*([\w.-]+)\W* (?:requires|needs|is an?) \W*\w+(?: version)?\W*v?$/;

/** The project runs on a stated version of its language, or of a package that its users bring. */
export const runtime: ClaimKind<Facts> = {
  read: {
    prose: (_, { format }, source) => (isProse(format) ? runtimesIn(source) : []),
  },
  async judge(claims, evidence) {
    const project = projectOf(evidence);
    const byFolder = groupBy(project.manifests.keys(), folderOf);
    const behind = claims.flatMap((claim) => {
      const floorIn = (path: string): string | undefined =>
        floorOf(
          claim,
          evidence.cache.get("floors", path, (text) => floorsOf(path, text)),
        );
      const path = foldersAbove(claim.document.path)
        .flatMap((folder) => byFolder.get(folder) ?? [])
        .find(floorIn);
      const least = path && floorIn(path);
      if (!path || !least || allows(least, claim)) return [];
      return claim.form === "item" && !listsNeeds(claim) ? [] : { claim, path, least };
    });
    const keyOf = ({ claim, path }: (typeof behind)[number]): string =>
      `${path} ${claim.runtime} ${claim.name}`;
    const search: Search<string> = {
      name: "runtimes",
      key: JSON.stringify(unique(behind.map(keyOf)).sort()),
      covers: (path) => behind.some((one) => one.path === path),
      read(path, bytes) {
        const floors = floorsOf(path, readableText(bytes));
        const held = behind.filter(
          (one) => one.path === path && allows(floorOf(one.claim, floors) ?? "0", one.claim),
        );
        return new Map(held.map((one) => [keyOf(one), ""]));
      },
    };
    const lost = await lostFacts(
      behind,
      { what: "Runtime versions", search, keyOf },
      evidence.past,
    );
    const commits = new Map(lost.map(([one, { commit }]) => [one, commit]));
    const isOfAddOn = ({ document, line }: Claim): boolean =>
      claims.some(
        (one) =>
          one.document === document &&
          Math.abs(one.line - line) === 1 &&
          project.packages.has(one.runtime),
      );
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
        doubt: isOfAddOn(claim)
          ? "its list asks for this project too, so it may be a plugin's"
          : doubtAbout(claim, path, project),
      };
    });
  },
};

/** "Node 20" is true of 20.19, and nobody states Go's patch number. */
function allows(least: string, { name }: Claim): boolean {
  const steps = Math.min(name.split(".").length, 2);
  return compareVersions(least.split(".").slice(0, steps).join("."), name) <= 0;
}

function floorOf(
  { runtime: name }: Facts,
  floors: Record<string, string> = {},
): string | undefined {
  return Object.hasOwn(floors, name) ? floors[name] : undefined;
}

function listsNeeds({ setting }: Claim): boolean {
  const { headings, leads } = setting();
  return NEEDS.test(headings.at(-1) ?? "") || /\bminim(um|al) versions\b/i.test(leads.at(-1) ?? "");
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

/** "Kiln requires Rust 1.75" and "Kiln is a Python 3.8+ library" are about the whole, on whatever page. */
function isSaidOfProject(claim: Claim<Facts>, { packages, programs }: Project): boolean {
  const [, subject] = OWN_SUBJECT.exec(sentenceOf(claim.setting()).before) ?? [];
  return (
    subject !== undefined &&
    [...packages, ...programs].some((own) => letters(nameOf(own)) === letters(subject))
  );
}

function doubtAbout(claim: Claim<Facts>, path: string, project: Project): string | undefined {
  const [{ manifests }, { prose, headings }] = [project, claim.setting()];
  if (isAboutAnother(claim, project))
    return "it may be about the reader's code, or another program";
  const isOfProject =
    claim.isAlone && LANGUAGES.test(claim.runtime) && /^readme\.\w+$/i.test(claim.document.path);
  const isSaid = isSaidOfProject(claim, project);
  if (
    claim.isCondition ||
    !(claim.form || isSaid || isOfProject || REQUIREMENT.test([prose, ...headings].join(" ")))
  )
    return "it may be about one feature, and not what the project needs";
  const { document } = claim;
  if (isForContributors(document) && LANGUAGES.test(claim.runtime)) return undefined;
  const isOfWhole =
    LANGUAGES.test(claim.runtime) || headings.length < 2 || ON_NEEDS.test(headings.at(-1) ?? "");
  if (!isOfWhole) return "it may be about one feature, and not what the project needs";
  if (claim.runtime === "go" && claim.name === "1.21")
    return "that version of Go fetches a newer one by itself";
  if (!isSaid && !FRONT_PAGE.test(document.path) && !NEEDS.test(headings.at(-1) ?? ""))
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
