import { once } from "../../../domain/collections.js";
import { folderOf, foldersAbove, nameOf } from "../../../domain/paths.js";
import type { Candidate } from "../candidate.js";
import type { Evidence } from "../claim-kind.js";
import { isProse } from "../documents.js";
import { absentFromProduct } from "../judge/living-names.js";
import { interpolatedInCode, piecesInCode } from "../judge/prefixed-names.js";
import { projectOf } from "../judge/project.js";

const MANIFEST =
  /^(package\.json|pyproject\.toml|setup\.(py|cfg)|requirements\.txt|go\.mod|Cargo\.toml|composer\.json|Gemfile)$/;

/** A script that ends by passing its arguments, and so its environment, to another program. */
const HANDS_OVER = /^exec .*"\$@"\s*$(?![^])/m;

/** How libraries are told to fill every setting from the variable of its name. */
const BINDS_FIELDS = /\bBaseSettings\b|\bDynaconf\(|\.AutomaticEnv\(|\benvy::|\bEnv::raw\(/;

const RUBY_PARENT = /(?<=^ *(?:class [\w:]+ <|include|extend|prepend) )[\w:]+/gm;

/** A name that no file spells any more may still work. Removing its mention would then take out something true. */
export async function weighLivingOn(
  candidates: readonly Candidate[],
  evidence: Evidence,
): Promise<Candidate[]> {
  const { tree } = evidence;
  const named = new Set(
    candidates.filter(({ doubt, definedIn }) => doubt === undefined && definedIn !== undefined),
  );
  const names = [...named].map(({ claim }) => claim.name);
  const pieces = await piecesInCode(names, evidence);
  const templates = await interpolatedInCode(
    [...named]
      .filter(({ kind }) => kind === "stale-identifier")
      .map(({ claim, definedIn = "" }) => ({ name: claim.name, path: definedIn })),
    evidence,
  );
  const bound = await boundToFields(names, evidence);
  const dependencies = once(
    () =>
      new Set(
        tree
          .filesIn("")
          .filter((file) => MANIFEST.test(file))
          .flatMap((file) => tree.read(file, [])?.match(/[\w-]+/g) ?? []),
      ),
  );
  return candidates.map((candidate) => {
    if (!named.has(candidate)) return candidate;
    const { kind, claim, definedIn = "" } = candidate;
    const piece = pieces.get(claim.name);
    if (piece)
      return { ...candidate, doubt: `the code may put it together from a prefix and ${piece}` };
    const template = templates.get(claim.name);
    if (template) return { ...candidate, doubt: `the code may put it together as ${template}` };
    if (bound.has(claim.name))
      return { ...candidate, doubt: "a field of that name may be filled from the environment" };
    const isOwnSample =
      kind === "stale-script" &&
      (tree.read(claim.document.path, []) ?? "")
        .split("\n")
        .some((line) => line.trim() === `${claim.name}:`);
    if (isOwnSample) return { ...candidate, doubt: "the page defines it in a sample of its own" };
    const isScript = /^[^/]+\.(py|sh|[cm]?js)$/.test(definedIn) && !tree.has(definedIn);
    if (
      isScript &&
      /^[A-Z\d]+_[A-Z\d_]+$/.test(claim.name) &&
      /\b(curl|wget)\b.*\|/.test(tree.read(claim.document.path, []) ?? "")
    ) {
      return {
        ...candidate,
        doubt: "the script that read it may now be downloaded from elsewhere",
      };
    }
    if (/\.(ba)?sh$/.test(definedIn) && HANDS_OVER.test(tree.read(definedIn, []) ?? ""))
      return {
        ...candidate,
        doubt: "its script now hands over to another program, which may read it",
      };
    // A comment names the code around it.
    const heir =
      isProse(claim.document.format) &&
      (heirOf(definedIn, evidence) ?? parentGemOf(definedIn, evidence));
    if (heir) return { ...candidate, doubt: `its code may have moved to the dependency ${heir}` };
    // The folder was a copy of a package that is now installed.
    const copy = foldersAbove(definedIn).find(
      (folder) =>
        !tree.has(folder) &&
        claim.text.startsWith(`${nameOf(folder)}.`) &&
        dependencies().has(nameOf(folder)),
    );
    return copy === undefined
      ? candidate
      : { ...candidate, doubt: `the dependency ${nameOf(copy)} may have it` };
  });
}

/** The variables whose name, in lower case, is a field or a key in a file that fills those from the environment. */
async function boundToFields(
  names: readonly string[],
  { tree, past }: Evidence,
): Promise<Set<string>> {
  const variables = names.filter((name) => /^[A-Z\d]+_[A-Z\d_]+$/.test(name));
  if (variables.length === 0) return new Set();
  const absent = await absentFromProduct(
    variables.map((name) => name.toLowerCase()),
    tree,
    past,
    "bound-fields",
    (name, code, offset) =>
      /[:"']/.test(String.fromCharCode(code[offset + name.length] ?? 0)) &&
      BINDS_FIELDS.test(code.toString("latin1")),
  );
  const hasViper = (await absentFromProduct(["AutomaticEnv"], tree, past, "viper")).size === 0;
  const prefixed = [...(hasViper ? tree.product() : [])]
    .filter((path) => path.endsWith(".go"))
    .flatMap((path) => readByViper(tree.read(path, []) ?? ""));
  const isBound = (name: string): boolean => !absent.has(name.toLowerCase());
  return new Set([...variables.filter(isBound), ...prefixed]);
}

/** Viper reads the key "mail.port" from `PREFIX_MAIL_PORT`, if it is told to replace the dots. */
function readByViper(code: string): string[] {
  const prefix = code.includes(".AutomaticEnv(") && /\.SetEnvPrefix\("(\w+)"/.exec(code)?.[1];
  if (!prefix) return [];
  return (code.match(/(?<=")[\w.-]+(?=")/g) ?? [])
    .filter((key) => !/[.-]/.test(key) || code.includes(".SetEnvKeyReplacer("))
    .map((key) => `${prefix}_${key.replace(/[.-]/g, "_")}`.toUpperCase());
}

/** The Go module that may have taken over a file's code: one named like its removed folder, or a part of this project that is published apart. */
function heirOf(path: string, evidence: Evidence): string | undefined {
  const { tree } = evidence;
  const { manifests, packages } = projectOf(evidence);
  const { name, dependencies = [] } = (path.endsWith(".go") && manifests.get("go.mod")) || {};
  return dependencies.find((one) => {
    const isPart = one.startsWith(`${name}-`) && !packages.has(one);
    if (tree.has(path)) return isPart && tree.read(path, [])?.includes(`"${one}`);
    if (tree.has(folderOf(path))) return false;
    return isPart || nameOf(one) === nameOf(folderOf(path));
  });
}

/** The gem that a Ruby file inherits from, if it is a part of this project that is published apart. */
function parentGemOf(path: string, evidence: Evidence): string | undefined {
  if (!path.endsWith(".rb")) return undefined;
  const { manifests, packages } = projectOf(evidence);
  const plain = (name: string): string => name.replace(/[\W_]/g, "").toLowerCase();
  const startsWith = (name: string, start: string): boolean => plain(name).startsWith(plain(start));
  const parents = evidence.tree.read(path, [])?.match(RUBY_PARENT) ?? [];
  return [...manifests.values()]
    .flatMap(({ name, dependencies }) =>
      dependencies.filter((one) => name && startsWith(one, name)),
    )
    .find((gem) => !packages.has(gem) && parents.some((parent) => startsWith(parent, gem)));
}
