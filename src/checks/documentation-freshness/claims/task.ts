import { groupBy, once, unique } from "../../../domain/collections.js";
import { isForContributors } from "../documents.js";
import type { DocHistory } from "../doc-history.js";
import type { Claim as AnyClaim, Found } from "../claim.js";
import type { ClaimKind } from "../claim-kind.js";
import { type Loss, lossesOf, pinpoint, textsBefore } from "../judge/losses.js";
import { inCommit, showCommand, type Candidate } from "../candidate.js";
import {
  COMMON,
  hasScript,
  NOUNS,
  selected,
  type TaskCall,
  type TaskFile,
  taskFilesIn,
} from "../task-files.js";
import { folderOf } from "../../../domain/paths.js";
import { isUnder, type Tree } from "../tree.js";
import { basesOf } from "../judge/bases.js";
import { installedPrograms } from "../judge/installed-programs.js";
import { inventedTasks, weighClones } from "../judge/invented-tasks.js";
import { doubtFromWording, READERS } from "../judge/wording.js";

type Claim = AnyClaim<TaskCall>;

/** A package script, or a target of make, just, Task or rake, can be run. */
export const task: ClaimKind<TaskCall> = {
  read: { command: tasksOf },
  async judge(claims, evidence) {
    const losses = await lossesOf(claims, unique(claims.map(({ runs }) => runs)), evidence);
    const { tree, past } = evidence;
    const byKind = once(() => groupBy(taskFilesIn(tree, past.gaps), ({ kind }): string => kind));
    const filesFor = ({ runs }: Claim): TaskFile[] => byKind().get(runs) ?? [];
    const programs = once(() => installedPrograms(evidence));
    const scripts = claims.filter(
      ({ name, mayBeProgram }) => !(mayBeProgram && losses.has(name) && programs().has(name)),
    );
    const removed = await judgeTasks(scripts, losses, filesFor, tree, past);
    const judged = new Set(removed.map(({ claim }) => claim));
    const invented = inventedTasks(scripts, judged, filesFor, tree);
    return [...removed, ...(await weighClones(invented, evidence))];
  },
};

