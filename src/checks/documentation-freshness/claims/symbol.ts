import { groupBy } from "../../../domain/collections.js";
import { readRemote } from "../../../repo/head.js";
import { isProse } from "../documents.js";
import type { Claim as AnyClaim } from "../claim.js";
import type { ClaimKind, Evidence } from "../claim-kind.js";
import { type Loss, lossesOf, pinpoint, textsBefore } from "../judge/losses.js";
import { entriesIn } from "../read/entries.js";
import { namesInSample } from "../read/samples.js";
import { listOf, locate, symbolIn } from "../read/words.js";
import { inCommit, showCommand, type Candidate } from "../candidate.js";
import {
  doubtAboutName,
  doubtInTime,
  fits,
  fitsFile,
  isRegistered,
  mayBeRegistered,
  type NameFacts,
  otherSpellings,
} from "../judge/name-doubts.js";
import { projectOf } from "../judge/project.js";
import {
  absentEverywhere,
  absentFromProduct,
  outsideManual,
  withoutComments,
} from "../judge/living-names.js";
import { isGivenAsExample, speaksOfThePast } from "../judge/wording.js";

type Claim = AnyClaim<NameFacts>;

const BARE_CALL = /(?<=^|\s)([\w.]{3,99}\(\))/dg;
const TAGGED = /(?:\{@link(?:code|plain)? +|@see +(?=[\w.#]+$))([\w.#]{3,99})/dgm;
const BRACKETED = /(?<![\w\]])\[\*?([A-Za-z][\w.:]{2,99})\](?![(:[])/dg;
// Go's comments name code without marking it.
const MIXED_CAPS = /(?<=^|\s)([A-Za-z][a-z\d]{1,30}[A-Z]\w{1,60})(?=[\s,]|\.?$|\. )/dgm;
const ROLES = /^(func|meth|class|exc|obj|attr|data|const|envvar|setting|confval|option|signal)$/;

const JOINED = /^[a-z]+([:-][a-z]+)+$/;
/** A symbol of Ruby's, or an option of a directive of Sphinx's. */
const COLONED = /^:([a-z]+(?:[_-][a-z]+)+):?$/;
/** The text of a link within the manual, where it can only be an identifier. */
const LINKED = /\[([a-z]{2,}(?:[A-Z][a-z]+)+(?:\(\))?)\](?:\[|\((?!\w+:))/dg;
const SETTING = /^([a-z]\w*[_A-Z]\w+) ?[=:]/;
const NEAR_LINES = 8;
const NOUNS: Record<string, string> = {
  variable: "The environment variable ",
  field: "The option or field ",
  key: "The option or field ",
};

/** A function, class, constant, option or environment variable is in the code. */
export const symbol: ClaimKind<NameFacts> = {
  read: {
    span(text) {
      if (/^[a-z]{3,30}$/.test(text)) return [{ text, name: text, isPlainWord: true }];
      const option = COLONED.exec(text)?.[1];
      if (option) return [{ text, name: option }];
      if (JOINED.test(text)) return [{ text, name: text }];
      return listOf(symbolIn(SETTING.exec(text)?.[1] ?? text));
    },
    code: (text, language, { format }) => (isProse(format) ? namesInSample(text, language) : []),
    command: (words, assignments) =>
      [...assignments, ...words.filter((word) => word[0] === "$")]
        .filter((word) => /^\$?\{?[A-Z]/.test(word))
        .flatMap((word) => symbolIn(word) ?? []),
    role: (role, text) => (ROLES.test(role) ? listOf(symbolIn(text, true)) : []),
    prose: (prose, { format }, source) =>
      isProse(format)
        ? [
            ...entriesIn(source, format),
            ...(prose.includes("]") ? locate(prose, LINKED, symbolIn) : []),
          ]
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
    const meant = withoutSamplesOwn(claims, evidence);
    const [imports, others] = [
      meant.filter(({ use }) => use === "import"),
      meant.filter(({ use }) => use !== "import"),
    ];
    const absent = await absentFromProduct(
      others.map(({ name }) => name),
      tree,
      past,
      "names",
      outsideManual(tree),
    );
    // The package must have the name itself. `http.createServer` is someone else's.
    const isUnqualified = (_: string, code: Buffer, offset: number): boolean =>
      code[offset - 1] !== 0x2e || code.toString("latin1", offset - 8, offset) === "exports.";
    const unexported = await absentFromProduct(
      imports.map(({ name }) => name),
      tree,
      past,
      "imports",
      isUnqualified,
    );
    const unmatched = [
      ...others.filter(({ name }) => absent.has(name)),
      ...imports.filter(({ name }) => unexported.has(name)),
    ];
    const losses = await lossesOf(
      unmatched,
      ["symbol", "variable", "field", "key", "literal"],
      evidence,
    );
    const made = new Set(claims.filter(({ use }) => use === "own").map(idOf));
    const keys = groupBy(
      others.filter(({ use }) => use === "key"),
      ({ document }) => document,
    );
    const doubtOnPage = (claim: Claim, { kind }: Loss): string | undefined => {
      if (kind === "symbol" && made.has(idOf(claim)))
        return "the page defines it in a sample of its own";
      const near = (claim.use === "key" && keys.get(claim.document)) || [];
      const beside = near.filter(({ line }) => Math.abs(line - claim.line) <= NEAR_LINES);
      const never = beside.filter(({ name }) => absent.has(name) && !losses.has(name));
      return never.length >= 2 && never.length * 2 >= beside.length
        ? "the keys beside it were never this project's"
        : undefined;
    };
    return judgeSymbols(unmatched, losses, doubtOnPage, evidence);
  },
};

function idOf({ document, name }: Claim): string {
  return `${document.path} ${name}`;
}

/** Drops the names that a document's samples make themselves, or import from another project. */
function withoutSamplesOwn(claims: readonly Claim[], evidence: Evidence): Claim[] {
  const { tree } = evidence;
  const isOwnModule = (from: string): boolean => {
    const [top = ""] = from.split(".");
    const isPython =
      /^\w+$/.test(top) && [top, `src/${top}`].some((folder) => tree.has(`${folder}/__init__.py`));
    return isPython || projectOf(evidence).packages.has(/^(@[^/]+\/)?[^/]*/.exec(from)?.[0] ?? "");
  };
  const apart = new Set(
    claims
      .filter(({ use, from }) => use === "own" || (from !== undefined && !isOwnModule(from)))
      .map(idOf),
  );
  return claims.filter((claim) => claim.use === undefined || !apart.has(idOf(claim)));
}

async function judgeSymbols(
  claims: readonly Claim[],
  losses: ReadonlyMap<string, Loss[]>,
  doubtOnPage: (claim: Claim, loss: Loss) => string | undefined,
  evidence: Evidence,
): Promise<Candidate[]> {
  const { tree, past } = evidence;
  const recent = await past.recentCommits();
  const found = claims.flatMap((claim) => {
    const all = losses.get(claim.name)?.filter((one) => fits(one, claim)) ?? [];
    // A package that was dropped as a whole may only have had a copy.
    const isInLivingPackage = ({ path }: Loss): boolean => tree.has(path.split("/", 2).join("/"));
    const fitting = [...all.filter(isInLivingPackage), ...all];
    const loss =
      fitting.find(({ kind }) => kind === "symbol" || kind === "variable") ??
      fitting.find(({ kind }) => kind === "field") ??
      fitting.find(({ kind }) => kind === "literal") ??
      fitting[0];
    // In time, a word as plain as `start` or `PORT` comes to mean something else.
    const isPlain =
      claim.isPlainWord ||
      (/^\$?[A-Z]([a-z]+|[A-Z]+)$/.test(claim.text) && claim.use === undefined) ||
      (loss?.kind === "variable" && !loss.name.includes("_"));
    if (!loss || (isPlain && !recent.has(loss.commit))) return [];
    // The gate would drop it too, but only after the costly search for its commit.
    return speaksOfThePast(claim, recent.has(loss.commit)) ? [] : { claim, loss };
  });
  const spellings = ({ claim, loss }: (typeof found)[number]): string[] =>
    claim.use === "import" ? [] : [loss.name, ...otherSpellings(loss)];
  const gone = await absentEverywhere(
    found.flatMap(spellings),
    tree,
    past,
    "spellings",
    outsideManual(tree),
  );
  const isAllGone = (one: (typeof found)[number]): boolean =>
    spellings(one).every((name) => gone.has(name));
  const stale = found.filter(
    (one) => isAllGone(one) || (gone.has(one.loss.name) && mayBeRegistered(one.loss)),
  );
  const exact = await pinpoint(
    past,
    stale.map(({ loss }) => loss),
  );
  const remote = stale.length > 0 ? await readRemote(tree.repo) : undefined;
  const before = await textsBefore(past, exact.values());
  return stale.flatMap(({ claim, loss: rough }) => {
    const loss = exact.get(rough) ?? rough;
    const { kind, name, path, commit, source } = loss;
    const code = withoutComments(path, before(loss));
    // It was only ever an example in a comment.
    if (!code.includes(name) || !fitsFile(loss, claim, code)) return [];
    if (!isAllGone({ claim, loss: rough }) && !isRegistered(name, code)) return [];
    return {
      claim,
      kind: "stale-identifier",
      subject: `symbol ${name}`,
      message: `${NOUNS[kind] ?? ""}\`${name}\` was removed from ${path} ${inCommit(commit)}.`,
      remedy: "Name what took its place, or remove the mention.",
      evidence: `${showCommand(commit)} removes "${source}", and nothing defines or uses ${name} now.`,
      commit,
      definedIn: path,
      // An agent file's list of tools or options is about this project, even if written from memory.
      mustPredate: !claim.isEntry,
      isOwnName: claim.isDeclared || claim.use === "import",
      lostFrom: {
        path,
        mayBeAnothers:
          kind === "symbol" &&
          claim.use !== "import" &&
          !projectOf(evidence).packages.has(claim.owner ?? ""),
        doubtInTime: doubtInTime(claim, loss, code),
      },
      doubt:
        doubtOnPage(claim, loss) ??
        (!recent.has(commit) && isGivenAsExample(claim)
          ? "it is given as an example"
          : undefined) ??
        doubtAboutName(claim, loss, code, evidence, remote?.repository),
    };
  });
}
