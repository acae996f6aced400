import { groupBy } from "../../../domain/collections.js";
import { nameOf } from "../../../domain/paths.js";
import { isInstructions } from "../../../repo/document-kinds.js";
import type { Removals } from "../doc-history.js";
import { isForContributors, isSource } from "../documents.js";
import { isUnder, resolveFrom, type Tree } from "../tree.js";
import { isInUsualFolder } from "./common-paths.js";
import type { MissingPath } from "./path-facts.js";
import { isManual } from "./removed-paths.js";
import { sentenceOf } from "./wording.js";

const FILE = /(?<![\w./*-])(?:[\w-]+\/)+[\w.-]+\.[a-z]{1,5}(?![\w/*-])/g;
/** The words before a file that each run has one of. */
const ONE_PER_RUN =
  /\b(an?|one|(creat|writ|sav|generat)(es?|ing)( (it|them))?( (to|as|in))?( the)?)\s+(new\s+)?[`*]*$/i;
/** A path with a folder takes plainer words. */
const WRITTEN_TO = /\b(write|save)s? (\w+ ){0,3}to [`*]*$/i;
const ADDS = /\b(add|append|paste)\b|添加|加入|追加/i;
/** Where a tool keeps its settings, in a project or at home. */
const IN_HIDDEN_FOLDER = /(?<=[\s`]|~\/)\.\w[\w./-]{0,99}\/[\w.-]{0,99}\w/g;
const RUN_FROM =
  /\b(?:from|in|inside|within|to) (?:the )?[`"'*]*([\w./-]+)[`"'*]* (?:sub)?(?:directory|folder)\b/gi;
const LINES_ABOVE = 8;

/** Doubts the removed paths that only share a name with a file of the reader's. A page means one file by one path. */
export function weighReadersPaths(
  all: readonly MissingPath[],
  tree: Tree,
  removals: Removals,
): MissingPath[] {
  return [...groupBy(all, ({ claim, path }) => `${claim.document.path} ${path}`).values()].flatMap(
    (same) => {
      const doubt = same.map((one) => doubtFromPage(one, tree, removals)).find(Boolean);
      return doubt ? same.map((one) => ({ ...one, doubt: one.doubt ?? doubt })) : same;
    },
  );
}

function doubtFromPage(missing: MissingPath, tree: Tree, removals: Removals): string | undefined {
  if (isMadeBySkill(missing, tree)) return "the skill may make it when it runs";
  if (isCalledReaders(missing, tree)) return "it may be in the reader's project";
  const longer = longerName(missing, tree, removals) ?? inFolderToRunFrom(missing, tree);
  if (longer) return `it may be short for ${longer}`;
  return isAmongSamples(missing, tree, removals)
    ? "a path beside it never existed, so both may be in the reader's project"
    : undefined;
}

/** "Your `x`" in a manual, or an agent's file to which users are told to add something. */
function isCalledReaders({ claim }: MissingPath, tree: Tree): boolean {
  if (isForContributors(claim.document)) return false;
  const { whole, before } = sentenceOf(claim.setting());
  if (/^(AGENTS|CLAUDE|GEMINI)\.md$/.test(claim.name)) return ADDS.test(whole);
  return isManual(claim.document, tree) && /\byour (own )?X?$/i.test(before);
}

/** The file of the reader's that the page spells out, and that a bare name may be short for. */
function longerName({ claim }: MissingPath, tree: Tree, removals: Removals): string | undefined {
  if (claim.inCommand || claim.name.includes("/")) return undefined;
  const isReaders = (one: string): boolean =>
    nameOf(one) === claim.name && [tree, removals].every((all) => all.endingIn(one).length === 0);
  return tree.read(claim.document.path, [])?.match(IN_HIDDEN_FOLDER)?.find(isReaders);
}

/** The file that a command finds if it is run from the folder that the text above it names. */
function inFolderToRunFrom({ claim }: MissingPath, tree: Tree): string | undefined {
  if (!claim.inCommand || claim.folder !== undefined) return undefined;
  const lines = (tree.read(claim.document.path, []) ?? "").split("\n", claim.line);
  const folder = [...lines.slice(-LINES_ABOVE).join(" ").matchAll(RUN_FROM)].at(-1)?.[1];
  const path = folder && resolveFrom(folder.replace(/^\.?\/|\/$/g, ""), claim.name);
  return path && tree.has(path) ? path : undefined;
}

function isMadeBySkill({ claim: { name, document }, path }: MissingPath, tree: Tree): boolean {
  if (isSource(name)) return false;
  const skill = tree.skillOf(document.path);
  if (!skill || isUnder(path, skill)) return false;
  return [document.path, `${skill}/SKILL.md`]
    .flatMap((page) => (tree.read(page, []) ?? "").split(name).slice(0, -1))
    .some((before) => (name.includes("/") ? WRITTEN_TO : ONE_PER_RUN).test(before.slice(-60)));
}

function isAmongSamples({ claim, path }: MissingPath, tree: Tree, removals: Removals): boolean {
  const { document, line } = claim;
  if (!isInUsualFolder(path) || !isManual(document, tree)) return false;
  if (isForContributors(document) || isInstructions(document.path)) return false;
  const lines = (tree.read(document.path, []) ?? "").split("\n", line + 1);
  const near =
    lines
      .slice(Math.max(line - 2, 0))
      .join("\n")
      .match(FILE) ?? [];
  return near.some(
    (one) =>
      isInUsualFolder(one) && [tree, removals].every((all) => all.endingIn(one).length === 0),
  );
}
