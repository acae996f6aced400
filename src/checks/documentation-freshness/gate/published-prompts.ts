import { folderOf, foldersAbove, joined, nameOf } from "../../../domain/paths.js";
import { isPage } from "../../../repo/document-kinds.js";
import { languageOf } from "../../../repo/languages.js";
import type { Candidate } from "../candidate.js";
import { isCommonPath } from "../judge/common-paths.js";
import { endingOf } from "../judge/invented-paths.js";
import { isUnder, type Tree } from "../tree.js";

const PLUGIN_PART = /(^|\/)(skills|agents|commands|hooks|references)\/\w/;
const DOUBT = "a published skill or command names it, so it may be in the project where that runs";

/**
 * A published skill or command runs in other people's projects, so a path there is theirs unless it can only be ours.
 * Such prompts are their repository's code: what they name as the user's is so on its other pages too.
 */
export function weighPublishedPrompts(candidates: readonly Candidate[], tree: Tree): Candidate[] {
  const theirs = new Set(
    candidates.filter((one) => mayBeUsers(one, tree)).map(({ subject }) => subject),
  );
  const isFollowed = (one: Candidate): boolean =>
    one.kind === "broken-link" && !mayBeUsers(one, tree);
  return candidates.map((one) =>
    one.doubt === undefined && theirs.has(one.subject) && !isFollowed(one)
      ? { ...one, doubt: DOUBT }
      : one,
  );
}

function mayBeUsers(candidate: Candidate, tree: Tree): boolean {
  const { kind, subject, commit, replacement, claim } = candidate;
  const home = /^(stale-path|broken-link)$/.test(kind) && homeOf(claim.document.path, tree);
  if (!home) return false;
  const name = endingOf(claim);
  if (name.startsWith("../")) return false;
  // It was written as from a project's root, and only happens to work from ours.
  if (kind === "broken-link") return commit === undefined && /^\.\.\//.test(replacement ?? "");
  const steps = name.split("/").length;
  const isOurs =
    isUnder(subject.slice("path ".length), home) ||
    PLUGIN_PART.test(name) ||
    (languageOf(name) !== undefined && !isCommonPath(name)) ||
    (steps > 2 && !name.startsWith("."));
  return !isOurs;
}

/** The folder of the published skill, or of the plugin's commands or agents, that a prompt belongs to. */
function homeOf(path: string, tree: Tree): string | undefined {
  // What a hidden folder holds is for work on this repository, and a README is for people.
  if (path.startsWith(".") || !isPage(path) || /^readme\b/i.test(nameOf(path))) return undefined;
  return (
    tree.skillOf(path) ??
    foldersAbove(path).find(
      (folder) =>
        /^(commands|agents)$/.test(nameOf(folder)) &&
        tree.has(joined(folderOf(folder), ".claude-plugin")),
    )
  );
}
