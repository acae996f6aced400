import { groupBy, once, unique } from "../../../domain/collections.js";
import { isForContributors } from "../documents.js";
import type { DocHistory } from "../doc-history.js";
import type { Claim as AnyClaim, Found } from "../claim.js";
import type { ClaimKind } from "../claim-kind.js";
import { type Loss, lossesOf, pinpoint, textsBefore } from "../judge/losses.js";
import { inCommit, showCommand, type Candidate } from "../candidate.js";
import { hasScript, selected, type TaskFile, taskFilesIn } from "../task-files.js";
import { folderOf } from "../../../domain/paths.js";
import { isUnder, type Tree } from "../tree.js";
import { basesOf } from "../judge/bases.js";
import { doubtFromWording } from "../judge/wording.js";

export interface Facts {
  runs: TaskFile["kind"];
  /** The workspace package that the command selects, by name or folder. */
  workspace?: string;
}
type Claim = AnyClaim<Facts>;

/** A package script or a make target can be run. */
export const task: ClaimKind<Facts> = {
  read: { command: tasksOf },
  async judge(claims, evidence) {
    const losses = await lossesOf(claims, unique(claims.map(({ runs }) => runs)), evidence);
    return judgeTasks(claims, losses, evidence.tree, evidence.past);
  },
};

const FOLDER_FLAG = /^(-C|--prefix|--dir|--cwd|--directory)$/;
const WORKSPACE_FLAG = /^(--filter|-F|--workspace|workspace)$/;
const OWN_COMMANDS = new RegExp(
  "^(add|audit|bin|cache|config|create|dedupe|dlx|exec|global|help|import|info|init" +
    "|install|licenses|link|list|outdated|pack|patch|publish|rebuild|remove|set" +
    "|unlink|up|upgrade|version|why|workspaces)$",
);
const PNPM_COMMANDS = /^(ci|clean-install|deploy|doctor|env|fetch|i|ls|prune|setup|store|update)$/;

function tasksOf([program = "", ...args]: readonly string[]): Found<Facts>[] {
  if (!/^(npm|pnpm|yarn|bun|g?make)$/.test(program)) return [];
  const where: Pick<Claim, "folder" | "workspace"> = {};
  const operands: string[] = [];
  const words = args.flatMap((word) => (word.startsWith("--") ? word.split("=") : word));
  for (let at = 0; at < words.length && !/^(--|\d?[<>].*)$/.test(words[at] ?? ""); at++) {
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
    .map((name) => ({ runs: isMake ? "target" : "script", text: name, name, ...where }));
}

function scriptOf(program: string, [first = "", second = ""]: readonly string[]): string[] {
  if (first === "run" || first === "run-script") return [second];
  if (program === "npm") return first === "test" || first === "start" ? [first] : [];
  if (program === "pnpm" && PNPM_COMMANDS.test(first)) return [];
  return program === "bun" || OWN_COMMANDS.test(first) ? [] : [first];
}

const COMMON = /^(dev|build|start|test|lint|serve|preview|install|clean|all)$/;

/** Package scripts and make targets that their file once had. */
async function judgeTasks(
  claims: readonly Claim[],
  losses: ReadonlyMap<string, Loss[]>,
  tree: Tree,
  past: DocHistory,
): Promise<Candidate[]> {
  const byKind = once(() => groupBy(taskFilesIn(tree, past.gaps), ({ kind }): string => kind));
  const recent = await past.recentCommits();
  const found = claims.flatMap((claim) => {
    const lost = losses.get(claim.name)?.filter(({ kind }) => kind === claim.runs) ?? [];
    if (lost.length === 0) return [];
    const files = byKind().get(claim.runs) ?? [];
    const loss = ownLoss(claim, lost, files, tree);
    if (!loss) return [];
    const doubt = isPlaced(claim)
      ? undefined
      : doubtAboutPlace(claim, loss, files, isInManual(claim, recent.has(loss.commit), tree));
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
      message: `The ${kind === "script" ? "script" : "make target"} \`${name}\` was removed from ${path} ${inCommit(commit)}.`,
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
    bases.includes(folderOf(path)) || path.endsWith(".mk");
  const loss = lost.find(isOwn);
  return loss && !files.some((file) => isOwn(file) && file.tasks().runs(name)) ? loss : undefined;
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
  { name }: Claim,
  loss: Loss,
  files: readonly TaskFile[],
  inManual: boolean,
): string | undefined {
  const below = files.filter(({ path }) => isUnder(path, folderOf(loss.path)));
  if (below.some(({ tasks }) => tasks().runs(name))) return "a package below still has it";
  return inManual && COMMON.test(name) ? "it may be in the reader's project" : undefined;
}
