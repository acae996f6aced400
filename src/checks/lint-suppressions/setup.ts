import { unique } from "../../domain/collections.js";
import type { Gap } from "../../domain/outcome.js";
import { nameOf } from "../../domain/paths.js";
import { anyOf } from "../../domain/text.js";
import { WordSet } from "../../domain/word-set.js";
import { fileKinds, NOT_MAINTAINED } from "../../repo/file-kinds.js";
import { textsAt } from "../../repo/history/contents.js";
import { revisionBefore } from "../../repo/history/context.js";
import { lastLeft } from "../../repo/history/literals.js";
import { removedFiles } from "../../repo/history/paths.js";
import type { CheckContext } from "../check.js";
import { eachFileText, type FileText } from "../shared/text-files.js";

const LOCKFILE = /(?:\.lock|-lock\.(?:json|yaml)|^go\.sum)$/;
const SETTINGS = anyOf([
  /\.(?:toml|cfg|ini|ya?ml|mk|nix|sh|in|gemspec|bazel|bzl)$/,
  /^(?:package|deno|project|biome|pyrightconfig|devcontainer|settings|extensions)\.jsonc?$/,
  /require.*\.txt$|^(?:dev|test)\w*\.txt$|^go\.mod$/,
  /^\.\w*(?:rc|config|flake8)\b|rc$|\.config\.\w+$|lint/,
  /^\w*file$|^check$|^(?:noxfile|setup|tasks|magefile|[gG](?:ulp|runt)file)\.\w+$/,
]);

/** A file that can install, configure or run a linter. */
export function isSetupFile(path: string): boolean {
  return (
    SETTINGS.test(nameOf(path)) &&
    !LOCKFILE.test(nameOf(path)) &&
    !/\.(?:mdx?|rst|snap)$/.test(path)
  );
}

export interface Setup {
  /** Without their comments. */
  files: FileText[];
  lockfiles: string[];
  /** Whether a setup file names this word, in its name or its text. */
  has: (word: string) => boolean;
}

export async function readSetup(
  context: CheckContext,
  words: string[],
  gaps: Gap[],
): Promise<Setup> {
  const kinds = fileKinds(context.repo);
  const all = await context.repo.files();
  const isOurs = (path: string): boolean => !kinds.isAny(path, ["vendored", "test-data"]);
  const files: FileText[] = [];
  for await (const { path, text } of eachFileText(
    context,
    all.filter(isSetupFile).filter(isOurs),
    gaps,
  ))
    files.push({ path, text: text.replace(/(?:^|\s)(?:#|\/\/ |\/\* eslint-).*/gm, "") });
  // A linter's own settings are often in a hidden file of its name.
  const hidden = all.filter((path) => nameOf(path).startsWith(".") && isOurs(path)).map(nameOf);
  const everything = [...hidden, ...files.map(({ path, text }) => `${path}\n${text}`)].join("\n");
  const found = new WordSet(words).findIn(Buffer.from(everything));
  const named = new Set(found.map(({ word }) => word));
  return {
    files,
    lockfiles: all.filter((path) => LOCKFILE.test(nameOf(path)) && isOurs(path)),
    has: (word) => named.has(word),
  };
}

export interface Departure {
  path: string;
  commit: string;
  /** It holds only for the files under this folder. */
  folder?: string;
}

/** Other tools install it too, so it does not show that the project has the linter. */
const LINTERS_LIBRARY = /\bmypy[-_]extensions\b/;

export const LACKS_SETTINGS: Gap = {
  message: "This clone lacks old versions of the linters' settings.",
};

/** Where each word last left the project's setup: a file's text, or the name of a file that was deleted. */
export async function departuresOf(
  context: CheckContext,
  words: string[],
  gaps: Gap[],
): Promise<Map<string, Departure>> {
  const kinds = fileKinds(context.repo);
  // Scripts and an editor's settings name linters that the project never ran.
  const covers = (path: string): boolean =>
    isSetupFile(path) &&
    !/(?:^|\/)\.(?:vscode|devcontainer)\//.test(path) &&
    !/\.(?:sh|py|go|tsx?)$/.test(path.replace(/(?:\.config\.ts|setup\.py)$/, "")) &&
    !kinds.isAny(path, [...NOT_MAINTAINED, "example"]);
  const [{ losses, isComplete }, removed] = await Promise.all([
    lastLeft(context, unique(words), { name: "linters", covers, ignoredLines: LINTERS_LIBRARY }),
    removedFiles(context),
  ]);
  if (!isComplete) gaps.push(LACKS_SETTINGS);
  const departures = new Map<string, Departure>();
  for (const [path, commit] of removed) {
    const word = /^\.?(\w+)(?:\.config)?(?:\.\w+)?$/.exec(nameOf(path))?.[1];
    if (word && words.includes(word) && covers(path) && !departures.has(word))
      departures.set(word, { path, commit });
  }
  const before = ({ commit, path }: Departure): string => `${revisionBefore(commit)}:${path}`;
  const lists = losses.filter(({ path }) => nameOf(path).startsWith(".golangci"));
  const texts = await textsAt(context, unique(lists.map(before)));
  for (const loss of losses) {
    const { key, value, path, commit } = loss;
    if (showsUse(key, value) && !isDisabled(key, texts.get(before(loss)) ?? ""))
      departures.set(key, { path, commit });
  }
  return departures;
}

/** A comment does not, and nor does the linter's cache folder in a list of what to leave out. */
function showsUse(word: string, line: string): boolean {
  const isCache = line.includes(`".${word}"`) || line.includes(`.${word}/`);
  const comment = /(?:^|\s)(?:#|\/[/*]).*/.exec(line)?.[0] ?? "";
  const isInComment = comment.includes(word) && !line.replace(comment, "").includes(word);
  return !isInComment && !isCache;
}

/** A rule that left golangci-lint's list of disabled ones was not on. */
function isDisabled(rule: string, settings: string): boolean {
  return [...settings.matchAll(/^ *disable:.*((?:\n\s*[-#].*)+)/gm)].some(([, list = ""]) =>
    list.replace(/#.*/g, "").split(/\s+/).includes(rule),
  );
}

/** Whether a comment in a linter's settings says that the directives in the code are meant to stay. */
export function keepsDirectives(settings: string): boolean {
  return (settings.match(/(?:^[ \t]*(?:#|\/\/).*\n)+/gm) ?? []).some(
    (comment) =>
      /\b(?:noqa|nolint|eslint-disable|suppressions)\b/.test(comment) &&
      /\b(?:intentional|deliberate|keep|kept|preserv)/i.test(comment),
  );
}
