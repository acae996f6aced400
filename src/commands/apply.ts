import { basename } from "node:path";
import { once } from "../domain/collections.js";
import { InputError, messageOf } from "../domain/errors.js";
import type { FixRecord } from "../domain/result.js";
import { CommandGate, type CommandOptions } from "../engine/command-gate.js";
import type { FixOptions } from "../engine/fix/options.js";
import { authorLine, NOT_TESTED, proposalOf } from "../engine/fix/proposal.js";
import { recheck } from "../engine/fix/recheck.js";
import { Session } from "../engine/fix/session.js";
import { fixTitle } from "../engine/fix/title.js";
import { findRule } from "../engine/select.js";
import type { Workspace } from "../engine/workspace.js";
import { type FileChange, FixStopped, withMovesPaired } from "../fixes/file-change.js";
import { observe } from "../fixes/observe.js";
import { readHeader } from "../fixes/patch-header.js";
import { git, splitNul } from "../repo/git.js";
import { MAX_FIX_FILES } from "../trust/fix-limits.js";

interface Patch {
  name: string;
  content: Buffer;
}

export interface ApplyOptions
  extends CommandOptions, Pick<FixOptions, "dryRun" | "confirm" | "verify" | "timeoutMs"> {
  /** The rules that it fixes and the model that wrote it, for a patch that does not say. */
  rules?: string[];
  model?: string;
}

/** Puts a saved patch through the gate. Undefined for a patch that is empty. */
export async function applyPatch(
  workspace: Workspace,
  patch: Patch,
  options: ApplyOptions,
): Promise<FixRecord | undefined> {
  if (patch.content.toString().trim() === "") return undefined;
  const commands = once(() => CommandGate.open(workspace, options));
  const session = await Session.open({ workspace, commands }, { ...options, apply: true });
  const header = readHeader(patch.content);
  const named = await Promise.all((options.rules ?? []).map((name) => findRule(workspace, name)));
  const rules = named.length > 0 ? named.map(({ rule }) => rule.id) : header.rules;
  const model = options.model ?? (header.models.join(", ") || undefined);
  const isOurs = header.rules.length > 0;
  try {
    const changes = await changesIn(patch, session, MAX_FIX_FILES * Math.max(1, rules.length));
    if (changes.length === 0) return undefined;
    const { gone, proof, fixedRules } = await recheck(
      changes,
      {
        rules,
        origin: model !== undefined ? "freehand" : isOurs ? "tool" : "unknown",
        hasHeader: isOurs,
      },
      session,
    );
    const [only] = fixedRules;
    const title =
      rules.length !== 1 || !only ? "Apply harness-gc fixes" : fixTitle(only, gone, changes);
    const reason = `harness-gc apply put ${patch.name === "-" ? "a patch" : basename(patch.name)} through the fix gate.`;
    const author =
      model !== undefined || isOurs
        ? authorLine(model)
        : "The patch does not say whether a model wrote it.";
    const proposal = proposalOf(
      { title, gone, reason, changes, proof: [...proof, author] },
      workspace.env,
    );
    const record = await session.gate.apply(proposal, options);
    return {
      ...record,
      detail: [record.detail, ...proof].join(" "),
      proof,
      tested: !proof.includes(NOT_TESTED),
      model,
    };
  } catch (error) {
    if (!(error instanceof FixStopped)) throw error;
    return { state: error.state, detail: error.message, paths: [] };
  }
}

function changesIn(
  patch: Patch,
  { gate, inCopy }: Session,
  mostFiles: number,
): Promise<FileChange[]> {
  return inCopy(async (copy) => {
    await gate.checkPaths(await pathsInPatch(copy.root, patch));
    const applied = await observe(copy, gate.boundary, (view) =>
      view
        .git(["apply", "--whitespace=nowarn"], { input: patch.content })
        .catch((error: unknown) => {
          throw new FixStopped(
            "declined",
            `It does not fit the files as they are now. ${messageOf(error)}`,
          );
        }),
    );
    const files = withMovesPaired(applied.changes).length;
    if (files > mostFiles)
      throw new FixStopped(
        "refused",
        `It touches ${files} files, and the limit is ${mostFiles}. Split it.`,
      );
    await gate.checkFiles(applied.changes);
    return applied.changes;
  });
}

async function pathsInPatch(root: string, { name, content }: Patch): Promise<string[]> {
  try {
    // Git lists only a rename's new name; the patch in reverse gives the old one.
    const listings = await Promise.all(
      [[], ["--reverse"]].map((way) =>
        git(root, ["apply", "--numstat", "-z", ...way], { input: content }),
      ),
    );
    return listings
      .flatMap(splitNul)
      .map((entry) => entry.replace(/^[\d-]+\t[\d-]+\t/, ""))
      .filter(Boolean);
  } catch (error) {
    throw new InputError(
      `${name} is not a patch: ${messageOf(error)}`,
      "Make one with `harness-gc run --patch FILE`.",
    );
  }
}
