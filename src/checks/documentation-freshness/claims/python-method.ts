import { groupBy, unique } from "../../../domain/collections.js";
import { readableText } from "../../../domain/text.js";
import type { Search } from "../../../repo/history/losses.js";
import { inCommit, showCommand } from "../candidate.js";
import type { ClaimKind } from "../claim-kind.js";
import type { Claim, Found } from "../claim.js";
import { isSample } from "../definitions.js";
import { isProse } from "../documents.js";
import { withoutComments } from "../judge/living-names.js";
import { lostFacts } from "../judge/lost-facts.js";
import { PythonModules } from "../judge/python-modules.js";
import { importsIn, isPython, tellsOfChange, withoutText } from "../read/samples.js";

export interface Facts {
  /** The class. */
  owner: string;
  /** It is a keyword that is passed to the class. */
  isKeyword?: boolean;
  /** A sample calls the class by its name alone. */
  isInSample?: boolean;
}

const METHOD = /^[~@.]?((?:[a-z_]\w*\.)*([A-Z]\w+)\.([a-z]\w+))(?:\(.*\))?$/;
const INSTANCE = /\b([a-z]\w*) = ([A-Z]\w+)\(|\b([A-Z]\w+)\([^()]*\) as ([a-z]\w*)/g;
const MEMBER = /(?<![\w.])([a-z]\w*)\.([a-z]\w+)\b(?! = )/dg;
const CALL = /(?<![\w.]|class )([A-Z]\w+)\(((?:[^()]|\([^()]*\)){1,999})\)/dg;
const CLASS = /^class (\w+)(?:\[.*?\])?(?:\(([^)]*)\))?/gm;
const GIVES_NO_METHODS = /^(object|ABC|Generic|Protocol)$/;

