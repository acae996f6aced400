import { groupBy, once } from "../../../domain/collections.js";
import { isForContributors } from "../documents.js";
import type { Loss } from "../lost-definitions.js";
import type { DocHistory } from "../doc-history.js";
import { pinpoint, textsBefore } from "../pinpoint.js";
import type { Reference } from "../reference.js";
import { inCommit, showCommand, type Candidate } from "../candidate.js";
import { hasScript, selected, type TaskFile, taskFilesIn } from "../task-files.js";
import { folderOf, isUnder, type Tree } from "../tree.js";
import { basesOf } from "./paths.js";
import { doubtFromWording, speaksOfThePast } from "./wording.js";

const COMMON = /^(dev|build|start|test|lint|serve|preview|install|clean|all)$/;

/** Package scripts and make targets that their file once had. */
export async function judgeTasks(
  references: readonly Reference[],
  losses: ReadonlyMap<string, Loss[]>,
  tree: Tree,
  past: DocHistory,
): Promise<Candidate[]> {
  const byKind = once(() => groupBy(taskFilesIn(tree, past.gaps), ({ kind }): string => kind));
  const recent = await past.recentCommits();
  const found = references.flatMap((reference) => {
    const lost = losses.get(reference.name)?.filter(({ kind }) => kind === reference.kind) ?? [];
    if (lost.length === 0) return [];
    const files = byKind().get(reference.kind) ?? [];
    const loss = ownLoss(reference, lost, files, tree);
    if (!loss || speaksOfThePast(reference, recent.has(loss.commit))) return [];
    const doubt = isPlaced(reference)
      ? undefined
      : doubtAboutPlace(
          reference,
          loss,
          files,
          isInManual(reference, recent.has(loss.commit), tree),
        );
    return { reference, loss, doubt: doubt ?? doubtFromWording(reference) };
  });

  const exact = await pinpoint(
    past,
    found.map(({ loss }) => loss),
  );
  const before = await textsBefore(past, exact.values());
  return found.flatMap(({ reference, loss: rough, doubt }) => {
    const loss = exact.get(rough) ?? rough;
    const { kind, name, path, commit } = loss;
    if (kind === "script" && !hasScript(before(loss), name)) return [];
    return {
      reference,
      kind: "stale-script",
      subject: `${kind} ${folderOf(path)} ${name}`,
      message: `The ${kind === "script" ? "script" : "make target"} \`${name}\` was removed from ${path} ${inCommit(commit)}.`,
      remedy: "Give the command that took its place, or remove the step.",
      evidence: `${path} no longer defines ${name}. See ${showCommand(commit)}.`,
      ...{ commit, doubt, mustPredate: COMMON.test(name) },
    };
  });
}

/** The loss from a file that the command would use, unless such a file runs it today. */
function ownLoss(
  reference: Reference,
  lost: readonly Loss[],
  files: readonly TaskFile[],
  tree: Tree,
): Loss | undefined {
  const { name, workspace } = reference;
  const bases = workspace === undefined ? basesOf(reference, tree) : selected(files, workspace);
  const isOwn = ({ path }: { path: string }): boolean =>
    bases.includes(folderOf(path)) || path.endsWith(".mk");
  const loss = lost.find(isOwn);
  return loss && !files.some((file) => isOwn(file) && file.tasks().runs(name)) ? loss : undefined;
}

/** Whether the command itself says which package it is for. */
function isPlaced({ workspace, folder }: Reference): boolean {
  return workspace !== undefined || (folder !== undefined && folder !== ".");
}

function isInManual({ document }: Reference, isRecent: boolean, tree: Tree): boolean {
  if (isForContributors(document) || /(^|\/)readme\.\w+$/i.test(document.path)) return false;
  return !isRecent || tree.siteOf(document.path) !== undefined;
}

function doubtAboutPlace(
  { name }: Reference,
  loss: Loss,
  files: readonly TaskFile[],
  inManual: boolean,
): string | undefined {
  const below = files.filter(({ path }) => isUnder(path, folderOf(loss.path)));
  if (below.some(({ tasks }) => tasks().runs(name))) return "a package below still has it";
  return inManual && COMMON.test(name) ? "it may be in the reader's project" : undefined;
}
