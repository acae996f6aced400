const LANGUAGES = {
  javascript: ["JavaScript", "js jsx mjs cjs"],
  typescript: ["TypeScript", "ts tsx mts cts"],
  python: ["Python", "py pyi"],
  go: ["Go", "go"],
  rust: ["Rust", "rs"],
  ruby: ["Ruby", "rb"],
  elixir: ["Elixir", "ex exs"],
  java: ["Java", "java"],
  kotlin: ["Kotlin", "kt kts"],
  scala: ["Scala", "scala"],
  csharp: ["C#", "cs"],
  c: ["C or C++", "c cc cpp cxx h hh hpp"],
  php: ["PHP", "php"],
  swift: ["Swift", "swift"],
  dart: ["Dart", "dart"],
  vue: ["Vue", "vue"],
  svelte: ["Svelte", "svelte"],
  astro: ["Astro", "astro"],
  fsharp: ["F#", "fs"],
  erlang: ["Erlang", "erl"],
  clojure: ["Clojure", "clj"],
  haskell: ["Haskell", "hs"],
  lua: ["Lua", "lua"],
  zig: ["Zig", "zig"],
  cython: ["Cython", "pyx"],
  shell: ["Shell", "sh bash zsh bats"],
} as const;

export type Language = keyof typeof LANGUAGES;

export type LanguageName = (typeof LANGUAGES)[Language][0];

const BY_EXTENSION = new Map(
  Object.entries(LANGUAGES).flatMap(([language, [, extensions]]) =>
    extensions.split(" ").map((extension) => [`.${extension}`, language as Language]),
  ),
);

/** The programming language of a file, by its extension. */
export function languageOf(path: string): Language | undefined {
  return BY_EXTENSION.get(path.slice(path.lastIndexOf(".")));
}

export function languageName(language: Language): LanguageName {
  return LANGUAGES[language][0];
}

export function isProse(path: string): boolean {
  return /\.(?:md[xc]?|markdown|re?st|adoc)$/i.test(path);
}
