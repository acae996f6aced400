import { groupBy, unique } from "../../../domain/collections.js";
import { readableText } from "../../../domain/text.js";
import type { Search } from "../../../repo/history/losses.js";
import { inCommit, showCommand } from "../candidate.js";
import type { ClaimKind } from "../claim-kind.js";
import type { Found } from "../claim.js";
import { isSample } from "../definitions.js";
import { isProse } from "../documents.js";
import { withoutComments } from "../judge/living-names.js";
import { lostFacts } from "../judge/lost-facts.js";
import { PythonModules } from "../judge/python-modules.js";

export interface Facts {
  /** The class. */
  owner: string;
}

const METHOD = /^[~@.]?((?:[a-z_]\w*\.)*([A-Z]\w+)\.([a-z]\w+))(?:\(.*\))?$/;
const CLASS = /^class (\w+)(?:\[.*?\])?(?:\(([^)]*)\))?/gm;
const GIVES_NO_METHODS = /^(object|ABC|Generic|Protocol)$/;

/** A Python class of the project's has a method, whichever other class may have one of that name. */
export const pythonMethod: ClaimKind<Facts> = {
  read: {
    span: (text, { format }) => (isProse(format) || format === "python" ? methodIn(text) : []),
    role: (role, text) => (/^(func|meth|obj|attr)$/.test(role) ? methodIn(text) : []),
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
    const lacking = claims.filter(
      ({ text, owner, name }) =>
        (text.startsWith(owner) || modules.resolve(text)) && !mayHave(owner, name, []),
    );
    const paths = unique(lacking.flatMap(({ owner }) => classes.get(owner)?.[0]?.path ?? []));
    const search: Search<0> = {
      name: "python-methods",
      key: JSON.stringify(paths.sort()),
      covers: (path) => paths.includes(path),
      read: (_, bytes) => new Map(methodsIn(readableText(bytes)).map((name) => [name, 0])),
    };
    const lost = await lostFacts(
      lacking,
      { what: "Removed methods", search, keyOf: ({ owner, name }) => `${owner}.${name}` },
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

function classesIn(text: string): { name: string; bases: string[] }[] {
  return [...text.matchAll(CLASS)].map(([, name = "", bases = ""]) => ({
    name,
    bases: bases.replace(/\[[^]*?\]|\w+=[\w.]+|\b(abc|typing|t)\./g, "").match(/[\w.]+/g) ?? [],
  }));
}

/** Each as `Class.method`. */
function methodsIn(text: string): string[] {
  return text.split(/^(?=class |def |async def )/m).flatMap((block) => {
    const owner = /^class (\w+)/.exec(block)?.[1];
    const names = owner ? block.matchAll(/^ {4}(?:async )?def (\w+)/gm) : [];
    return [...names].map(([, name]) => `${owner}.${name}`);
  });
}
