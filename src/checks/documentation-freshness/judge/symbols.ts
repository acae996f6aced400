import { definitionReader } from "../definitions.js";
import { formatOf, isProse } from "../documents.js";
import type { Loss } from "../lost-definitions.js";
import type { DocHistory } from "../doc-history.js";
import { pinpoint, textsBefore } from "../pinpoint.js";
import type { Reference } from "../reference.js";
import { inCommit, showCommand, type Candidate } from "../candidate.js";
import type { Tree } from "../tree.js";
import { vanishedNames, withoutComments } from "./living-names.js";
import { speaksOfThePast } from "./wording.js";

/** Variables that other programs go on reading after this one has stopped. */
const OTHERS_VARIABLES =
  /^(NODE|NPM|YARN|GIT|GITHUB|GH|CI|XDG|LC|LD|SSL|SSH|AWS|AZURE|GOOGLE|DOCKER|CARGO|RUST|CGO|PIP|UV|JAVA)_|^(GO|PYTHON)[A-Z]+$|_(PROXY|COLOR)$|^(PATH|HOME|PWD|USER|SHELL|TERM|COLORTERM|COLUMNS|LANG|EDITOR|VISUAL|PAGER|BROWSER|DISPLAY|TMPDIR|TE?MP|(LOCAL)?APPDATA|USERPROFILE|DEBUG)$/;

/** Functions, classes, environment variables and Sphinx labels whose definition was removed. */
export async function judgeSymbols(
  references: readonly Reference[],
  losses: ReadonlyMap<string, Loss[]>,
  tree: Tree,
  past: DocHistory,
): Promise<Candidate[]> {
  const recent = await past.recentCommits();
  const found = references.flatMap((reference) => {
    const loss = losses.get(reference.name)?.find((one) => fits(one, reference));
    // In time, a word as plain as `start` or `PORT` comes to mean something else.
    const isPlain =
      reference.isPlainWord || (loss?.kind === "variable" && !loss.name.includes("_"));
    if (!loss || (isPlain && !recent.has(loss.commit))) return [];
    const isHistory = loss.kind !== "label" && speaksOfThePast(reference, recent.has(loss.commit));
    return isHistory ? [] : { reference, loss };
  });
  const inCode = found.flatMap(({ loss }) => (loss.kind === "label" ? [] : loss));
  const gone = await vanishedNames(inCode, tree, past);
  const labels = found.length > inCode.length ? labelsIn(tree, past) : new Set();
  const stale = found.filter(({ loss: { kind, name } }) =>
    kind === "label" ? !labels.has(name) : gone.has(name),
  );
  const exact = await pinpoint(
    past,
    stale.map(({ loss }) => loss),
  );
  const before = await textsBefore(past, exact.values());
  return stale.flatMap(({ reference, loss: rough }) => {
    const loss = exact.get(rough) ?? rough;
    const { kind, name, path, commit, source } = loss;
    const code = withoutComments(path, before(loss));
    // It was only ever an example in a comment.
    if (kind !== "label" && !code.includes(name)) return [];
    const noun =
      kind === "variable" ? "The environment variable " : kind === "label" ? "The label " : "";
    return {
      reference,
      kind: kind === "label" ? "broken-anchor" : "stale-identifier",
      subject: `${reference.kind} ${name}`,
      message: `${noun}\`${name}\` was removed from ${path} ${inCommit(commit)}.`,
      remedy: "Name what took its place, or remove the mention.",
      evidence: `${showCommand(commit)} removes "${source}", and nothing defines or uses ${name} now.`,
      commit,
      mustPredate: true,
      doubt: doubtAbout(reference, loss, code),
    };
  });
}

function fits({ kind, path }: Loss, reference: Reference): boolean {
  if (reference.kind === "label") return kind === "label";
  if (kind !== "symbol") return kind === "variable";
  const { format } = reference.document;
  return isProse(format) || format === formatOf(path);
}

function doubtAbout(
  { name, owner, document }: Reference,
  { kind, path }: Loss,
  code: string,
): string | undefined {
  if (kind === "variable" && OTHERS_VARIABLES.test(name)) return "another program may read it";
  const isBuiltIn = formatOf(path) === "javascript" ? name in globalThis : /^__\w+__$/.test(name);
  if (isBuiltIn) return "the language has one of that name";
  if (owner !== undefined && !isOwner(owner, path, code)) return `it may be ${owner}'s own`;
  const sample =
    /^(.*\/)?(examples?|samples?|demos?|playground|bench\w*|docs?|extras?|contrib)\//.exec(
      path,
    )?.[0];
  const isApart = kind !== "label" && sample !== undefined && !document.path.startsWith(sample);
  return isApart ? "only a sample defined it" : undefined;
}

/** Whether `owner` is the file's module, or something that the file declared, in any letter case. */
function isOwner(owner: string, path: string, code: string): boolean {
  const declared = code
    .split("\n")
    .flatMap(definitionReader(path))
    .map(({ name }) => name);
  const receivers = code.match(/(?<=^(?:func \(\w+ \*?|impl ))\w+/gm) ?? [];
  const names = ["this", "self", ...path.split(/[/.]/).slice(0, -1), ...declared, ...receivers];
  const plain = (name: string): string => name.toLowerCase().replace(/[-_]/g, "");
  // An instance is often named for part of its class: `client` for ApiClient.
  return names.some(
    (name) =>
      plain(name) === plain(owner) || (owner.length > 3 && plain(name).endsWith(plain(owner))),
  );
}

function labelsIn(tree: Tree, { gaps }: DocHistory): Set<string> {
  const read = definitionReader("page.rst");
  const labels = tree.files
    .filter((path) => /\.(rst|md|py|txt|inc)$/.test(path))
    .flatMap((path) => tree.read(path, gaps)?.match(/\.\. _.*|^\(.+\)=$/gm) ?? [])
    .flatMap((line) =>
      line.endsWith("=") ? line.slice(1, -2) : read(line).map(({ name }) => name),
    );
  return new Set(labels);
}
