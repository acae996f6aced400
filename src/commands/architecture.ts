import { join } from "node:path";
import { audit } from "../checks/architecture/audit.js";
import {
  BLIND_SPOTS,
  baselineOf,
  COUNTS,
  growth,
  readBaseline,
  total,
} from "../checks/architecture/baseline.js";
import { requireContract } from "../checks/architecture/contract.js";
import { draftContract } from "../checks/architecture/draft.js";
import { BASELINE_FILE, CONTRACT_FILE } from "../checks/architecture/files.js";
import { beyondBaseline } from "../checks/architecture/verdict.js";
import { type View, viewOf } from "../checks/architecture/view.js";
import { InputError } from "../domain/errors.js";
import { placeOf } from "../domain/finding.js";
import { jsonText } from "../domain/json.js";
import { count } from "../domain/text.js";
import { folderOf } from "../domain/paths.js";
import type { Repo } from "../repo/repo.js";
import { unreadGaps } from "../repo/unread.js";
import { writeAtomically } from "../state/stored.js";
import type { Workspace } from "../engine/workspace.js";

/** Drafts the contract, and gives what to tell the user: in a dry run, the draft itself. */
export async function initContract(
  { repo, stateFolder, signal }: Workspace,
  dryRun = false,
): Promise<string> {
  if (!dryRun && repo.kindOf(CONTRACT_FILE)) {
    throw new InputError(
      `${CONTRACT_FILE} is already there.`,
      "Edit it, or pass --dry-run to print a new draft.",
    );
  }
  const draft = await draftContract(repo, { stateFolder, signal });
  if (dryRun) return draft.trimEnd();
  write(repo, CONTRACT_FILE, draft);
  const contract = requireContract(repo);
  const found = await audit(repo, contract, { stateFolder, signal });
  const { length } = beyondBaseline(found, undefined).observations;
  return [
    `Wrote ${CONTRACT_FILE}: ${count(contract.components.length, "component")} with ${count(found.files.length, "source file")}.`,
    "It allows what the code imports today. Take out of each requires what should not be there.",
    ...(length > 0
      ? [
          `It has ${count(length, "finding")} already, which \`harness-gc architecture check\` shows.`,
        ]
      : []),
    "Then `harness-gc architecture baseline` records what is left to fix.",
  ].join("\n");
}

export async function architectureView(
  { repo, stateFolder, signal }: Workspace,
  component?: string,
): Promise<View> {
  const found = await audit(repo, requireContract(repo), { stateFolder, signal });
  return viewOf(found, beyondBaseline(found, readBaseline(repo)).observations, component);
}

export interface BaselineOptions {
  acceptNew?: boolean;
  dryRun?: boolean;
}

/** Records today's violations and counts, unless that would admit more than the baseline does. */
export async function recordBaseline(
  { repo, stateFolder, signal }: Workspace,
  { acceptNew, dryRun }: BaselineOptions,
): Promise<{ refused: boolean; message: string }> {
  const [unread] = await unreadGaps(repo, { paths: [], exclude: requireContract(repo).exclude });
  if (unread)
    throw new InputError(
      `A baseline needs every file, and ${unread.path} cannot be read here.`,
      "Record it in a full checkout, or add that path to the contract's exclude.",
    );
  const before = readBaseline(repo);
  const found = await audit(repo, requireContract(repo), { stateFolder, signal });
  const [fault] = found.faults;
  if (fault) throw new InputError(`${placeOf(fault)}: ${fault.message}`, fault.remedy);
  const after = baselineOf(found);
  const grown = (before ? growth(before, after) : []).map((change) => `  ${change}`);
  if (grown.length > 0 && !acceptNew) {
    const advice =
      "Fix these, or pass --accept-new to admit them. `harness-gc architecture check` shows their lines.";
    return {
      refused: true,
      message: [`${BASELINE_FILE} may only fall, so it was left as it is:`, ...grown, advice].join(
        "\n",
      ),
    };
  }
  if (!dryRun) write(repo, BASELINE_FILE, jsonText(after));
  const counts = COUNTS.map((name) => `${BLIND_SPOTS[name].label}: ${total(after[name])}.`);
  const summary = `${dryRun ? "Would write" : "Wrote"} ${BASELINE_FILE}. Violations: ${found.violations.length}. ${counts.join(" ")}`;
  return {
    refused: false,
    message: [summary, ...(grown.length > 0 ? ["Newly admitted:", ...grown] : [])].join("\n"),
  };
}

function write(repo: Repo, path: string, text: string): void {
  const folder = folderOf(path);
  if (repo.kindOf(folder) && repo.realPath(folder) === undefined) {
    throw new InputError(
      `${folder} is a link that leads out of the repository.`,
      "Make it a folder.",
    );
  }
  writeAtomically(join(repo.root, path), text);
}
