import { posix } from "node:path";
import { unique } from "../../../domain/collections.js";
import { listSome } from "../../../domain/text.js";
import type { Claim } from "../claim.js";
import type { DocHistory } from "../doc-history.js";
import { inCommit, showCommand, type Candidate } from "../candidate.js";
import { folderOf } from "../../../domain/paths.js";
import { isUnder, resolveFrom, type Tree } from "../tree.js";
import { traceMoves } from "./moves.js";

export interface PathFacts {
  /** It names a page as Sphinx's :doc: does, without the extension that `name` has. */
  isPage?: boolean;
}

export interface MissingPath extends Pick<Candidate, "commit" | "mustPredate" | "doubt"> {
  claim: Claim<PathFacts>;
  isLink?: boolean;
  /** From the root. */
  path: string;
  /** The folder that the reference is written from. */
  base: string;
}

/** Drops what is generated or merely not checked out, and says where the rest went. */
export async function judgeMissingPaths(
  candidates: readonly MissingPath[],
  tree: Tree,
  past: DocHistory,
): Promise<Candidate[]> {
  const generated = await generatedAmong(candidates, tree);
  const missing = candidates.filter((candidate) => {
    const isSparse = candidate.commit === undefined && tree.modes.has(candidate.path);
    return !isSparse && !generated.has(candidate);
  });
  const traced = missing.filter(({ commit, doubt }) => commit && !doubt).map(({ path }) => path);
  const moves = await traceMoves(traced, tree, past);
  return missing.map((one) => {
    const { claim, path, commit, mustPredate, doubt } = one;
    return {
      claim,
      kind: one.isLink ? "broken-link" : "stale-path",
      subject: `path ${path}`,
      ...{ commit, mustPredate, doubt },
      ...(commit ? removed(one, commit, moves.get(path) ?? [], tree) : neverThere(one, tree)),
    };
  });
}

/** Those that git ignores, at their own place or as they are written. */
async function generatedAmong(
  candidates: readonly MissingPath[],
  tree: Tree,
): Promise<Set<MissingPath>> {
  const forms = ({ path, isLink, claim: { name } }: MissingPath): string[] => {
    const written = isLink ? undefined : resolveFrom("", name);
    return [path, written ?? path].flatMap((form) => [form, `${form}/`]);
  };
  const ownFolder = ({ claim }: MissingPath): string => `${folderOf(claim.document.path)}/`;
  const asked = unique([...candidates.flatMap(forms), ...candidates.map(ownFolder)]);
  const ignored = await tree.repo.ignored(asked, "project");
  return new Set(
    candidates.filter((candidate) => {
      // A document that was committed in an ignored folder shows that the folder is not all output.
      const folder = ownFolder(candidate);
      if (ignored.has(folder) && candidate.path.startsWith(folder)) return false;
      return forms(candidate).some((form) => ignored.has(form));
    }),
  );
}

type Account = Pick<Candidate, "message" | "remedy" | "evidence" | "replacement" | "alsoReplace">;

function removed(
  missing: MissingPath,
  commit: string,
  places: readonly string[],
  tree: Tree,
): Account {
  const { path } = missing;
  const evidence = `${path} is not in the repository. See ${showCommand(commit)}.`;
  const [place] = places;
  if (place === undefined) {
    const noun = missing.isLink ? "link" : "reference";
    const [namesake, another] = tree.endingIn(posix.basename(path));
    const hint = namesake !== undefined && another === undefined ? `, perhaps \`${namesake}\`` : "";
    const remedy = `Remove the ${noun}, or point it at what took its place${hint}.`;
    return { message: `\`${path}\` was removed ${inCommit(commit)}.`, remedy, evidence };
  }
  const now = listSome(
    places.map((one) => `\`${one}\``),
    3,
  );
  const message = `\`${path}\` was moved ${inCommit(commit)} and is now ${now}.`;
  if (places.length > 1) return { message, remedy: "Point it at the one that is meant.", evidence };
  const replacement = respell(missing, place);
  const alsoReplace = relabelled(missing, place, replacement, tree);
  const remedy = `Change it to \`${replacement ?? place}\`.`;
  return { message, remedy, evidence, replacement, alsoReplace };
}

/** A link whose text is the old path, or the end of it, gets the new one for its text too. */
function relabelled(
  { claim, path, isLink }: MissingPath,
  place: string,
  replacement: string | undefined,
  tree: Tree,
): [string, string][] {
  if (!isLink || replacement === undefined) return [];
  const line = tree.read(claim.document.path, [])?.split("\n")[claim.line - 1] ?? "";
  const links = [...line.matchAll(/\[([`*]{0,3})([^\s[\]`*]+?)(\/?[`*]{0,3}\]\()/g)];
  return links.flatMap(({ 0: whole, 1: opener, 2: label = "", 3: closer, index }) => {
    if (!line.startsWith(claim.text, index + whole.length)) return [];
    const address = (text: string): string => text.replace(/\/?([?#].*)?$/, "");
    const isEnding = /[./]/.test(label) && `/${path}`.endsWith(`/${label}`);
    const ending =
      label === path ? place : place.split("/").slice(-label.split("/").length).join("/");
    const now = isEnding ? ending : label === address(claim.text) ? address(replacement) : label;
    return [[`${opener}${label}${closer}${claim.text}`, `${opener}${now}${closer}${replacement}`]];
  });
}

function neverThere(missing: MissingPath, tree: Tree): Account {
  const { path, claim } = missing;
  const ending = posix.normalize(claim.name.replace(/[?#].*/, "")).replace(/^(\.\.\/)+/, "");
  const [match, another] = tree.endingIn(ending);
  const guess = match !== undefined && another === undefined && respell(missing, match);
  return {
    message: `The link to \`${claim.text}\` leads nowhere.`,
    remedy: guess
      ? `Change it to \`${guess}\`, if that is what is meant.`
      : "Correct the link, or remove it.",
    evidence: `It resolves to ${path}, which is not in the repository.`,
  };
}

/** The reference as it would be written for `place`, in the same style. Undefined where that takes quoting. */
function respell({ claim, base, isLink }: MissingPath, place: string): string | undefined {
  const { text, name } = claim;
  const [, prefix = "", written = "", suffix = ""] =
    /^(mdc:|https:\/\/(?:[^/]+\/){5}|\/)?([^?#]*?)(\/?(?::[\d-]+)?(?:[?#].*)?)$/.exec(text) ?? [];
  const staysRelative = isLink || claim.folder !== undefined || /^\.\.?\//.test(name);
  let spelled =
    staysRelative || isUnder(place, base) ? posix.relative(`/${base}`, `/${place}`) : place;
  if (written.startsWith("./") && !spelled.startsWith("../")) spelled = `./${spelled}`;
  if (isLink) {
    const escape = (char: string): string => `%${char.charCodeAt(0).toString(16).toUpperCase()}`;
    return prefix + (spelled || ".").replace(/[ %()<>#?"']/g, escape) + suffix;
  }
  if (/[^\p{L}\p{N}_.@+/-]/u.test(spelled) && (claim.inCommand || spelled.includes("`"))) {
    return undefined;
  }
  if (claim.isPage) {
    const page = posix.relative(`/${base}`, `/${place}`);
    return page.endsWith(".rst") ? prefix + page.slice(0, -".rst".length) : undefined;
  }
  return prefix + (text.includes("\\") ? spelled.replaceAll("/", "\\") : spelled) + suffix;
}
