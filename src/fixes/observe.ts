import { readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { listSome } from "../domain/text.js";
import type { Repo } from "../repo/repo.js";
import { type Boundary, gitSettings } from "../trust/boundary.js";
import { Watch } from "../trust/watch.js";
import type { Copy } from "./copy.js";
import {
  type FileChange,
  FixStopped,
  isSameState,
  readState,
  reversed,
  stampOf,
  writeChanges,
} from "./file-change.js";

/** Does something in a copy and tells which files it changed. Throws if it reached past the boundary. */
export async function observe<T>(
  copy: Copy,
  boundary: Boundary,
  act: (view: Repo) => Promise<T>,
): Promise<{ value: T; changes: FileChange[] }> {
  const assertInBounds = await watchBoundary(copy, boundary);
  const changesSince = await watchFiles(copy);
  const value = await act(copy.view());
  assertInBounds();
  return { value, changes: await changesSince() };
}

/** Notes a copy's files, index and HEAD. The function that it gives brings them back, as often as it is called. */
export async function checkpoint(copy: Copy): Promise<() => Promise<void>> {
  const changesSince = await watchFiles(copy);
  const view = copy.view();
  const readHead = async (): Promise<string> =>
    (await view.git(["rev-parse", "--verify", "--quiet", "HEAD"], { ok: [0, 1] })).trim();
  const [head, index] = [await readHead(), readState(copy.root, ".git/index")];
  return async () => {
    const changes = await changesSince();
    if (changes.length === 0 && (await readHead()) === head) return;
    writeChanges(copy.root, [...reversed(changes), { path: ".git/index", after: index }]);
    await view.git(head ? ["update-ref", "HEAD", head] : ["update-ref", "-d", "HEAD"]);
    await view.git(["update-index", "-q", "--unmerged", "--refresh"]);
  };
}

async function watchBoundary(copy: Copy, boundary: Boundary): Promise<() => void> {
  const view = copy.view();
  const outside = new Watch([copy.outside]);
  const inside = new Watch([
    ...boundary.paths.map((path) => join(copy.root, path)),
    ...(await gitSettings(view)),
  ]);
  const ours = [copy.root, dirname(copy.root), copy.outside, copy.stateFolder];
  return () => {
    const around = [dirname(copy.root), copy.folder].flatMap((folder) =>
      readdirSync(folder).map((name) => join(folder, name)),
    );
    if (outside.changed().length > 0 || around.some((path) => !ours.includes(path)))
      throw new FixStopped("refused", "It writes outside the repository.");
    const touched = inside.changed().map((path) => view.inside(path) ?? path);
    if (touched.length > 0)
      throw new FixStopped("refused", `It changes protected files: ${listSome(touched)}.`);
  };
}

async function watchFiles(copy: Copy): Promise<() => Promise<FileChange[]>> {
  const { root, files } = copy;
  const before = new Map(
    (await copy.view().files()).map((path) => [
      path,
      { stamp: stampOf(root, path), state: files.remember(path) },
    ]),
  );
  return async () => {
    // A change to .gitignore can bring to light a file that nothing has written.
    const added = (await copy.view().files()).filter(
      (path) => !before.has(path) && !files.isUntouched(path),
    );
    const changes = [...before.keys(), ...added].sort().flatMap((path) => {
      const [old, stamp] = [before.get(path), stampOf(root, path)];
      if (old?.stamp === stamp) return [];
      if ([old?.stamp, stamp].some((each) => each?.startsWith("link")))
        throw new FixStopped("refused", `It makes or changes a symbolic link, ${path}.`);
      return [{ path, before: old?.state(), after: readState(root, path) }];
    });
    return changes.filter((change) => !isSameState(change.before, change.after));
  };
}
