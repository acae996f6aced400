import { posix } from "node:path";
import { once } from "../../../domain/collections.js";
import { definitionReader } from "../definitions.js";
import { isForContributors, isForeign } from "../documents.js";
import { type Loss, pinpoint, textsBefore } from "../lost-definitions.js";
import type { Past } from "../past.js";
import type { Reference } from "../reference.js";
import { inCommit, showCommand, type Suspect } from "../suspect.js";
import { folderOf, isUnder, type Tree } from "../tree.js";
import { basesOf } from "./paths.js";
import { doubtFromWording, speaksOfThePast } from "./wording.js";

const TASK_FILE = /(^|\/)(package\.json|(GNU)?[mM]akefile|[^/]+\.mk)$/;
const COMMON = /^(dev|build|start|test|lint|serve|preview|install|clean|all)$/;

/** A package.json or a makefile. */
interface TaskFile {
  path: string;
  kind: "script" | "target";
  packageName?: string;
  /** True too where it cannot be told, as for a makefile with a rule for every name. */
  runs: (name: string) => boolean;
}

/** Package scripts and make targets that their file once had. */
export async function judgeTasks(
  references: readonly Reference[],
  losses: ReadonlyMap<string, Loss[]>,
  tree: Tree,
  past: Past,
): Promise<Suspect[]> {
  const taskFiles = once(() =>
    tree.files
      .filter((path) => TASK_FILE.test(path) && !isForeign(path))
      .map((path) => readTaskFile(path, tree.read(path, past.gaps) ?? "", past)),
  );
  const recent = await past.recentCommits();
  const found = references.flatMap((reference) => {
    const { kind, name, workspace, folder, document } = reference;
    const lost = losses.get(name)?.filter((loss) => loss.kind === kind) ?? [];
    if (lost.length === 0) return [];
    const files = taskFiles().filter((file) => file.kind === kind);
    const bases = workspace === undefined ? basesOf(reference, tree) : selected(files, workspace);
    const isOwn = ({ path }: { path: string }): boolean =>
      bases.includes(folderOf(path)) || path.endsWith(".mk");
    const runners = files.filter((file) => file.runs(name));
    const loss = lost.find(isOwn);
    if (!loss || runners.some(isOwn)) return [];
    if (speaksOfThePast(reference, recent.has(loss.commit))) return [];
    const isPlaced = workspace !== undefined || (folder !== undefined && folder !== ".");
    const mayBeInPackage =
      !isPlaced && runners.some(({ path }) => isUnder(path, folderOf(loss.path)));
    const isOwnPage = isForContributors(document) || /(^|\/)readme\.\w+$/i.test(document.path);
    const isManual =
      !isOwnPage && (!recent.has(loss.commit) || tree.siteOf(document.path) !== undefined);
    const doubt = mayBeInPackage
      ? "a package below still has it"
      : COMMON.test(name) && isManual && !isPlaced
        ? "it may be in the reader's project"
        : doubtFromWording(reference);
    return { reference, loss, doubt };
  });

  const exact = await pinpoint(
    past,
    found.map(({ loss }) => loss),
  );
  const before = await textsBefore(past, exact.values());
  return found.flatMap(({ reference, loss: rough, doubt }) => {
    const loss = exact.get(rough) ?? rough;
    const { kind, name, path, commit } = loss;
    if (kind === "script" && !Object.hasOwn(parseManifest(before(loss))?.scripts ?? {}, name)) {
      return [];
    }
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

function selected(files: readonly TaskFile[], workspace: string): string[] {
  return files
    .filter(({ path, packageName }) =>
      [packageName, folderOf(path)].includes(posix.normalize(workspace)),
    )
    .map(({ path }) => folderOf(path));
}

interface Manifest {
  name?: string;
  scripts?: object;
  dependencies?: object;
  devDependencies?: object;
}

function parseManifest(text: string): Manifest | undefined {
  try {
    return (JSON.parse(text) as Manifest | null) ?? undefined;
  } catch {
    return undefined;
  }
}

function readTaskFile(path: string, text: string, { gaps }: Past): TaskFile {
  if (path.endsWith(".json")) {
    const manifest = parseManifest(text);
    if (!manifest)
      gaps.push({ message: `${path} is not valid JSON, so its scripts were not checked.` });
    // pnpm and yarn also run a dependency's program by its name.
    const names = { ...manifest?.scripts, ...manifest?.dependencies, ...manifest?.devDependencies };
    const runs = (name: string): boolean => !manifest || Object.hasOwn(names, name);
    return { path, kind: "script", packageName: manifest?.name, runs };
  }
  const lines = text.split("\n");
  const targets = new Set(lines.flatMap(definitionReader(path)).map(({ name }) => name));
  const patterns = lines.flatMap((line) => {
    const [, start, end] = /^([\w./-]*)(?:%|(?<=.)\$[({]\w+[)}])([\w./-]*) ?:/.exec(line) ?? [];
    return start === undefined || end === undefined ? [] : { start, end };
  });
  // A rule such as `$(TOOLS):` defines names that stand in a variable.
  const listed = /^\$[({][^:=\n]{1,99}:(?!=)/m.test(text) ? text.match(/^\w+ *[:+?]?=.*/gm) : [];
  for (const word of listed?.join(" ").split(/[\s=]+/) ?? []) targets.add(word);
  const runs = (name: string): boolean =>
    targets.has(name) ||
    patterns.some(({ start, end }) => name.startsWith(start) && name.endsWith(end));
  return { path, kind: "target", runs };
}
