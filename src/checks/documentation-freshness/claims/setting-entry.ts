import { unique } from "../../../domain/collections.js";
import { folderOf, nameOf } from "../../../domain/paths.js";
import { readableText } from "../../../domain/text.js";
import type { Search } from "../../../repo/history/losses.js";
import { inCommit, showCommand } from "../candidate.js";
import type { ClaimKind } from "../claim-kind.js";
import type { Claim, Found } from "../claim.js";
import { COMPOSE_FILE } from "../definitions.js";
import { isForContributors, isProse } from "../documents.js";
import { basesOf } from "../judge/bases.js";
import { lostFacts } from "../judge/lost-facts.js";
import { projectOf } from "../judge/project.js";
import { doubtFromWording, isNegated } from "../judge/wording.js";

interface Sort {
  /** The command that selects entries. Its last group lists them, and one before that names a package. */
  command: RegExp;
  /** The names of the files that may declare one. */
  files: RegExp;
  /** The parts of such a file whose words are entries. */
  declared: RegExp;
}

const TABLE_KEYS = (title: string): string =>
  String.raw`^[\w-]+(?= *=)(?<=^\[${title}\]\n(?:(?!\[).*\n)*[\w-]+)`;

const SORTS: Record<string, Sort> = {
  "tox environment": {
    command: /\btox (?:run |r |-\w+ )*-e ?(\S+)/,
    files: /^(tox\.(ini|toml)|setup\.cfg|pyproject\.toml)$/,
    declared: /(?<=^\[(?:testenv:|(?:tool\.tox\.)?env\.)).*|(?<=^env_?list *=)(?:.|\n[ \t])*/gm,
  },
  "nox session": {
    command: /\bnox (?:-\S+ )*(?:-r?s|-e|--sessions?) ([\w-]+)/,
    files: /^noxfile\.py$/,
    declared: /(?<=^def )\w+|(?<=session\(.*name=["'])[\w-]+/gm,
  },
  "Cargo feature": {
    command:
      /^cargo (?:(?:install|add) ([\w-]+)|build|test|run|check|install) .*?(?:--features|-F)[ =](\S+)/,
    files: /^Cargo\.toml$/,
    declared: new RegExp(TABLE_KEYS("features"), "gm"),
  },
  "Compose service": {
    command: /^docker[- ]compose (?:run|exec|logs|restart|up|build|start|stop) (?:-\S+ )*(\S+)/,
    files: COMPOSE_FILE,
    declared: /(?<=^ {2})[\w-]+(?=:)/gm,
  },
  "Compose profile": {
    command: /^docker[- ]compose --profile[ =](\S+)/,
    files: COMPOSE_FILE,
    declared: /(?<=^ +profiles:)(?:.|\n +- )*/gm,
  },
  extra: {
    command:
      /\b(?:install|add) (?:-\S+ )*(?:\.|([\w-]+))\[([\w,-]+)\]|^(?:uv|poetry) .*--extras? (\S+)/,
    files: /^(pyproject\.toml|setup\.(py|cfg))$/,
    declared: new RegExp(
      String.raw`${TABLE_KEYS(String.raw`[\w.]+\.(?:optional-dependencies|extras|extras_require)`)}|(?<=["'])[\w-]+(?=["']: \[)`,
      "gm",
    ),
  },
};

export interface Facts {
  /** A key of `SORTS`. */
  sort: string;
  /** The package that the command names. Without one, it works on the folder that it is run in. */
  of?: string;
}

/** A command selects something that the project's settings declare: a tox environment, a nox session, a Cargo feature, a Python extra, or a service or profile of Compose. */
export const settingEntry: ClaimKind<Facts> = {
  read: {
    command: (words) => entriesIn(words.join(" ")),
    span: (text, { format }) => (isProse(format) && text.includes(" ") ? entriesIn(text) : []),
  },
  async judge(claims, evidence) {
    const { tree, past } = evidence;
    const { manifests } = projectOf(evidence);
    const open = claims.flatMap((claim) => {
      const { of, sort, name } = claim;
      const folders =
        of === undefined
          ? basesOf(claim, tree)
          : [...manifests].flatMap(([path, one]) => (one.name === of ? folderOf(path) : []));
      const isOfSort = (path: string): boolean => SORTS[sort]?.files.test(nameOf(path)) ?? false;
      const files = folders.flatMap((folder) => tree.filesIn(folder)).filter(isOfSort);
      const texts = files.map((path) => tree.read(path, []) ?? "");
      // It may be declared in a way that is not recognised, so any use of the word counts.
      const word = new RegExp(`\\b${name.replace(/[-_]/g, "[-_]")}\\b`, "i");
      const isOpen = texts.some(
        (text) =>
          word.test(text) || /^include:|^dynamic.*optional-dep|extras_require ?= ?\w/m.test(text),
      );
      return files.length > 0 && !isOpen ? { claim, files } : [];
    });
    const paths = unique(open.flatMap(({ files }) => files)).sort();
    const search: Search<0> = {
      name: "setting-entries",
      key: JSON.stringify(paths),
      covers: (path) => paths.includes(path),
      read: (path, bytes) => new Map(declaredIn(path, readableText(bytes)).map((key) => [key, 0])),
    };
    const lost = await lostFacts(
      open,
      {
        what: "Removed environments, features, extras and services",
        search,
        keyOf: ({ claim }) => `${claim.sort} ${claim.name}`,
        pick: ({ files }, losses) => losses.find(({ path }) => files.includes(path)),
      },
      past,
    );
    return lost.map(([{ claim }, { key, path, commit }]) => ({
      claim,
      kind: "stale-script",
      subject: key,
      message: `The ${claim.sort} \`${claim.name}\` was removed from ${path} ${inCommit(commit)}.`,
      remedy: "Give the command that took its place, or remove the step.",
      evidence: `${path} no longer has the word ${claim.name}. See ${showCommand(commit)}.`,
      commit,
      isOwnName: claim.of !== undefined,
      doubt: doubtAbout(claim),
    }));
  },
};

function entriesIn(command: string): Found<Facts>[] {
  if (!/[tn]ox |^cargo |^docker.compose |\[|--extra/.test(command)) return [];
  return Object.entries(SORTS).flatMap(([sort, { command: pattern }]) => {
    const groups = pattern.exec(command)?.slice(1).filter(Boolean) ?? [];
    // Tox joins factors with hyphens, and makes one for each Python by itself.
    const names = groups.at(-1)?.split(sort.startsWith("tox") ? /[,-]/ : ",") ?? [];
    return names
      .filter((name) => /^[a-z][\w-]+$/.test(name) && !/^(py)+\d*$/.test(name))
      .map((name) => ({ text: name, name, sort, of: groups.at(-2) }));
  });
}

function declaredIn(path: string, text: string): string[] {
  return Object.entries(SORTS).flatMap(([sort, { files, declared }]) => {
    const parts = (files.test(nameOf(path)) && text.match(declared)?.join(" ")) || "";
    const names = parts.match(sort.startsWith("tox") ? /\w+/g : /[\w-]+/g) ?? [];
    return names.map((name) => `${sort} ${name}`);
  });
}

function doubtAbout(claim: Claim<Facts>): string | undefined {
  if (isNegated(claim)) return "it is not given as a step";
  if (claim.of !== undefined) return undefined;
  const isHere =
    isForContributors(claim.document) || /(^|\/)readme\.\w+$/i.test(claim.document.path);
  return isHere ? doubtFromWording(claim) : "it may be in the reader's project";
}
