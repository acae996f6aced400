import { groupBy, unique } from "../../../domain/collections.js";
import { folderOf, nameOf } from "../../../domain/paths.js";
import { isInstructions, isTemplate } from "../../../repo/document-kinds.js";
import { readRemote } from "../../../repo/head.js";
import type { Candidate } from "../candidate.js";
import type { Evidence } from "../claim-kind.js";
import type { Claim as AnyClaim } from "../claim.js";
import { type Document, isForContributors, isProse } from "../documents.js";
import { sectionAround } from "../read/blocks.js";
import { letters } from "../site/slugs.js";
import { COMMON, NOUNS, selected, type TaskCall, type TaskFile } from "../task-files.js";
import type { Tree } from "../tree.js";
import { basesOf, isAgentFile } from "./bases.js";
import { projectOf } from "./project.js";
import { doubtFromWording, isGivenAsExample, isNegated } from "./wording.js";

type Claim = AnyClaim<TaskCall>;

/** How many of a page's tasks must run here, for each that does not, to show that all are meant to. */
const RUNNING = 3;
/** "Clone the Name repository", or a clone that is then entered. */
const CLONE =
  /\b[cC]lone the (?!Git)(?=[A-Z[`])[[`]*([\w./-]+)\S* repo|\bgit clone .{0,200}\/([\w-]+)(?:\.git)?[\s&]+cd \2\s/g;

/** The tasks that nothing runs, on a page whose commands are for this repository. History has explained those in `judged`. */
export function inventedTasks(
  claims: readonly Claim[],
  judged: ReadonlySet<AnyClaim>,
  filesFor: (claim: Claim) => TaskFile[],
  tree: Tree,
): Candidate[] {
  const pages = groupBy(claims, ({ document, runs }) => `${runs} ${document.path}`);
  return [...pages.values()].flatMap((all) => {
    const { document } = all[0] as Claim;
    const unheardOf = all.filter((claim) => !judged.has(claim));
    const among = (some: Claim[]): Candidate[] =>
      some.flatMap((claim) => invented(claim, filesFor(claim), tree));
    if (isAgentFile(document.path) || isGuide(document)) return among(unheardOf);
    if (!mayBeForHere(document, tree) || all.length <= RUNNING) return [];
    // The page may have its reader define the task.
    const page = tree.read(document.path, []) ?? "";
    const missing = among(
      unheardOf.filter(({ name }) => !page.includes(`"${name}":`) && !page.includes(`\n${name}:`)),
    );
    if (missing.length === 0) return [];
    const running = all
      .filter((claim) => filesFor(claim).some(({ tasks }) => tasks().runs(claim.name)))
      .map(({ name }) => name);
    const isOwn =
      running.some((name) => !COMMON.test(name)) &&
      unique(running).length >= unique(missing.map(({ subject }) => subject)).length * RUNNING;
    return isOwn ? missing : [];
  });
}

/** Doubts those whose section has just sent the reader to a clone of another repository. */
export async function weighClones(all: Candidate[], evidence: Evidence): Promise<Candidate[]> {
  if (all.length === 0) return all;
  const { tree } = evidence;
  const remote = await readRemote(tree.repo);
  const own = [remote?.repository ?? [], ...projectOf(evidence).packages]
    .flat()
    .map(nameOf)
    .map(letters);
  return all.map((one) => {
    const { above } = sectionAround(tree.read(one.claim.document.path, []) ?? "", one.claim.line);
    const [, named, entered] = [...above.join("\n").matchAll(CLONE)].at(-1) ?? [];
    const other = named ?? entered;
    return other === undefined ||
      own.some((name) => letters(other).includes(name) || name.includes(letters(other)))
      ? one
      : { ...one, doubt: one.doubt ?? `it may be run in the clone of ${other}` };
  });
}

/** A site's manual, a skill and a template give commands for other projects. */
function mayBeForHere(document: Document, tree: Tree): boolean {
  const { path, format } = document;
  return (
    isProse(format) &&
    !isInstructions(path) &&
    !isTemplate(path) &&
    (tree.siteOf(path) === undefined || isForContributors(document))
  );
}

/** A guide for contributors, and no skill or command for some task. */
function isGuide(document: Document): boolean {
  return (
    isForContributors(document) &&
    !isInstructions(document.path) &&
    /contributing/i.test(document.path)
  );
}

/** One that no file of its kind here runs. */
function invented(claim: Claim, files: readonly TaskFile[], tree: Tree): Candidate[] {
  const { name, runs, mayBeProgram } = claim;
  const bases =
    claim.workspace === undefined ? basesOf(claim, tree) : selected(files, claim.workspace);
  const own = bases.flatMap((base) => files.filter(({ path }) => folderOf(path) === base))[0];
  // Make builds a file by its own rules, and `npm start` runs server.js.
  if (
    !own ||
    (mayBeProgram && (!COMMON.test(name) || name === "serve")) ||
    /[./]|^start$|^(my|your|foo|some|script|command|target|task|name|x+)\b/i.test(name)
  )
    return [];
  if (files.some(({ tasks }) => tasks().runs(name)) || own.tasks().isOpen || tree.has(name))
    return [];
  return [
    {
      claim,
      kind: "stale-script",
      subject: `${runs} ${folderOf(own.path)} ${name}`,
      message: `${own.path} has no ${NOUNS[runs]} \`${name}\`.`,
      remedy: "Give the command that does this, or remove the step.",
      evidence: `No file of its kind defines ${name}, and this one was not found to have lost it.`,
      isOwnName: true,
      doubt:
        isNegated(claim) || isGivenAsExample(claim)
          ? "it is given as an example, or ruled out"
          : doubtFromWording(claim),
    },
  ];
}
