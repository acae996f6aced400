import { groupBy, unique } from "../../../domain/collections.js";
import type { ClaimKind, Evidence } from "../claim-kind.js";
import type { Claim as AnyClaim } from "../claim.js";
import { isProse } from "../documents.js";
import { absentFromProduct, outsideManual } from "../judge/living-names.js";
import { type Loss, lossesOf } from "../judge/losses.js";
import { misspelledNames } from "../judge/misspelled-names.js";
import type { NameFacts } from "../judge/name-doubts.js";
import { withoutOthersNames } from "../judge/own-names.js";
import { projectOf } from "../judge/project.js";
import { PythonModules } from "../judge/python-modules.js";
import { judgeRemoved } from "../judge/removed-names.js";
import { entriesIn } from "../read/entries.js";
import { namesInSample } from "../read/samples.js";
import { listOf, locate, symbolIn } from "../read/words.js";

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
const SETTING = /^([a-z]\w*[_A-Z]\w+)\?? ?[=:]/;
/** Elixir names a function with the number of its arguments. */
const ARITY = /(?<=_[a-z]+)[?!]?\/\d$/;
const NEAR_LINES = 8;

/** A function, class, constant, option or environment variable is in the code. */
export const symbol: ClaimKind<NameFacts> = {
  read: {
    span(text) {
      if (/^[a-z]{3,30}$/.test(text)) return [{ text, name: text, isPlainWord: true }];
      const option = COLONED.exec(text)?.[1];
      if (option) return [{ text, name: option }];
      if (JOINED.test(text)) return [{ text, name: text }];
      return listOf(symbolIn(SETTING.exec(text)?.[1] ?? text.replace(ARITY, "")));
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
    const known = unique(others.map(({ name }) => name)).filter((name) => !absent.has(name));
    const losses = await withoutOthersNames(
      await lossesOf(unmatched, ["symbol", "variable", "field", "key", "literal", "use"], evidence),
      known,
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
    const unknown = unmatched.filter(({ name, use }) => use !== "output" && !losses.has(name));
    return [
      ...(await judgeRemoved(unmatched, losses, doubtOnPage, evidence)),
      ...(await misspelledNames(unknown, known, evidence)),
    ];
  },
};

function idOf({ document, name }: Claim): string {
  return `${document.path} ${name}`;
}

/** Drops the names that a document's samples make themselves, import from another project, or import as modules. */
function withoutSamplesOwn(claims: readonly Claim[], evidence: Evidence): Claim[] {
  const { tree } = evidence;
  const isOwnModule = (from: string): boolean => {
    const [top = ""] = from.split(".");
    const isPython =
      /^\w+$/.test(top) && [top, `src/${top}`].some((folder) => tree.has(`${folder}/__init__.py`));
    return isPython || projectOf(evidence).packages.has(/^(@[^/]+\/)?[^/]*/.exec(from)?.[0] ?? "");
  };
  const modules = new PythonModules(tree);
  const isModule = ({ from, name }: Claim): boolean =>
    from !== undefined && modules.resolve(`${from}.${name}`)?.rest.length === 0;
  const apart = new Set(
    claims
      .filter(({ use, from }) => use === "own" || (from !== undefined && !isOwnModule(from)))
      .concat(claims.filter(isModule))
      .map(idOf),
  );
  return claims.filter((claim) => claim.use === undefined || !apart.has(idOf(claim)));
}
