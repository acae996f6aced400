import { messageOf } from "../../domain/errors.js";
import { streamGit } from "../git.js";
import type { Repo } from "../repo.js";

const MOST_BYTES = 64 * 1024 * 1024;
/** Git takes a file for binary if it has a NUL within this many bytes. */
const BINARY_WITHIN = 8000;
const UTF16_RUN = /(?:[\t -~]\0){8,}[\t -~]?/g;

export interface Additions {
  commit: string;
  files: { path: string; text: string }[];
}

/** The lines that the newest commits added to each wanted file, newest first. `problem` says why the rest is missing. */
export async function readAdditions(
  repo: Repo,
  isWanted: (path: string) => boolean,
  most: number,
  outer: AbortSignal,
): Promise<{ commits: Additions[]; problem?: string }> {
  const commits: Additions[] = [];
  const full = new AbortController();
  let file: Additions["files"][number] | undefined;
  let [inHeader, isBinary, size] = [false, false, 0];
  const onLine = (line: string): void => {
    if (line.startsWith("\0")) commits.push({ commit: decoded(line.slice(1)), files: [] });
    else if (line.startsWith("diff --git ")) [inHeader, isBinary, file] = [true, false, undefined];
    else if (inHeader && line.startsWith("+++ ")) {
      inHeader = false;
      const path = unquoted(decoded(line.slice(4).replace(/\t$/, "")));
      if (path === "/dev/null" || !isWanted(path)) return;
      file = { path, text: "" };
      commits.at(-1)?.files.push(file);
    } else if (file && line.startsWith("+")) {
      isBinary ||= file.text.length < BINARY_WITHIN && line.includes("\0");
      // UTF-16 is binary to git, which splits it in the middle of a character.
      const text = isBinary
        ? line.slice(1).match(UTF16_RUN)?.join(" ").replaceAll("\0", "")
        : line.slice(1);
      if (text === undefined) return;
      file.text += decoded(`${text.replace(/\r$/, "")}\n`);
      size += text.length;
      if (size > MOST_BYTES) full.abort();
    }
  };
  let unfinished = "";
  const onOutput = (chunk: Buffer): void => {
    const lines = chunk.toString("latin1").split("\n");
    lines[0] = unfinished + lines[0];
    unfinished = lines.pop() ?? "";
    if (unfinished.length > MOST_BYTES) full.abort();
    if (!full.signal.aborted) lines.forEach(onLine);
  };
  // Without --text, a `-diff` attribute would hide a file's lines.
  const patch = ["-p", "-U0", "-M", "--text", "--no-prefix"];
  const log = ["log", `-${most}`, "--format=%x00%H", ...patch, "HEAD", "--"];
  const signal = AbortSignal.any([outer, full.signal]);
  const failure = await streamGit(repo.root, log, onOutput, { signal }).then(
    () => undefined,
    messageOf,
  );
  outer.throwIfAborted();
  return {
    commits,
    problem: full.signal.aborted ? "the changes pass 64 MiB." : failure?.split("\n")[0],
  };
}

function decoded(latin1: string): string {
  return Buffer.from(latin1, "latin1").toString();
}

/** Git quotes an odd name in the manner of C. */
function unquoted(name: string): string {
  if (!name.startsWith('"')) return name;
  const escapes: Record<string, string> = { t: "\t", n: "\n", r: "\r" };
  return name.slice(1, -1).replace(/\\(.)/g, (_, char: string) => escapes[char] ?? char);
}
