import { templateText } from "../../checks/harness-assets/assets.js";
import { listSnapshots } from "../../checks/shared/snapshots.js";
import { InputError, messageOf } from "../../domain/errors.js";
import { count } from "../../domain/text.js";
import { openWorkspace, type Workspace } from "../../engine/workspace.js";
import { isOnPath } from "../../runners/inspect.js";
import { packageFile } from "../../state/package-files.js";
import { snapshotPath, stalenessRule, takeSnapshot } from "../snapshot/snapshot.js";
import { placeInside, writeInside } from "../write.js";
import { commandPiece, hookPiece, linkProgram } from "./claude.js";
import { dependencySpec, originOf } from "./origin.js";
import { type InitOptions, type Piece, piece } from "./plan.js";
import { type Addition, stockRulesFor } from "./rules.js";
import { demandSource } from "./source.js";
import { TOOL_RULES } from "./tools.js";
import { type Supply, workflowPiece } from "./workflow.js";

export type Ask = (question: string, byDefault: boolean) => Promise<boolean>;

export interface InitResult {
  /** The paths that were written, or on a dry run would be. */
  written: string[];
  notes: string[];
  /** Markdown for a person to add to the HARNESS.md that was already there. */
  toPaste?: string;
}

const REFLECTION_LOG = "REFLECTION_LOG.md";

/** Sets a repository up. Everything is worked out and asked before the first file is written. */
export async function init(
  workspace: Workspace,
  options: InitOptions,
  ask: Ask,
): Promise<InitResult> {
  const { repo, harness } = workspace;
  const addition = await stockRulesFor(workspace, options.all);
  const pieces = await piecesFor(workspace, addition, options);
  for (const path of pieces.flatMap(({ files }) => [...files.keys()])) placeInside(repo, path);
  const chosen: Piece[] = [];
  for (const each of pieces) {
    if (each.files.size > 0 && (await ask(each.question, each.byDefault))) chosen.push(each);
  }
  const files = new Map(chosen.flatMap((each) => [...each.files]));
  const willDeclare = harness ? !harness.hasRuleSection : files.has("HARNESS.md");
  const staleness = stalenessRule(workspace.rules)?.rule;
  const { folder, snapshots } = listSnapshots(repo, staleness);
  const takesSnapshot =
    (willDeclare || staleness?.enabled === true) &&
    snapshots.length === 0 &&
    (await ask(`Run the rules offline, and write a first snapshot to ${folder}/?`, true));
  if (takesSnapshot) placeInside(repo, folder, "folder");

  const notes = [...pieces.flatMap(({ kept }) => kept), ...chosen.flatMap(({ advice }) => advice)];
  if (!options.dryRun) {
    for (const [path, content] of files) writeInside(repo, path, content);
    if (options.claude !== false) notes.push(...tryToLink(workspace));
  }
  const written = [...files.keys()];
  try {
    if (takesSnapshot && !options.dryRun) await firstSnapshot(workspace);
    if (takesSnapshot) written.push(snapshotPath(folder, workspace.now));
  } catch (error) {
    // The other files are written, and the user must hear of them.
    if (!(error instanceof InputError)) throw error;
    notes.push(`No snapshot was taken: ${error.message} ${error.remedy}`);
  }
  const ignored = [...(await repo.fresh().ignored(written))];
  if (ignored.length > 0)
    notes.push(`Git ignores ${ignored.join(", ")}: use \`git add -f\` to share it.`);
  return {
    written,
    notes,
    toPaste: harness && addition.ids.length > 0 ? addition.text : undefined,
  };
}

async function piecesFor(
  workspace: Workspace,
  addition: Addition,
  options: InitOptions,
): Promise<Piece[]> {
  const { repo, harness } = workspace;
  const supply = await supplyFor(workspace, options.source);
  const hasLog = repo.kindOf(REFLECTION_LOG) ?? repo.kindOf(`.claude/${REFLECTION_LOG}`);
  const log = new Map([[REFLECTION_LOG, templateText("reflection-log.md")]]);
  return [
    ...(harness ? [] : [harnessPiece(workspace, addition)]),
    ...(hasLog ? [] : [piece(`Start a ${REFLECTION_LOG}?`, { files: log })]),
    ...(options.workflow === false ? [] : [await workflowPiece(workspace, supply, options)]),
    ...(options.claude === false
      ? []
      : [
          hookPiece(repo, options.tellModel),
          commandPiece(repo, supply.source, options.source !== undefined),
        ]),
  ];
}

async function supplyFor({ repo }: Workspace, given: string | undefined): Promise<Supply> {
  if (given !== undefined) return { source: demandSource(given, repo) };
  const dependency = dependencySpec(repo);
  return dependency === undefined
    ? { source: await originOf(packageFile("."), repo) }
    : { dependency };
}

function harnessPiece({ repo, env }: Workspace, { ids, text }: Addition): Piece {
  const commands = ids.filter((id) => TOOL_RULES.some((rule) => rule.id === id));
  const advice = [
    commands.length > 0 &&
      `Some rules run the project's own tools, which the workflow's setup block must install. To run them here: harness-gc approve ${commands.join(" ")}`,
    !isOnPath("gitleaks", env, repo.root) &&
      "gitleaks is not on PATH. The workflow installs it; here, Secret scanner operational reports it until you do.",
    ids.includes("convention-file-sync") &&
      'Convention file sync expects your assistants\' files to carry the constraints of HARNESS.md, or to say "See HARNESS.md".',
  ];
  return piece(`Write HARNESS.md with ${count(ids.length, "rule")} (${ids.join(", ")})?`, {
    files: new Map([["HARNESS.md", `${templateText("harness-start.md").trimEnd()}\n\n${text}`]]),
    advice: advice.filter((line) => line !== false),
  });
}

function tryToLink({ env }: Workspace): string[] {
  try {
    linkProgram(env);
    return [];
  } catch (error) {
    return [`The hook will find harness-gc only on PATH or in node_modules: ${messageOf(error)}`];
  }
}

async function firstSnapshot({ repo, now, env, signal }: Workspace): Promise<void> {
  const again = { directory: repo.root, now, env, signal, offline: true, sectionOptional: true };
  await takeSnapshot(await openWorkspace(again));
}
