import { memoize, unique } from "../../../domain/collections.js";
import { folderOf, nameOf } from "../../../domain/paths.js";
import { readableText } from "../../../domain/text.js";
import type { Search } from "../../../repo/history/losses.js";
import type { ClaimKind, Evidence } from "../claim-kind.js";
import type { Claim as AnyClaim, Found } from "../claim.js";
import { isSample } from "../definitions.js";
import { isProse } from "../documents.js";
import { absentEverywhere } from "../judge/living-names.js";
import { lostFacts } from "../judge/lost-facts.js";
import { isMadeOnPage, missingImport } from "../judge/missing-imports.js";
import {
  declaredIn,
  fileNameOf,
  isWrittenIn,
  type Language,
  lastStep,
  Namespaces,
} from "../judge/namespaces.js";
import { projectOf } from "../judge/project.js";
import { tellsOfChange } from "../read/samples.js";
import { locate } from "../read/words.js";

export interface Facts {
  language: Language;
  /** The sample uses it as a class, so a namespace of that name will not do. */
  isClass?: boolean;
}
type Claim = AnyClaim<Facts>;

const JVM_CLASS = /(?<![\w./$-]|\bat )((?:[a-z]\w*\.){2,}[A-Z]\w*[a-z]\w*)/dg;
const PHP_CLASS = /(?<![\w\\]|\b(?:namespace|function) )\\?((?:[A-Z]\w*\\)+[A-Z]\w+)(?![\w\\])/dg;
const IN_SAMPLES: readonly (readonly [Language, fence: RegExp, RegExp])[] = [
  ["jvm", /^(java|kotlin|kts?|scala|groovy|xml|properties|ya?ml|te?xt|)$/i, JVM_CLASS],
  ["php", /^php$/i, PHP_CLASS],
  ["elixir", /^(elixir|exs?|iex)$/i, /(?<![\w.])([A-Z]\w*(?:\.[A-Z]\w*)+)(?!\w|\.\{)/dg],
  ["csharp", /^(c#|cs|csharp)$/i, /^(?:global )?using (\w+(?:\.\w+)+);/dgm],
];

/** A full name in Java, Kotlin, PHP, Elixir or C# that lies in the project's namespace is declared there. */
export const qualifiedName: ClaimKind<Facts> = {
  read: {
    span(text, { format }) {
      if (!isProse(format)) return [];
      if (text.includes("\\")) return namesIn(text, "php", PHP_CLASS);
      return /\.[A-Z]/.test(text) ? namesIn(text, "jvm", JVM_CLASS) : [];
    },
    code(text, fence, { format }) {
      const [language, , pattern] = IN_SAMPLES.find(([, fences]) => fences.test(fence)) ?? [];
      const found = language && pattern && isProse(format) ? namesIn(text, language, pattern) : [];
      return found.length > 0 && tellsOfChange(text) ? [] : found;
    },
  },
  async judge(claims, evidence) {
    const { tree, past } = evidence;
    const code = memoize((language: Language) => new Namespaces(language, evidence));
    const removals = await past.removals();
    // A project may have left its whole namespace.
    const hadFile = ({ name }: Claim): boolean =>
      removals.endingIn(`${name.replaceAll(".", "/")}.java`).length > 0 ||
      removals.endingIn(`${name.replaceAll(".", "/")}.kt`).length > 0 ||
      removals.endingIn(`${lastStep(name)}.php`).length > 0;
    const lacking = claims.filter(
      (claim) =>
        (code(claim.language).rootOf(claim.name) || hadFile(claim)) &&
        !code(claim.language).has(claim.name, claim.isClass),
    );
    // Code that uses the name gets it from an alias, the build, or another package in the same namespace.
    const unused = await absentEverywhere(
      lacking.flatMap(spellings),
      tree,
      past,
      "full-names",
      isUse,
    );
    const open = lacking.filter((claim) => spellings(claim).every((one) => unused.has(one)));
    const lost = new Map(
      await lostFacts(
        open,
        { what: "Removed classes", search: searchFor(open), keyOf: ({ name }) => name },
        past,
      ),
    );
    const successorOf = ({ name, language }: Claim, hadIt: boolean): string | undefined => {
      const [one = "", another] = code(language).namesakesOf(name);
      const isNear = hadIt || code(language).rootOf(one) === code(language).rootOf(name);
      return one && !another && isNear ? one : undefined;
    };
    const never = open.filter((claim) => !lost.has(claim));
    const unknown = await absentEverywhere(
      never.map(({ name }) => lastStep(name)),
      tree,
      past,
      "last-steps",
    );
    return open.flatMap((claim) => {
      const { name, text, language } = claim;
      const loss = lost.get(claim);
      const now = successorOf(claim, loss !== undefined);
      const own = code(language);
      const isGone = language !== "jvm" || own.rootOf(name) || own.namesakesOf(name).length > 0;
      // In C# and Elixir, the step after the project's name is often another package.
      const isInvented =
        /jvm|php/.test(language) && own.hasNamespaceOf(name) && unknown.has(lastStep(name));
      const isMistake =
        (isInvented || (now && language !== "csharp")) &&
        own.rootOf(name) &&
        !isMadeOnPage(claim, lastStep(name), tree);
      if (!(loss ? isGone : isMistake)) return [];
      const repair = language === "php" ? now?.replaceAll(".", "\\") : now;
      const candidate = missingImport(claim, loss, repair);
      return {
        ...candidate,
        // A class that is gone is found as a symbol too.
        subject:
          language === "jvm" && loss && own.namesakesOf(name).length === 0
            ? `symbol ${lastStep(name)}`
            : `module ${text}`,
        // A part that is published apart keeps its namespace.
        ...(loss &&
          !now &&
          language !== "php" && { lostFrom: { path: loss.path, mayBeAnothers: true } }),
        doubt: doubtAboutPackage(claim, evidence) ?? candidate.doubt,
      };
    });
  },
};

function namesIn(code: string, language: Language, pattern: RegExp): Found<Facts>[] {
  return locate(code, pattern, (text) => {
    const name = text.replaceAll("\\", ".");
    const step = lastStep(name);
    const asClass = String.raw`\b(new|extends|implements) ${step}(?![\w\\])|\b${step}::`;
    return { text, name, language, isClass: language === "php" && new RegExp(asClass).test(code) };
  });
}

/** PHP's `namespace Kiln\Oven` and `Kiln\Oven\Door` are no uses of the class `Kiln\Oven`, nor is a sample on a web page. */
function isUse(name: string, code: Buffer, offset: number, path: string): boolean {
  const before = code.toString("latin1", Math.max(offset - 10, 0), offset);
  return !path.endsWith(".html") && before !== "namespace " && code[offset + name.length] !== 0x5c;
}

/** As in code, and as in a string. */
function spellings({ text }: Claim): string[] {
  return unique([text, text.replaceAll("\\", "\\\\")]);
}

/** Only the files and folders that are named after a claim are read. */
function searchFor(claims: readonly Claim[]): Search<0> {
  const languages = unique(claims.map(({ language }) => language)).sort();
  const names = new Set(claims.map(({ name }) => fileNameOf(lastStep(name))));
  const languageOf = (path: string): Language | undefined =>
    languages.find((one) => isWrittenIn(one, path));
  return {
    name: "full-names",
    key: JSON.stringify([languages, [...names].sort()]),
    covers(path) {
      const language = languageOf(path);
      if (language === undefined || isSample(path)) return false;
      return names.has(fileNameOf(language === "csharp" ? lastStep(folderOf(path)) : path));
    },
    read: (path, bytes) =>
      new Map(declaredIn(languageOf(path) ?? "jvm", readableText(bytes)).map((name) => [name, 0])),
  };
}

/** The page may have its reader install another package, which is named after the class's namespace. */
function doubtAboutPackage({ name, document }: Claim, evidence: Evidence): string | undefined {
  const namespace = name.slice(0, name.lastIndexOf(".")).toLowerCase();
  const commands = evidence.tree.read(document.path, [])?.match(/\bcomposer\S* require .*/g) ?? [];
  const other = commands
    .flatMap((command) => command.match(/[\w.-]+\/[\w.-]+/g) ?? [])
    .filter((one) => !projectOf(evidence).packages.has(one))
    .find((one) =>
      nameOf(one)
        .split("-")
        .every((word) => namespace.includes(word)),
    );
  return other && `the page installs ${other}, which may have it`;
}
