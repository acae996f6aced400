import { anyOf } from "../../../domain/text.js";
import { definitionReader } from "../definitions.js";
import { formatOf, isProse } from "../documents.js";
import type { DocHistory } from "../doc-history.js";
import type { Claim as AnyClaim } from "../claim.js";
import type { ClaimKind } from "../claim-kind.js";
import { type Loss, lossesOf, pinpoint, textsBefore } from "../judge/losses.js";
import { listOf, locate, symbolIn } from "../read/words.js";
import { inCommit, showCommand, type Candidate } from "../candidate.js";
import type { Tree } from "../tree.js";
import { absentFromProduct, vanishedNames, withoutComments } from "../judge/living-names.js";
import { speaksOfThePast } from "../judge/wording.js";

/** Variables that other programs go on reading after this one has stopped. */
const OTHERS_VARIABLES = anyOf([
  /^(NODE|NPM|YARN|GIT|GITHUB|GH|CI|XDG|LC|LD|SSL|SSH|AWS|AZURE|GOOGLE|DOCKER|CARGO|RUST|CGO|PIP|UV|JAVA)_/,
  /^(GO|PYTHON)[A-Z]+$|_(PROXY|COLOR)$/,
  /^(PATH|HOME|PWD|USER|SHELL|TERM|COLORTERM|COLUMNS|LANG|EDITOR|VISUAL|PAGER|BROWSER|DISPLAY|TMPDIR|TE?MP|(LOCAL)?APPDATA|USERPROFILE|DEBUG)$/,
]);

export interface Facts {
  /** One lower-case word, which may well be no identifier. */
  isPlainWord?: boolean;
  /** The first step of a qualified identifier. */
  owner?: string;
}
type Claim = AnyClaim<Facts>;

const BARE_CALL = /(?<=^|\s)([\w.]{3,99}\(\))/dg;
const TAGGED = /(?:\{@link(?:code|plain)? +|@see +(?=[\w.#]+$))([\w.#]{3,99})/dgm;
const BRACKETED = /(?<![\w\]])\[\*?([A-Za-z][\w.:]{2,99})\](?![(:[])/dg;
// Go's comments name code without marking it.
const MIXED_CAPS = /(?<=^|\s)([A-Za-z][a-z\d]{1,30}[A-Z]\w{1,60})(?=[\s,]|\.?$|\. )/dgm;
const ROLES = /^(func|meth|class|exc|obj|attr|data|const|envvar)$/;

/** A function, class, constant or environment variable is in the code. */
export const symbol: ClaimKind<Facts> = {
  read: {
    span: (text) =>
      /^[a-z]{3,30}$/.test(text)
        ? [{ text, name: text, isPlainWord: true }]
        : listOf(symbolIn(text)),
    command: (words, assignments) =>
      [...assignments, ...words.filter((word) => word[0] === "$")]
        .filter((word) => /^\$?\{?[A-Z]/.test(word))
        .flatMap((word) => symbolIn(word) ?? []),
    role: (role, text) => (ROLES.test(role) ? listOf(symbolIn(text, true)) : []),
    prose: (prose, { format }) =>
      isProse(format)
        ? []
        : [
            ...(prose.includes("()") ? locate(prose, BARE_CALL, symbolIn) : []),
            ...(format === "javascript"
              ? locate(prose, TAGGED, (word) => symbolIn(word, true))
              : []),
            ...(format === "go" || format === "rust" ? locate(prose, BRACKETED, symbolIn) : []),
            ...(format === "go" ? locate(prose, MIXED_CAPS, symbolIn) : []),
          ],
  },
  async judge(claims, evidence) {
    const { tree, past } = evidence;
    if (!past.hasCommits) return [];
    const absent = await absentFromProduct(
      claims.map(({ name }) => name),
      tree,
      past,
    );
    const unmatched = claims.filter(({ name }) => absent.has(name));
    const losses = await lossesOf(unmatched, ["symbol", "variable"], evidence);
    return judgeSymbols(unmatched, losses, tree, past);
  },
};

async function judgeSymbols(
  claims: readonly Claim[],
  losses: ReadonlyMap<string, Loss[]>,
  tree: Tree,
  past: DocHistory,
): Promise<Candidate[]> {
  const recent = await past.recentCommits();
  const found = claims.flatMap((claim) => {
    const loss = losses.get(claim.name)?.find((one) => fits(one, claim));
    // In time, a word as plain as `start` or `PORT` comes to mean something else.
    const isPlain = claim.isPlainWord || (loss?.kind === "variable" && !loss.name.includes("_"));
    if (!loss || (isPlain && !recent.has(loss.commit))) return [];
    // The gate would drop it too, but only after the costly search for its commit.
    return speaksOfThePast(claim, recent.has(loss.commit)) ? [] : { claim, loss };
  });
  const gone = await vanishedNames(
    found.map(({ loss }) => loss),
    tree,
    past,
  );
  const stale = found.filter(({ loss }) => gone.has(loss.name));
  const exact = await pinpoint(
    past,
    stale.map(({ loss }) => loss),
  );
  const before = await textsBefore(past, exact.values());
  return stale.flatMap(({ claim, loss: rough }) => {
    const loss = exact.get(rough) ?? rough;
    const { kind, name, path, commit, source } = loss;
    const code = withoutComments(path, before(loss));
    // It was only ever an example in a comment.
    if (!code.includes(name)) return [];
    const noun = kind === "variable" ? "The environment variable " : "";
    return {
      claim,
      kind: "stale-identifier",
      subject: `symbol ${name}`,
      message: `${noun}\`${name}\` was removed from ${path} ${inCommit(commit)}.`,
      remedy: `Name what took the place of \`${name}\`, or remove what is said of it: \`${showCommand(commit)} -- ${path}\` shows the change.`,
      evidence: `${showCommand(commit)} removes "${source}", and nothing defines or uses ${name} now.`,
      commit,
      definedIn: path,
      mustPredate: true,
      doubt: doubtAbout(claim, loss, code),
    };
  });
}

function fits({ kind, path }: Loss, claim: Claim): boolean {
  if (kind !== "symbol") return kind === "variable";
  const { format } = claim.document;
  return isProse(format) || format === formatOf(path);
}

function doubtAbout(
  { name, owner, document }: Claim,
  { kind, path, source }: Loss,
  code: string,
): string | undefined {
  if (kind === "variable" && OTHERS_VARIABLES.test(name)) return "another program may read it";
  const isBuiltIn = formatOf(path) === "javascript" ? name in globalThis : /^__\w+__$/.test(name);
  if (isBuiltIn) return "the language has one of that name";
  if (kind === "symbol" && source.includes(`.${name}`, source.indexOf(name) + 1))
    return "it only wrapped another's of that name";
  if (owner !== undefined && !isOwner(owner, path, code)) return `it may be ${owner}'s own`;
  const sample =
    /^(.*\/)?(examples?|samples?|demos?|playground|bench\w*|docs?|extras?|contrib)\//.exec(
      path,
    )?.[0];
  const isApart = sample !== undefined && !document.path.startsWith(sample);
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
