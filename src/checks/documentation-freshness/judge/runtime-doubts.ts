import { isRootReadme } from "../../../repo/document-kinds.js";
import { nameOf } from "../../../domain/paths.js";
import type { Claim } from "../claim.js";
import { type Document, isForContributors } from "../documents.js";
import { compareVersions, type Manifest } from "../manifests.js";
import type { Facts } from "../read/runtimes.js";
import { letters } from "../site/slugs.js";
import type { Project } from "./project.js";
import { sentenceOf } from "./wording.js";

export const LANGUAGES =
  /^(node|go|python|ruby|rust|php|java|elixir|swift|cmake|(mac|i)os|\.net( framework)?)$/;
/** The pages and sections that say what the project as a whole needs. */
const FRONT_PAGE =
  /(^|\/)(\d+[-._])?(readme|index|intro|install|getting.?started|quick.?start|setup|faq|requirements)[^/]*$/i;
const NEEDS =
  /^\W*((system|build|development|software|minimum) )?(requirements|pre-?requisites|dependencies\b)|^\W*(what you('ll| will)? need|(tools|software) required|required (tools|software))/i;
const INSTALL_PAGE = /^([^/]+\/)?(install(ation|ing)?|getting.?started|quick.?start)\.\w+$/i;
const BUILDING = /^\W*(build(ing)?\W*$|contribut|develop(ment|ing)\b)|from source/i;
const ON_NEEDS = /requi|install|compat|support|depend|version/i;
const REQUIREMENT =
  /requir|make sure|ensure|(works|runs) on|tested|prereq|need|install|support|minimum|msrv|version|set ?up|stack|develop|environment|start|depend|build|compatib|technolog|overview|architecture|language|runtime/i;

const READERS_CODE =
  /\b(your|my) (own )?(code\w*|projects?|apps?|applications?|packages?|librar\w+|scripts?)\b/i;
const STATES_NEED = /\b(requir\w+|needs?|minimum|at least|supports?|language|runtime)\b/i;
/** A proper name before the verb. */
const SUBJECT =
  /\b(?!It\b|This|That|Which|\w+(?:ing|ion|ment)\b)([A-Z][\w.-]+)[*\]]* (?:itself |also |now )?(?:requires|needs)\b/;
const OWN_SUBJECT = /^\W*([\w.-]+)\W* (?:requires|needs|is an?) \W*\w+(?: version)?\W*v?$/;

const ASKS_FOR =
  /\b(you('ll| will)? need|runtime is|pinned to|(project|repo\w*|we) (currently )?uses?|(sure|ensure) (that )?you have|[iI]nstall)\W+(\w+\W+){0,2}$/;
const COMPARES =
  /\b(not|no|old|older|supported|than|up to|until|dropped|e\.g|example|except)\b|n't\b/i;

const STACK_HEADING = /\bstack\b|technolog|built with|overview|architecture|(front|back).?end/i;
const MADE_WITH = /\b(built (with|on|using)|written in|powered by)\b|\bis an? (\S+ v?)?$/i;

/** "Node 20" is true of 20.19, and nobody states Go's patch number. */
export function allows(least: string, { name, form, runtime }: Claim<Facts>): boolean {
  // Nobody keeps up the minor version of each package in a list.
  const most = form === "bare" && !LANGUAGES.test(runtime) ? 1 : 2;
  const steps = Math.min(name.split(".").length, runtime === ".net framework" ? 3 : most);
  return compareVersions(least.split(".").slice(0, steps).join("."), name) <= 0;
}

export function describesProject(document: Document): boolean {
  const { path } = document;
  return isRootReadme(path) || (isForContributors(document) && !path.includes("skills/"));
}

export function listsNeeds({ setting }: Claim): boolean {
  const { headings, leads } = setting();
  return NEEDS.test(headings.at(-1) ?? "") || /\bminim(um|al) versions\b/i.test(leads.at(-1) ?? "");
}

/** Whether a name and a number stand among the requirements, or in a sentence that asks for them. */
export function statesNeed(claim: Claim<Facts>): boolean {
  const { whole, before } = sentenceOf(claim.setting());
  // "(if you do not use Docker)" says who needs it.
  const compares = COMPARES.test(whole.replace(/\(if you[^)]*\)/i, ""));
  return !claim.isCondition && !compares && (listsNeeds(claim) || ASKS_FOR.test(before));
}

export function isAboutBuilding({ setting, document, isCondition }: Claim<Facts>): boolean {
  const [{ headings }, { whole }] = [setting(), sentenceOf(setting())];
  const isForBuilders =
    isForContributors(document) ||
    /\bto build(\W*$| [-–—(]| (it|this|the (code|project|solution))\b)/.test(whole) ||
    headings.slice(1).some((heading) => BUILDING.test(heading));
  return isForBuilders && !isCondition && !COMPARES.test(whole);
}

/** Whether it is among the requirements of the page that tells how to install the project. */
export function isInstallNeed(claim: Claim): boolean {
  return INSTALL_PAGE.test(claim.document.path) && listsNeeds(claim);
}

/** Whether a name and a number stand among what the project is made with. */
export function listsStack({ setting, isCondition, isLabelled }: Claim<Facts>): boolean {
  const [{ headings }, { before }] = [setting(), sentenceOf(setting())];
  if (isLabelled || MADE_WITH.test(before))
    return !/\b(if|when|unless|since|from|than)\b/i.test(before);
  // What follows a link and a dash describes the page that it leads to.
  const isEntry = before.length < 60 && !/\[.* [-–—] /.test(before);
  return isEntry && !isCondition && STACK_HEADING.test(headings.at(-1) ?? "");
}

/** Whether its sentence is about the reader's code, or says what some other program needs. */
export function isAboutAnother(claim: Claim<Facts>, { packages, programs }: Project): boolean {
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

export function doubtAbout(
  claim: Claim<Facts>,
  path: string,
  project: Project,
): string | undefined {
  const [{ manifests }, { prose, headings }] = [project, claim.setting()];
  // A .NET package has the name of its project's file.
  const packages = path.endsWith("proj") ? new Set([nameOf(path)]) : project.packages;
  if (isAboutAnother(claim, { ...project, packages }))
    return "it may be about the reader's code, or another program";
  const isOfProject =
    claim.isAlone && LANGUAGES.test(claim.runtime) && isRootReadme(claim.document.path);
  const isSaid = claim.isLabelled || isSaidOfProject(claim, project);
  if (
    (claim.isCondition && claim.form !== "bare") ||
    !(
      claim.form ||
      isSaid ||
      isOfProject ||
      REQUIREMENT.test([prose, ...headings].join(" ")) ||
      /requirements/i.test(nameOf(claim.document.path))
    )
  )
    return "it may be about one feature, and not what the project needs";
  const { document } = claim;
  if (isForContributors(document) && (LANGUAGES.test(claim.runtime) || claim.form === "bare"))
    return undefined;
  const isOfWhole =
    LANGUAGES.test(claim.runtime) ||
    claim.form !== undefined ||
    headings.length < 2 ||
    ON_NEEDS.test(headings.at(-1) ?? "");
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
