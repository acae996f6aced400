import { createRequire } from "node:module";
import { memoize } from "../../domain/collections.js";
import { nameOf } from "../../domain/paths.js";
import type { TokenRule } from "./scan.js";

/** A grammar as Prism writes it. */
type Grammar = Record<string, Definition | Definition[]>;
type Definition = RegExp | { pattern: RegExp; lookbehind?: boolean; alias?: string | string[] };

/** Prism's name for each grammar, and the extensions or lower-case file names that it reads. */
const FILES = {
  jsx: "js jsx mjs cjs",
  typescript: "ts mts cts",
  tsx: "tsx",
  python: "py pyi pyx pxd bzl bazel star",
  ruby: "rb rake gemspec ru podspec cr gemfile rakefile vagrantfile",
  cpp: "c cc cpp cxx h hh hpp hxx cu m mm ino",
  csharp: "cs csx cake",
  kotlin: "kt kts",
  groovy: "groovy gradle jenkinsfile",
  scala: "scala sbt",
  rust: "rs",
  php: "php phtml",
  perl: "pl pm t",
  elixir: "ex exs",
  erlang: "erl hrl",
  clojure: "clj cljs cljc edn",
  lisp: "el lisp",
  scheme: "scm rkt",
  haskell: "hs",
  ocaml: "ml mli",
  fsharp: "fs fsi fsx",
  julia: "jl",
  powershell: "ps1 psm1",
  batch: "bat cmd",
  "visual-basic": "vb",
  hcl: "tf tfvars hcl",
  protobuf: "proto",
  solidity: "sol",
  markup: "html htm xml vue svelte csproj props targets",
  yaml: "yml yaml",
  json: "jsonc json5 ipynb",
  cmake: "cmake cmakelists.txt",
  latex: "tex",
  rest: "rst",
  asciidoc: "adoc asciidoc",
};
const NAMED_AS_EXTENSION =
  "go java swift dart zig lua nix nim elm r sql css scss less toml graphql";

const GRAMMARS = new Map([
  ...Object.entries(FILES).flatMap(([id, names]) => names.split(" ").map((name) => [name, id])),
  ...NAMED_AS_EXTENSION.split(" ").map((id) => [id, id]),
] as [string, string][]);

const INTERPRETERS: Record<string, string> = {
  node: "jsx",
  python: "python",
  ruby: "ruby",
  perl: "perl",
};

const HEREDOC = /<<[-~]?(["'`]?)([A-Z_]\w*)\1.*\n(?:.*\n)*?[ \t]*\2$/m;

/** Strings that Prism's grammars miss, or take for comments where they hold `//` or `#`. */
const MISSED_STRINGS: Record<string, RegExp> = {
  ruby: new RegExp(HEREDOC, "im"),
  perl: HEREDOC,
  kotlin: /"""[^]*?"{3,}|"(?:[^"\\\n]|\\.)*"|'\\?"'/,
  csharp: /(?<!@\$?)("{3,})[^]*?\1/,
};

/** For a language that has no grammar here: the comment marks that most languages use. */
const ANY_LANGUAGE: Grammar = {
  comment: [
    /(?<!\S)(?:(?:#|\/\/|-- |;).*|\/\*\s[^]*?\*\/)/,
    /<!--[^]*?-->|(?:\{#|<%#|\{\{-? ?(?:!|\/\*)).*/,
  ],
  string: [HEREDOC, /"""[^]*?"""|"(?:[^"\\\n]|\\.)*"/],
};

const COMMENT = /(?:^|-)comment$/;
/** The tokens within which a comment mark is plain text, or is in another language. */
const HIDES_COMMENTS = /string|regex|^char|literal$|^(?:url|scalar|script|style|cdata)$/;

function prismGrammar(id: string): Grammar {
  const load = createRequire(import.meta.url);
  const { languages } = load("prismjs") as { languages: Record<string, Grammar> };
  (load("prismjs/components/index.js") as (ids: string[]) => void)([id]);
  const missed = MISSED_STRINGS[id];
  return { ...(missed && { "missed-string": missed }), ...languages[id] };
}

/** The rules for a language's comments, and for whatever can hide a comment mark. */
export const rulesOf = memoize((id: string | undefined): TokenRule[] =>
  Object.entries(id === undefined ? ANY_LANGUAGE : prismGrammar(id)).flatMap(
    ([type, definitions]) =>
      [definitions ?? []].flat().flatMap((definition) => {
        const {
          pattern,
          lookbehind = false,
          alias = [],
        } = definition instanceof RegExp ? { pattern: definition } : definition;
        const names = [type, alias].flat();
        const isComment = names.some((name) => COMMENT.test(name));
        if (!isComment && !names.some((name) => HIDES_COMMENTS.test(name))) return [];
        const flags = `${pattern.flags.replace("g", "")}g`;
        return [{ type, isComment, lookbehind, pattern: new RegExp(pattern, flags) }];
      }),
  ),
);

/** Prism's name for a file's language, by its name or its `#!` line. */
export function grammarIdOf(path: string, text: string): string | undefined {
  const name = nameOf(path).toLowerCase();
  const interpreter = /^#!.*\b(node|python|ruby|perl)/.exec(text)?.[1] ?? "";
  const extension = name.includes(".") ? name.slice(name.lastIndexOf(".") + 1) : "";
  const byName = name.includes(".") || name.endsWith("file") ? GRAMMARS.get(name) : undefined;
  return byName ?? GRAMMARS.get(extension) ?? INTERPRETERS[interpreter];
}