/** A Python class of the project's has a method, attribute or keyword, whichever other class may have one of that name. */
export const pythonMethod: ClaimKind<Facts> = {
  read: {
    span: (text, { format }) => (isProse(format) || format === "python" ? methodIn(text) : []),
    role: (role, text) => (/^(func|meth|obj|attr)$/.test(role) ? methodIn(text) : []),
    code: (text, fence, { format }) =>
      isPython(text, fence) && isProse(format) && !tellsOfChange(text) ? usesIn(text) : [],
  },
  async judge(claims, { tree, past, cache }) {
    const modules = new PythonModules(tree);
    if (modules.packages().size === 0) return [];
    const classes = groupBy(
      [...tree.product()]
        .filter((path) => path.endsWith(".py") && !isSample(path))
        .flatMap((path) =>
          (cache.get("classes", path, classesIn) ?? []).map((one) => ({ ...one, path })),
        ),
      ({ name }) => name,
    );
    const mayHave = (owner: string, name: string, below: readonly string[]): boolean => {
      const [one, namesake] = classes.get(owner) ?? [];
      if (!one || namesake || below.includes(owner)) return !GIVES_NO_METHODS.test(owner);
      const holds = cache.get(`may have ${name}`, one.path, (text) =>
        new RegExp(`\\b(${name}|__getattr__|setattr)\\b`).test(withoutComments(one.path, text)),
      );
      return holds !== false || one.bases.some((base) => mayHave(base, name, [...below, owner]));
    };
    const isOwnImport = ({ document, owner }: Claim<Facts>): boolean => {
      const page = tree.read(document.path, []) ?? "";
      const from = importsIn(page).filter(({ name }) => name === owner);
      return (
        !page.includes(`class ${owner}`) &&
        from.every((one) => modules.resolve(`${one.from}.${owner}`))
      );
    };
    const takesAny = ({ isKeyword, owner }: Claim<Facts>): boolean =>
      isKeyword === true &&
      /def __init__\([^]{0,3000}?\*\*\w|\bextra ?= ?["']allow/.test(
        tree.read(classes.get(owner)?.[0]?.path ?? "", []) ?? "",
      );
    const lacking = claims.filter((claim) => {
      const { text, owner, name, isInSample } = claim;
      if (mayHave(owner, name, []) || takesAny(claim)) return false;
      return isInSample ? isOwnImport(claim) : text.startsWith(owner) || modules.resolve(text);
    });
    const paths = unique(lacking.flatMap(({ owner }) => classes.get(owner)?.[0]?.path ?? []));
    const search: Search<0> = {
      name: "python-methods",
      key: JSON.stringify(paths.sort()),
      covers: (path) => paths.includes(path),
      read: (_, bytes) => new Map(methodsIn(readableText(bytes)).map((name) => [name, 0])),
    };
    const lost = await lostFacts(
      lacking,
      {
        what: "Removed methods",
        search,
        keyOf: ({ owner, name, isKeyword }) =>
          isKeyword ? `${owner}(${name}=…)` : `${owner}.${name}`,
      },
      past,
    );
    return lost.map(([claim, { key, path, commit }]) => ({
      claim,
      kind: "stale-identifier",
      subject: `symbol ${claim.name}`,
      message: `\`${key}\` was removed from ${path} ${inCommit(commit)}.`,
      remedy: "Name what took its place, or remove the mention.",
      evidence: `${showCommand(commit)} takes it out of the class, and no base class has it.`,
      commit,
      isOwnName: true,
    }));
  },
};

function methodIn(written: string): Found<Facts>[] {
  const [, text, owner = "", name = ""] = (written.includes(".") && METHOD.exec(written)) || [];
  return text ? [{ text, name, owner }] : [];
}

/** The keywords that a sample passes to a class, and the members that it uses of what it made so. */
function usesIn(sample: string): Found<Facts>[] {
  const code = withoutText(sample);
  const use = (name: string, owner: string, offset: number): Found<Facts> => ({
    text: name,
    name,
    owner,
    offset,
    isInSample: true,
  });
  const made = groupBy(code.matchAll(INSTANCE), (match) => match[1] ?? match[4]);
  const members = [...code.matchAll(MEMBER)].flatMap(({ 1: variable, 2: name = "", indices }) => {
    const [owner, another] = unique(made.get(variable)?.map((one) => one[2] ?? one[3]) ?? []);
    return owner && !another ? use(name, owner, indices?.[2]?.[0] ?? 0) : [];
  });
  const keywords = [...code.matchAll(CALL)].flatMap(({ 1: owner = "", 2: list = "", indices }) => {
    const own = list.replace(/\([^()]*\)/g, (inner) => " ".repeat(inner.length));
    return [...own.matchAll(/\b[a-z]\w+(?= ?=(?!=))/g)].map(({ 0: name, index }) => ({
      ...use(name, owner, (indices?.[2]?.[0] ?? 0) + index),
      isKeyword: true,
    }));
  });
  return [...members, ...keywords];
}

function classesIn(text: string): { name: string; bases: string[] }[] {
  return [...text.matchAll(CLASS)].map(([, name = "", bases = ""]) => ({
    name,
    bases: bases.replace(/\[[^]*?\]|\w+=[\w.]+|\b(abc|typing|t)\./g, "").match(/[\w.]+/g) ?? [],
  }));
}

/** Each as `Class.member` or `Class(keyword=…)`. */
function methodsIn(text: string): string[] {
  return text.split(/^(?=class |def |async def )/m).flatMap((block) => {
    const owner = /^class (\w+)/.exec(block)?.[1];
    if (owner === undefined) return [];
    const all = (pattern: RegExp, within = block): string[] => within.match(pattern) ?? [];
    const fields = all(/(?<=^(?: {4}|\t))[a-z]\w+(?=: )/gm);
    const members = all(/(?<=^(?: {4}|\t)(?:async )?def )\w+|(?<=^\s+self\.)\w+(?=(?::.+)? = )/gm);
    const signature = /def __init__(\([^]*?)\)(?: -> \w+)?:/.exec(block)?.[1] ?? "";
    return [
      ...[...fields, ...members].map((name) => `${owner}.${name}`),
      ...[...fields, ...all(/(?<=[(,]\s*)[a-z]\w+/g, signature)].map(
        (name) => `${owner}(${name}=…)`,
      ),
    ];
  });
}
