import { basename } from "node:path";
import { InputError, messageOf } from "../domain/errors.js";
import type { FixRecord } from "../domain/result.js";
import { Copy } from "../fixes/copy.js";
import { FixStopped } from "../fixes/file-change.js";
import { observe } from "../fixes/observe.js";
import { git, splitNul } from "../repo/git.js";
import { type Confirm, FixGate } from "../engine/fix/gate.js";
import type { Workspace } from "../engine/workspace.js";

/** Puts a saved patch through the gate. Undefined for a patch that is empty. */
export async function applyPatch(
  workspace: Workspace,
  patch: { name: string; content: Buffer },
  options: { dryRun?: boolean; confirm?: Confirm },
): Promise<FixRecord | undefined> {
  if (patch.content.toString().trim() === "") return undefined;
  const gate = await FixGate.open(workspace);
  try {
    const changes = await Copy.of(workspace.repo, async (copy) => {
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
      await gate.checkChanges(applied.changes);
      gate.checkScripts(copy.view());
      return applied.changes;
    });
    if (changes.length === 0) return undefined;
    const reasons = [`harness-gc apply put ${basename(patch.name)} through the fix gate.`];
    return await gate.apply({ title: "Apply harness-gc fixes", reasons, changes }, options);
  } catch (error) {
    if (!(error instanceof FixStopped)) throw error;
    return { state: error.state, detail: error.message, paths: [] };
  }
}

async function pathsInPatch(
  root: string,
  { name, content }: { name: string; content: Buffer },
): Promise<string[]> {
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
