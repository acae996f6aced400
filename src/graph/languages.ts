export type Language = "typescript" | "javascript" | "python" | "go";

export type Role = "source" | "test" | "vendored" | "generated";

const INSTALLED = /(?:^|\/)(?:node_modules|site-packages|\.yarn)\//;

/** The language of a file that the graph reads. Installed packages are no part of it, even when committed. */
export function languageOf(path: string): Language | undefined {
  if (INSTALLED.test(path)) return undefined;
  if (/\.(?:[cm]?ts|tsx)$/.test(path)) return "typescript";
  if (/\.(?:[cm]?js|jsx)$/.test(path)) return "javascript";
  if (/\.pyi?$/.test(path)) return "python";
  return path.endsWith(".go") ? "go" : undefined;
}

/** Source code whose imports the graph cannot see. */
export function isOtherLanguage(path: string): boolean {
  const other =
    /\.(?:vue|svelte|astro|rs|java|kts?|scala|rb|php|cs|fs|swift|dart|exs?|erl|clj|hs|lua|zig|c|cc|cpp|pyx)$/;
  return other.test(path) && !INSTALLED.test(path);
}

const VENDORED = /(?:^|\/)(?:_?vendor(?:ed)?|third[_-]party|bower_components)\//;
const TEST_FOLDER =
  /(?:^|\/)(?:tests?|specs?|e2e|testdata|fixtures?|test-d|__(?:tests?|tests_dts|mocks|fixtures)__)\//;
const TEST_NAME =
  /(?:\.(?:test|spec|test-d)\.\w+|_test\.(?:go|py)|(?:^|\/)(?:test_[^/]*|tests|conftest)\.py)$/;
const GENERATED =
  /(?:^|\/)(?:dist|generated|__generated__)\/|(?:\.min\.js|\.pb\.go|_pb2(?:_grpc)?\.pyi?|\.(?:gen|generated)\.\w+)$/;

/** What a file is for, as far as its path tells. */
export function roleOf(path: string): Role {
  if (VENDORED.test(path)) return "vendored";
  if (TEST_FOLDER.test(path) || TEST_NAME.test(path)) return "test";
  return GENERATED.test(path) ? "generated" : "source";
}
