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
import { classesIn, memberKey, membersIn } from "../judge/python-classes.js";
import { PythonModules } from "../judge/python-modules.js";
import { importsIn, isPython, tellsOfChange, withoutText } from "../read/samples.js";

export interface Facts {
  /** The class. */
  owner: string;
  /** For a keyword, the method that it is passed to. */
  method?: string;
  /** A sample calls the class by its name alone. */
  isInSample?: boolean;
}

const METHOD = /^[~@.]?((?:[a-z_]\w*\.)*([A-Z]\w+)\.([a-z]\w+))(?:\(.*\))?$/;
const INSTANCE = /\b([a-z]\w*) = ([A-Z]\w+)\(|\b([A-Z]\w+)\([^()]*\) as ([a-z]\w*)/g;
const MEMBER = /(?<![\w.])([a-z]\w*)\.([a-z]\w+)\b(?! = )/dg;
const CALL = /(?<![\w.]|class )(?:([A-Z]\w+)|([a-z]\w*)\.(\w+))\(((?:[^()]|\([^()]*\)){1,999})\)/dg;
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
    const lacks = ({ owner, name, method }: Claim<Facts>): boolean => {
      if (method === undefined) return !mayHave(owner, name, []);
      const [one, namesake] = classes.get(owner) ?? [];
      if (!one || namesake) return false;
      if (Object.hasOwn(one.closed, method)) return !one.closed[method]?.includes(name);
      return method === "__init__" && !one.isOpen && !mayHave(owner, name, []);
    };
    const lacking = claims.filter((claim) => {
      const { text, owner, isInSample } = claim;
      if (!lacks(claim)) return false;
      return isInSample ? isOwnImport(claim) : text.startsWith(owner) || modules.resolve(text);
    });
    const paths = unique(lacking.flatMap(({ owner }) => classes.get(owner)?.[0]?.path ?? []));
    const search: Search<0> = {
      name: "python-methods",
      key: JSON.stringify(paths.sort()),
      covers: (path) => paths.includes(path),
      read: (_, bytes) => new Map(membersIn(readableText(bytes)).map((name) => [name, 0])),
    };
    const lost = await lostFacts(
      lacking,
      {
        what: "Removed methods",
        search,
        keyOf: ({ owner, name, method }) => memberKey(owner, name, method),
      },
      past,
    );
    return lost.map(([claim, { key, path, commit }]) => ({
      claim,
      kind: "stale-identifier",
      subject: `symbol ${claim.name}`,
      message: `\`${key}\` was removed from ${path} ${inCommit(commit)}.`,
      remedy: "Name what took its place, or remove the mention.",
      evidence: `${showCommand(commit)} takes it out of the ${claim.method ? "parameters" : "class, and no base class has it"}.`,
      commit,
      isOwnName: true,
    }));
  },
};

function methodIn(written: string): Found<Facts>[] {
  const [, text, owner = "", name = ""] = (written.includes(".") && METHOD.exec(written)) || [];
  return text ? [{ text, name, owner }] : [];
}

/** The keywords that a sample passes to a class or a method, and the members that it uses of what it made so. */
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
  const classOf = (variable = ""): string | undefined => {
    const [owner, another] = unique(made.get(variable)?.map((one) => one[2] ?? one[3]) ?? []);
    return another ? undefined : owner;
  };
  const members = [...code.matchAll(MEMBER)].flatMap(({ 1: variable, 2: name = "", indices }) => {
    const owner = classOf(variable);
    return owner ? use(name, owner, indices?.[2]?.[0] ?? 0) : [];
  });
  const keywords = [...code.matchAll(CALL)].flatMap((call) => {
    const {
      2: variable,
      1: owner = classOf(variable),
      3: method = "__init__",
      4: list = "",
    } = call;
    if (!owner) return [];
    const own = list.replace(/\([^()]*\)/g, (inner) => " ".repeat(inner.length));
    return [...own.matchAll(/\b[a-z]\w+(?= ?=(?!=))/g)].map(({ 0: name, index }) => ({
      ...use(name, owner, (call.indices?.[4]?.[0] ?? 0) + index),
      method,
    }));
  });
  return [...members, ...keywords];
}
