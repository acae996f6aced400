import { groupBy } from "../../../domain/collections.js";
import { isInstructions } from "../../../repo/document-kinds.js";
import type { ClaimKind } from "../claim-kind.js";
import type { Found } from "../claim.js";
import { type Document, isForContributors, isProse } from "../documents.js";
import { isAgentFile } from "../judge/bases.js";
import { inventedPaths } from "../judge/invented-paths.js";
import { judgeMissingPaths } from "../judge/missing-paths.js";
import { missingSamples } from "../judge/missing-samples.js";
import { misspelledPaths } from "../judge/misspelled-paths.js";
import type { PathFacts } from "../judge/path-facts.js";
import { weighReadersPaths } from "../judge/readers-paths.js";
import { findRemovedPath } from "../judge/removed-paths.js";
import { pathsOf } from "../read/commands.js";
import { tellsOfChange } from "../read/samples.js";
import { listOf, locate, pathIn } from "../read/words.js";

/** `@docs/setup.md`, by which an agent's instructions take in another file. */
const IMPORT = /(?:^|\s)@([\w./-]{1,300}\.\w+)/dg;
/** No package's name starts so, so it is a file on whichever page it stands. */
const RELATIVE_IMPORT = /(?:^|\s)@(\.\.?\/[\w./-]{1,300}\.\w+)/dg;
/** A line of a block that is one path, perhaps with a comment. */
const LISTED =
  /^((?:[\w.-]{1,99}\/){2,20}|(?:[\w.-]{1,99}\/){1,20}[\w.-]{1,99}\.[a-z]{1,5})(?: +(?:#|\/\/|[-—←]) .*)?$/dgm;
const BARE_PATH =
  /(?<=^|[\s(*|])((?:[\w.-]{1,99}\/){1,20}[\w.-]{1,99}\.[a-z]{1,5})(?![\w/-]|\*(?!\*)|\.\w)/dg;

/** The folders before the first wildcard or placeholder. */
const BEFORE_PATTERN = /^((?:[\w.-]{1,99}\/){1,20})[\w.-]{0,99}[*<{]\S*$/;
/** One word, which has no path's shape by itself. */
const NAMED_FOLDER = /\bthe `([\w-]{2,60})` (?:folder|directory)\b/dg;
const IN_DIAGRAM = /[[(">]((?:[\w.-]{1,99}\/){1,20}[\w.-]{1,99}\.[a-z]{1,5})(?=[\])"<])/dg;
/** The comment that says which file a sample is from. */
const CAPTION =
  /^ *(?:\/\/|#) (?:(?:File|In|From|See):? )?((?:[\w.-]{1,99}\/){1,20}[\w.-]{1,99}\.[a-z]{1,5})(?=$|:| [-—(])/dgm;

const BARE_NAME =
  /(?<=^|[\s(*|])([A-Za-z][\w.-]{2,60}\.(?:md|rst|txt|py|rb|go|rs|sh|[jt]s|json|toml|ya?ml|cfg))(?![\w/-]|\.\w)/dg;
const EXTENSION = /\.(?:md|rst|txt|py|rb|go|rs|sh|[jt]s|json|toml|ya?ml|cfg)\b/;

const LINK =
  /\[[^\]]{0,300}\](?:\([^)]{0,500}\)|\[|: .*)|\]\([^)]{0,500}\)|<[^<>]{1,500}>|\{[{%][^}]{0,500}\}/g;

/** A file or folder is at a path. */
export const path: ClaimKind<PathFacts> = {
  read: {
    span: (text, document) =>
      /^\S*$|^[\w.-]+\/.*\.\w+$/.test(text)
        ? listOf(pathIn(text) ?? folderOfPattern(text, document))
        : [],
    command: pathsOf,
    code(text, language, document) {
      if (!isProse(document.format) || !text.includes("/")) return [];
      const patterns = [
        // A block marked as text is mostly what some run printed.
        ...(language === "" ? [LISTED] : []),
        ...(language === "mermaid" ? [IN_DIAGRAM] : []),
        // Elsewhere, a sample often shows a file to write.
        ...(isAgentFile(document.path) ? [CAPTION] : []),
      ];
      return patterns.length === 0 || tellsOfChange(text)
        ? []
        : patterns.flatMap((pattern) => locate(text, pattern, listed));
    },
    role(role, text) {
      // Another project's page may answer to the same name, so it takes history to call one stale.
      if (role === "doc") return [{ text, name: `${text.replace(/^\//, "")}.rst`, isPage: true }];
      return role === "file" ? listOf(pathIn(text)) : [];
    },
    prose(prose, document, source) {
      const imports = prose.includes("@")
        ? locate(prose, isInstructions(document.path) ? IMPORT : RELATIVE_IMPORT, pathIn)
        : [];
      const hasName = isProse(document.format) && EXTENSION.test(prose);
      const folders =
        isForContributors(document) && /` (fol|dir)/.test(source)
          ? locate(source, NAMED_FOLDER, listed)
          : [];
      if (!prose.includes("/") && !hasName) return [...imports, ...folders];
      // A link is judged by its address.
      const plain = isProse(document.format)
        ? prose.replace(LINK, (link) => " ".repeat(link.length))
        : prose;
      const names = hasName ? locate(plain, BARE_NAME, unmarkedName) : [];
      return [...imports, ...folders, ...locate(plain, BARE_PATH, pathIn), ...names];
    },
  },
  async judge(claims, { tree, past }) {
    const [removals, recent] = await Promise.all([past.removals(), past.recentCommits()]);
    const own = claims.filter(({ isLinkText }) => !isLinkText);
    const removed = weighReadersPaths(
      own.flatMap((claim) => findRemovedPath(claim, tree, removals, recent) ?? []),
      tree,
      removals,
    );
    const invented = await inventedPaths(
      own.filter(({ isListed }) => !isListed),
      tree,
      past,
    );
    const misspelled = await misspelledPaths(own, tree, past);
    const samples = await missingSamples(own, tree, past);
    const all = [...removed, ...misspelled, ...samples, ...invented];
    const first = [...groupBy(all, ({ claim }) => claim).values()].flatMap((same) =>
      same.slice(0, 1),
    );
    return judgeMissingPaths(first, tree, past);
  },
};

/** Many a library is called `Chart.js`. */
function unmarkedName(name: string): Found<PathFacts> | undefined {
  return /^[A-Za-z\d]+\.js$/.test(name) ? undefined : { text: name, name, isUnmarked: true };
}

function listed(name: string): Found<PathFacts> {
  return { text: name, name, isListed: true };
}

/** `src/ovens/` for `src/ovens/*.ts`. In a manual, a pattern is mostly a setting for the reader's files. */
function folderOfPattern(text: string, document: Document): Found<PathFacts> | undefined {
  const folder = BEFORE_PATTERN.exec(text)?.[1];
  return folder && isForContributors(document) ? listed(folder) : undefined;
}
