import * as z from "zod";
import { isoDay } from "../../domain/dates.js";
import { isWithin } from "../../domain/globs.js";
import { MASK } from "../../domain/secrets.js";
import { count } from "../../domain/text.js";
import { GitError, splitNul, streamGit } from "../../repo/git.js";
import { fromSeconds, MISSING_HISTORY } from "../../repo/history.js";
import { Refusal } from "../view.js";
import { defineTool, lineInput, page, pathInput, type ToolContext } from "./tool.js";

const MAX_LINES = 600;
const MAX_COMMITS = 100;
const MAX_DIFF_FILES = 50;
const MAX_GIT_BYTES = 4 * 1024 * 1024;

// No pathspec magic, and no fetching of objects that a partial clone lacks.
const ENV = { GIT_LITERAL_PATHSPECS: "1", GIT_NO_LAZY_FETCH: "1", GIT_ALLOW_PROTOCOL: "none" };
const PLAIN_DIFF = ["diff", "--no-ext-diff", "--no-textconv", "--no-color", "--submodule=short"];

const BLAME_ENTRY =
  /^([0-9a-f]{9})[0-9a-f]+ \d+ (\d+).*\n(?:[^\t\n].*\n){1,8}?committer-time (\d+)$/gm;

const revisionInput = z
  .string()
  .regex(/^\w[\w./~^-]{0,200}$/, "must name a commit, such as HEAD~3");

/** Git's output, cut short where it is huge. */
async function ask({ view, signal }: ToolContext, args: string[]): Promise<string> {
  if ((await view.repo.history()) === "none") {
    throw new Refusal(`This cannot be answered: ${MISSING_HISTORY.none.cause}.`);
  }
  const output: Buffer[] = [];
  let size = 0;
  const keep = (chunk: Buffer): void => {
    if (size < MAX_GIT_BYTES) output.push(chunk);
    size += chunk.length;
  };
  await streamGit(view.repo.root, args, keep, { env: ENV, signal });
  return Buffer.concat(output).toString();
}

async function reply({ view }: ToolContext, output: string, rest: string): Promise<string> {
  const lines = view.mask(output).trimEnd().split("\n");
  const isShallow = (await view.repo.history()) === "shallow";
  const warning = "[This is a shallow clone: its oldest commit seems to add every file.]\n";
  return (isShallow ? warning : "") + (page(lines, MAX_LINES, () => rest) || "Nothing.");
}

async function commitOf(context: ToolContext, revision: string): Promise<string> {
  try {
    return (await ask(context, ["rev-parse", "--verify", `${revision}^{commit}`])).trim();
  } catch (error) {
    if (!(error instanceof GitError)) throw error;
    throw new Refusal(`There is no commit ${revision} here. git_log lists those that there are.`);
  }
}

export const gitLog = defineTool({
  name: "git_log",
  description:
    "Lists commits, newest first: hash, date and subject. With a path, which may be gone by now, also what each did to it.",
  input: z.object({
    path: pathInput.optional(),
    limit: lineInput.optional().describe(`Default 20, at most ${MAX_COMMITS}.`),
  }),
  async run({ path = ".", limit = 20 }, context) {
    const place = await context.view.resolve(path);
    const log = ["log", `-${Math.min(limit, MAX_COMMITS)}`, "--format=%h %cs %s"];
    const scope = place ? ["--name-status", "--", place] : ["--"];
    return reply(context, await ask(context, [...log, ...scope]), "Narrow the path.");
  },
});

export const gitDiff = defineTool({
  name: "git_diff",
  description:
    "Shows what changed between two commits. For one commit, give from HASH^ and to HASH.",
  input: z.object({
    from: revisionInput.optional().describe("Default: HEAD."),
    to: revisionInput.optional().describe("Default: the working tree."),
    path: pathInput.optional(),
  }),
  async run({ from = "HEAD", to, path = "." }, context) {
    const place = (await context.view.resolve(path)) || ".";
    const range = await Promise.all([from, ...(to ? [to] : [])].map((r) => commitOf(context, r)));
    const diff = [...PLAIN_DIFF, "--no-renames", ...range];
    const changed = splitNul(await ask(context, [...diff, "--name-only", "-z", "--", place]));
    // History may hold a file that has since been ignored.
    const withheld = [...(await context.view.withheld(changed))];
    // A path that was once a file and once a folder would bring all that was under it.
    const paths = changed.filter((file) => !withheld.some((other) => isWithin(other, file)));
    const rest = "Narrow the path.";
    if (paths.length === 0) return reply(context, "", rest);
    if (paths.length > MAX_DIFF_FILES) {
      const heading = `${count(paths.length, "file")} changed. Give a path to see how.`;
      return reply(context, [heading, ...paths].join("\n"), rest);
    }
    const patch = await ask(context, [...diff, "--", ...paths]);
    return reply(context, withoutKeyLines(patch), rest);
  },
});

// A hunk can begin inside a private key, past the header by which the masker knows one.
function withoutKeyLines(patch: string): string {
  return patch.replace(/^([-+ ]|@@[^@\n]*@@ )[A-Za-z0-9+/]{60,76}={0,2}\r?$/gm, `$1${MASK}`);
}

export const gitBlame = defineTool({
  name: "git_blame",
  description: "Gives the commit and date that last changed each line in a range of a file.",
  input: z.object({
    path: pathInput,
    start_line: lineInput.optional(),
    end_line: lineInput.optional(),
  }),
  async run({ path, start_line: start = 1, end_line: end = Infinity }, context) {
    const { view } = context;
    const file = await view.resolve(path);
    const lines = view.mask(await view.text(file)).split("\n");
    const range = `${start},${Math.min(end, start + MAX_LINES)}`;
    const blame = ["blame", "--line-porcelain", "--no-textconv", "-L", range, "--", file];
    const entries = (await ask(context, blame)).matchAll(BLAME_ENTRY);
    const rows = [...entries].map(([, hash, line, seconds]) => {
      return `${hash} ${isoDay(fromSeconds(seconds))} ${line}\t${lines[Number(line) - 1] ?? ""}`;
    });
    return reply(context, rows.join("\n"), "Narrow the range.");
  },
});