const FOLDER_FLAG = /^(-C|--prefix|--dir|--cwd|--directory)$/;
const WORKSPACE_FLAG = /^(--filter|-F|--workspace|workspace)$/;
/** What ends a command's own words: arguments to pass on, a redirection, or the description beside it in a list. */
const END = /^(--?|\d?[<>].*|[–—:]|\/\/|\(.*)$/;
const OWN_COMMANDS = new RegExp(
  "^(add|audit|bin|cache|config|create|dedupe|dlx|exec|global|help|import|info|init" +
    "|install|licenses|link|list|outdated|pack|patch|publish|rebuild|remove|set" +
    "|unlink|up|upgrade|version|why|workspaces)$",
);
const PNPM_COMMANDS = /^(ci|clean-install|deploy|doctor|env|fetch|i|ls|prune|setup|store|update)$/;

const RUNNERS: Record<string, TaskCall["runs"]> = { just: "recipe", task: "task", rake: "rake" };
/** Gems define these, with no line in a Rakefile. */
const FROM_GEMS =
  /^(build|install|release|clean|clobber|test|spec|rubocop|rdoc|yard|compile)$|^db:/;

/** The first operand is the task, and the rest may be its arguments. A flag may change the file that is read. */
function recipeOf(runs: TaskCall["runs"], text = ""): Found<TaskCall>[] {
  if (!/^[a-z][\w:-]*$/.test(text) || (runs === "rake" && FROM_GEMS.test(text))) return [];
  // Rake's namespaces are blocks around a task.
  return [{ runs, text, name: runs === "rake" ? text.replace(/.*:/, "") : text }];
}

function tasksOf(command: readonly string[]): Found<TaskCall>[] {
  const [program = "", ...args] =
    command[0] === "bundle" && command[1] === "exec" ? command.slice(2) : command;
  if (Object.hasOwn(RUNNERS, program))
    return recipeOf(RUNNERS[program] as TaskCall["runs"], args[0]);
  if (!/^(npm|pnpm|yarn|bun|g?make)$/.test(program)) return [];
  const where: Pick<Claim, "folder" | "workspace"> = {};
  const operands: string[] = [];
  const words = args.flatMap((word) => (word.startsWith("--") ? word.split("=") : word));
  for (let at = 0; at < words.length && !END.test(words[at] ?? ""); at++) {
    const word = words[at] ?? "";
    if (/^(-r|--recursive|--workspaces|-ws|--if-present|-f|--file)$/.test(word)) return [];
    if (FOLDER_FLAG.test(word)) where.folder = words[++at];
    else if (WORKSPACE_FLAG.test(word) || (word === "-w" && program === "npm")) {
      where.workspace = words[++at];
    } else if (!/^-|=/.test(word)) operands.push(word);
  }
  const isMake = program.endsWith("make");
  return (isMake ? operands : scriptOf(program, operands))
    .filter((name) => /^\w[\w:./-]*$/.test(name))
    .map((name) => ({
      runs: isMake ? "target" : "script",
      text: name,
      name,
      ...where,
      mayBeProgram:
        !isMake &&
        program !== "npm" &&
        !name.includes(":") &&
        !(program === "pnpm" && operands[0] === "run"),
    }));
}

function scriptOf(program: string, [first = "", second = ""]: readonly string[]): string[] {
  if (first === "run" || first === "run-script") return [second];
  if (program === "npm") return first === "test" || first === "start" ? [first] : [];
  if (program === "pnpm" && PNPM_COMMANDS.test(first)) return [];
  return program === "bun" || OWN_COMMANDS.test(first) ? [] : [first];
}

/** Those that their file once had. */
async function judgeTasks(
  claims: readonly Claim[],
  losses: ReadonlyMap<string, Loss[]>,
  filesFor: (claim: Claim) => TaskFile[],
  tree: Tree,
  past: DocHistory,
): Promise<Candidate[]> {
  const recent = await past.recentCommits();
  const found = claims.flatMap((claim) => {
    const lost = losses.get(claim.name)?.filter(({ kind }) => kind === claim.runs) ?? [];
    if (lost.length === 0) return [];
    const files = filesFor(claim);
    const loss = ownLoss(claim, lost, files, tree);
    if (!loss) return [];
    const doubt = isPlaced(claim)
      ? undefined
      : doubtAboutPlace(claim, loss, files, isInManual(claim, recent.has(loss.commit), tree), tree);
    return { claim, loss, doubt: doubt ?? doubtFromWording(claim) };
  });

  const exact = await pinpoint(
    past,
    found.map(({ loss }) => loss),
  );
  const before = await textsBefore(past, exact.values());
  return found.flatMap(({ claim, loss: rough, doubt }) => {
    const loss = exact.get(rough) ?? rough;
    const { kind, name, path, commit } = loss;
    if (kind === "script" && !hasScript(before(loss), name)) return [];
    return {
      claim,
      kind: "stale-script",
      subject: `${kind} ${folderOf(path)} ${name}`,
      message: `The ${NOUNS[claim.runs]} \`${name}\` was removed from ${path} ${inCommit(commit)}.`,
      remedy: "Give the command that took its place, or remove the step.",
      evidence: `${path} no longer defines ${name}. See ${showCommand(commit)}.`,
      ...{ commit, doubt, definedIn: path, mustPredate: COMMON.test(name) },
    };
  });
}

/** The loss from a file that the command would use, unless such a file runs it today. */
function ownLoss(
  claim: Claim,
  lost: readonly Loss[],
  files: readonly TaskFile[],
  tree: Tree,
): Loss | undefined {
  const { name, workspace } = claim;
  const bases = workspace === undefined ? basesOf(claim, tree) : selected(files, workspace);
  const isOwn = ({ path }: { path: string }): boolean =>
    bases.includes(folderOf(path)) || /\.(mk|just|rake)$/.test(path);
  const page = tree.read(claim.document.path, []) ?? "";
  // In a list of commands, `cd web && ...` is for its own line.
  const isAfterOneLine =
    page.includes(`cd ${claim.folder} &&`) && !page.split("\n")[claim.line - 1]?.includes("cd ");
  const isNear = (file: TaskFile): boolean =>
    isOwn(file) || (isAfterOneLine && isUnder(claim.document.path, folderOf(file.path)));
  const loss = lost.find(isOwn);
  if (loss) return files.some((file) => isNear(file) && file.tasks().runs(name)) ? undefined : loss;
  if (isPlaced(claim) || files.some(({ tasks }) => tasks().runs(name))) return undefined;
  // An earlier step of the page may have gone to the package.
  const entered: string[] = page.match(/(?<=\bcd )[\w./-]*\w/g) ?? [];
  return lost.find(({ path }) => tree.has(path) && entered.includes(folderOf(path)));
}

/** Whether the command itself says which package it is for. */
function isPlaced({ workspace, folder }: Claim): boolean {
  return workspace !== undefined || (folder !== undefined && folder !== ".");
}

function isInManual({ document }: Claim, isRecent: boolean, tree: Tree): boolean {
  if (isForContributors(document) || /(^|\/)readme\.\w+$/i.test(document.path)) return false;
  return !isRecent || tree.siteOf(document.path) !== undefined;
}

function doubtAboutPlace(
  { name, runs, document }: Claim,
  loss: Loss,
  files: readonly TaskFile[],
  inManual: boolean,
  tree: Tree,
): string | undefined {
  const below = files.filter(({ path }) => isUnder(path, folderOf(loss.path)));
  if (below.some(({ tasks }) => tasks().runs(name))) return "a package below still has it";
  // A site's page that opens on the reader's project means that one's script by any plain word.
  const page = (tree.siteOf(document.path) !== undefined && tree.read(document.path, [])) || "";
  const isReaders =
    /^[a-z]+$/.test(name) && READERS.test(page.slice(0, 400)) && !page.includes("git clone");
  return inManual && (isReaders || COMMON.test(name) || Object.values(RUNNERS).includes(runs))
    ? "it may be in the reader's project"
    : undefined;
}
