import { unique } from "../../../domain/collections.js";
import { readableText } from "../../../domain/text.js";
import type { Search } from "../../../repo/history/losses.js";
import { type Candidate, inCommit, showCommand } from "../candidate.js";
import type { ClaimKind, Evidence } from "../claim-kind.js";
import type { Claim as AnyClaim, Found, Mention } from "../claim.js";
import { mayDefine } from "../definitions.js";
import { isProse } from "../documents.js";
import { absentEverywhere, unspokenPaths } from "../judge/living-names.js";
import { lostFacts } from "../judge/lost-facts.js";
import { isMadeOnPage, missingImport } from "../judge/missing-imports.js";
import { projectOf } from "../judge/project.js";
import { filesOf, namesBoundIn, PythonModules } from "../judge/python-modules.js";
import { importsIn, isPython, tellsOfChange, withoutText } from "../read/samples.js";
import { locate } from "../read/words.js";
import { letters } from "../site/slugs.js";

export interface Facts {
  /** Every step of it has to be a module, as after `import`. */
  isModule?: boolean;
  /** It stands in an `import`, so it cannot be a setting or a logger. */
  isImport?: boolean;
}
type Claim = AnyClaim<Facts>;

const DOTTED = /^[~@]?([a-z_]\w*(?:\.[A-Za-z_]\w*)+)(?::\w+)?(?:\(.*\))?$/;
const IMPORTED = /^[ \t>]*(?:from|import) (\w+(?:\.\w+)+)/dgm;
/** mkdocstrings' directive, and the type in a field of Sphinx's. */
const IN_MARKUP = /(?:^::: |^\s*:(?:param|raises?|rtype:|type \w+:) )(\w+(?:\.\w+)+)/dgm;
/** Settings name a class by a string, and an entry point has a colon before its last step. "kiln.log" is a file. */
const QUOTED = /["']([a-z_]\w*(?:(?:\.\w+){2,}|\.[A-Z]\w+|\.\w+(?=:)))(?::\w+)?["']/dg;
const CALLED = /(?<![\w.])([a-z_]\w*(?:\.\w+)+)\(/dg;
/** The page or the anchor that Sphinx or mkdocstrings makes for it, in the present manual. */
const API_ENTRY =
  /^(?:(?!\w+:)|https?:.*\/(?:latest|stable)\/).*?(?:#(?:module-)?([a-z_]\w*(?:\.\w+)+)|\bapi\/(\w+(?:\.\w+)+)\.html)$/;
const ROLES = /^(func|meth|class|exc|obj|attr|data|const|mod|deco)$/;

/** A claim whose module, `stem`, lacks its next step, `name`. */
interface Lack {
  claim: Claim;
  stem: string;
  name: string;
}

/** A dotted name leads somewhere in the project's Python package, whichever other module may have its last step. */
export const pythonName: ClaimKind<Facts> = {
  read: {
    span: (text, { format }) => {
      if (!isProse(format) && format !== "python") return [];
      return /^["']/.test(text) ? locate(text, QUOTED, whole) : dotted(text);
    },
    role: (role, text) => (ROLES.test(role) ? dotted(text) : []),
    prose: (_, __, source) => (/^\s*:/.test(source) ? locate(source, IN_MARKUP, whole) : []),
    code(text, fence, { format }) {
      if (!isPython(text, fence) || !isProse(format) || tellsOfChange(text)) return [];
      const names = importsIn(text).map(({ name, offset, from }) => ({
        text: name,
        name: `${from}.${name}`,
        offset,
        isImport: true,
      }));
      // A sample may call an object of its own by the package's name.
      const calls = locate(withoutText(text), CALLED, whole).filter(({ name }) =>
        new RegExp(`\\bimport ${name.split(".", 1).join()}\\b`).test(text),
      );
      return [
        ...locate(text, IMPORTED, moduleOf),
        ...names,
        ...locate(text, QUOTED, whole),
        ...calls,
      ];
    },
    link: (address) => dotted(API_ENTRY.exec(address)?.slice(1).join("") ?? ""),
  },
  async judge(claims, evidence) {
    const { tree, past } = evidence;
    const modules = new PythonModules(tree);
    if (modules.packages().size === 0) return [];
    const lacks = claims.flatMap((claim) => {
      const { stem = "", rest: [name] = [] } = modules.resolve(claim.name) ?? {};
      if (name === undefined) return [];
      const mayBeThere = claim.isModule ? modules.maySupply(stem) : modules.mayHave(stem, name);
      return mayBeThere ? [] : { claim, stem, name };
    });
    const { files } = await past.removals();
    const names = lacks.filter(
      (lack) => !lack.claim.isModule && removedModule(lack, files).length === 0,
    );
    const found = [
      ...lacks.flatMap((lack) => removedModule(lack, files)),
      ...(await lostNames(names, evidence)),
    ];
    // A logger, a setting or a group of entry points is often named like a module, and outlives it.
    const unspoken = await unspokenPaths(
      found.map(({ claim }) => claim.name),
      tree,
      past,
      "dotted-names",
    );
    const never = lacks.filter(
      ({ claim }) => claim.isImport && !found.some((one) => one.claim === claim),
    );
    return [
      ...found.filter(({ claim }) => (claim as Claim).isModule || unspoken.has(claim.name)),
      ...(await invented(never, evidence)),
    ];
  },
};

/** Imports that never worked. A module that a build or a plugin adds is named somewhere in the code. */
async function invented(all: readonly Lack[], evidence: Evidence): Promise<Candidate[]> {
  const { tree, past } = evidence;
  // A package that is not published, or is one of two, may share its name with the one that is meant.
  const lacks = all.filter(({ claim }) => {
    const top = claim.name.slice(0, claim.name.indexOf("."));
    return (
      tree.endingIn(`${top}/__init__.py`).filter(mayDefine).length === 1 &&
      [...projectOf(evidence).packages].some((own) => letters(own).startsWith(letters(top)))
    );
  });
  const unused = await absentEverywhere(lacks.map(upTo), tree, past, "python-imports");
  return lacks
    .filter((lack) => unused.has(upTo(lack)) && !isMadeOnPage(lack.claim, lack.name, tree))
    .map((lack) => {
      const { claim, stem, name } = lack;
      const missing = missingImport(claim, undefined, undefined, upTo(lack));
      const [home] = claim.isModule ? [] : homesOf(name, tree, `${stem}/`);
      const message = `\`${upTo(lack)}\` cannot be imported: its package does not export it.`;
      const remedy = `Import it from the module that has it: ${home} defines it.`;
      const proof = `${stem} has no __init__.py that defines or imports ${name}.`;
      return home === undefined ? missing : { ...missing, message, remedy, evidence: proof };
    });
}

/** The product's modules in `folder` that define a name at their top level. */
function homesOf(name: string, tree: Evidence["tree"], folder = ""): string[] {
  const defines = new RegExp(`^((async )?def|class) ${name}\\b|^${name}(:[^=\\n]+)? = `, "m");
  return [...tree.product()]
    .filter((path) => path.startsWith(folder) && path.endsWith(".py"))
    .filter((path) => defines.test(tree.read(path, []) ?? ""));
}

/** The dotted name as far as the step that is missing. */
function upTo({ claim, name }: Pick<Lack, "claim" | "name">): string {
  const steps = claim.name.split(".");
  return steps.slice(0, steps.indexOf(name, 1) + 1).join(".");
}

function whole(name: string): Mention {
  return { text: name, name };
}

function moduleOf(name: string): Found<Facts> {
  return { text: name, name, isModule: true, isImport: true };
}

function dotted(text: string): Mention[] {
  const name = text.includes(".") && DOTTED.exec(text)?.[1];
  return name ? [whole(name)] : [];
}

/** A package may have moved into `src` since a module lost a name. */
function inEitherLayout(stem: string): string[] {
  return unique([stem, withoutSrc(stem)]).flatMap(filesOf);
}

function withoutSrc(path: string): string {
  return path.replace(/^src\//, "");
}

function removedModule(
  { claim, stem, name }: Lack,
  removed: ReadonlyMap<string, string>,
): Candidate[] {
  const path = inEitherLayout(`${stem}/${name}`).find((file) => removed.has(file));
  const commit = path && removed.get(path);
  if (!commit) return [];
  const module = upTo({ claim, name });
  return [
    {
      claim,
      kind: "stale-identifier",
      subject: `module ${module}`,
      message: `\`${module}\` cannot be imported: ${path} was removed or moved ${inCommit(commit)}.`,
      remedy: "Name the module that took its place, or remove the mention.",
      evidence: `${path} is not in the repository. See ${showCommand(commit)}.`,
      commit,
      isOwnName: true,
    },
  ];
}

async function lostNames(lacks: readonly Lack[], { tree, past }: Evidence): Promise<Candidate[]> {
  const paths = unique(lacks.flatMap(({ stem }) => inEitherLayout(stem))).sort();
  const search: Search<0> = {
    name: "python-names",
    key: JSON.stringify(paths),
    covers: (path) => paths.includes(path),
    read: (path, bytes) =>
      new Map(
        namesBoundIn(readableText(bytes)).map((name) => [
          `${withoutSrc(path).replace(/(\/__init__)?\.py$/, "")} ${name}`,
          0,
        ]),
      ),
  };
  const keyOf = ({ stem, name }: Lack): string => `${withoutSrc(stem)} ${name}`;
  const lost = await lostFacts(lacks, { what: "Names in Python modules", search, keyOf }, past);
  return lost.map(([{ claim, name }, { path, commit }]) => {
    const [home, another] = homesOf(name, tree);
    return {
      claim,
      kind: "stale-identifier",
      subject: `symbol ${name}`,
      message: `\`${name}\` was removed from ${path} ${inCommit(commit)}.`,
      remedy:
        home === undefined
          ? "Name what took its place, or remove the mention."
          : `Name the module that has it now${another === undefined ? `: ${home} defines it` : ""}.`,
      evidence: `${showCommand(commit)} takes it out of that module, which neither defines nor imports it now.`,
      commit,
      isOwnName: true,
    };
  });
}
