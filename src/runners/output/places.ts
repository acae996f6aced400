import { posix } from "node:path";
import { unique } from "../../domain/collections.js";
import { isLiteral, simpleCommands } from "../../domain/shell.js";
import type { Repo } from "../../repo/repo.js";

/** Turns a path as a tool printed it into one from the repository's root. */
export interface Places {
  /** Undefined for a path outside the repository. It need not exist. */
  of: (written: string) => string | undefined;
  existing: (written: string) => string | undefined;
  /** As `existing`, but first from each folder that the command is given. */
  inArguments: (written: string) => string | undefined;
}

const CHANGES_FOLDER = /^(?:cd|pushd|-C|--prefix|--cwd|--dir|--directory)$/;

/** A command that moves into a folder prints its paths from there. */
export function placesFor(command: string, repo: Repo): Places {
  const commands = simpleCommands(command);
  const moves = commands.flatMap((words) =>
    words.filter((word, at) => CHANGES_FOLDER.test(words[at - 1] ?? "") && isLiteral(word)),
  );
  const folders = unique([posix.join(".", ...moves), ...moves.reverse(), "."]);
  // A long report names the same few files over and over.
  const known = new Map<string, { existing?: string; inside?: string }>();
  const lookUp = (written: string): { existing?: string; inside?: string } => {
    const place = known.get(written) ?? {
      inside: repo.inside(written) || undefined,
      existing: folders
        .map((folder) => repo.inside(posix.isAbsolute(written) ? written : `${folder}/${written}`))
        .find((path) => path && repo.kindOf(path)),
    };
    known.set(written, place);
    return place;
  };
  const given = commands.flatMap((words) => words.slice(1)).filter(isLiteral);
  return {
    inArguments: (written) =>
      [...given.map((folder) => `${folder}/${written}`), written]
        .map((path) => lookUp(path).existing)
        .find(Boolean),
    existing: (written) => lookUp(written).existing,
    of: (written) => lookUp(written).existing ?? lookUp(written).inside,
  };
}
