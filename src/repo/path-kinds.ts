import { memoize } from "../domain/collections.js";
import { nameOf } from "../domain/paths.js";
import { isProse, languageOf } from "./languages.js";

/** In order of precedence, for a file that is several of them. */
export const OTHER_KINDS = ["vendored", "test-data", "generated", "test", "example"] as const;
export type OtherKind = (typeof OTHER_KINDS)[number];
export type FileKind = "ours" | OtherKind;

const inFolder = (...names: string[]): RegExp => new RegExp(`(?:^|/)(?:${names.join("|")})/`, "i");

const INSTALLED = inFolder("node_modules", "site-packages", "\\.yarn");
const VENDORED = inFolder(
  "_?vendor(?:ed)?",
  "(?:\\w+-)?(?:third|3rd)[-_]?party",
  "bower_components",
  // A GOPATH that was committed.
  "src/(?:google\\.)?golang\\.org",
);

const RETIRED = /^(?:.*\/)?_*(?:legacy|deprecated|obsolete|outdated|archived|attic|retired)\//i;

/** A copy that is frozen at one release: `jquery-3.4.1.js`, `json_v3_10_5.hpp`. */
const RELEASE_COPY = /[a-z][-_.]v?\d+([._])\d+\1\d+\.(?:js|css|h|hpp|c|cpp)$/i;

const TESTS = "_*(?:tests?|specs?|e2e)_*|test-d|__tests_dts__";
/** A skill or a section of a manual that has such a name is about tests. */
const SUITES =
  "(?<!(?:^|/)(?:skills|docs?)/.*)(?:unit|integration|functional|acceptance|regression|smoke|system|e2e)[-_]tests?";
const TEST_FOLDER = inFolder(TESTS, SUITES);
const TEST_NAMES = [
  /\.(?:test|spec|test-d|tst|cy)\.\w+$|_(?:test|spec)\.\w+$|\.bats$/,
  /(?:^|\/)(?:test_[^/]*|tests|conftest)\.py$/,
  /[a-z\d](?:Tests?|Spec)\.(?:java|kt|scala|cs|php|swift)$/,
];
const TEST_DATA = inFolder(
  "(?:[\\w-]*[-_]|test)?(?:fixtures?|test[-_]?data|mocks)_*",
  "__snapshots__|cassettes",
  // The projects that Maven's integration tests build.
  "src/it/.+/src",
  "(?:\\w+-)?_*tests?_*/(?:.*/)?(?:data|cases|roots|samples|snapshots|inputs?|expected|golden)",
);
const EXAMPLE = inFolder(
  "(?:[\\w-]*[-_])?(?:examples?|samples?)_*",
  // A folder that only holds what a demonstration uses.
  "(?:demo|example|sample)s?[-_](?:files|data|apps?|projects?|code|scripts)",
  "playgrounds?|bench(?:es|marks?)?",
);

const GENERATED_FOLDER = inFolder("dist", "_{0,2}generated_{0,2}", "single[-_](?:include|header)");
const GENERATED_NAME =
  /\.(?:min\.(?:[cm]?js|css)|pb\.(?:go|cc|h)|(?:gen|[gG]enerated)(?:\.d)?\.\w+|(?:g|[dD]esigner)\.(?:cs|dart))$|_pb2(?:_grpc)?\.pyi?$|_(?:gen|generated)\.go$|amalgamat(?:ed|ion)\.[ch](?:pp)?$/;

const SUITE_GUIDE = /^[^/]+\/(?:README|AGENTS|CLAUDE)\.\w+$/i;

/** What the folders above a file show. Most of the work is here, and most files share theirs with others. */
const placeIn = memoize((folders: string) => {
  const place = withoutPackage(folders);
  const tests = TEST_FOLDER.exec(place);
  return {
    isVendored: isInstalled(folders) || VENDORED.test(place) || place.startsWith("vendors/"),
    isData: TEST_DATA.test(place),
    isGenerated: GENERATED_FOLDER.test(folders),
    /** The first test folder, and the folders below it. */
    tests: tests && { name: tests[0], below: place.slice(tests.index + tests[0].length) },
  };
}, 20_000);

const placeOf = memoize(
  (path: string) => placeIn(path.slice(0, path.lastIndexOf("/") + 1)),
  20_000,
);

/** Whether a path alone shows that its file is of a kind. Prefer `fileKinds`, which also knows what the repository declares. */
export const BY_PATH: Record<OtherKind, (path: string) => boolean> = {
  vendored: (path) => placeOf(path).isVendored || RELEASE_COPY.test(path),
  "test-data": (path) => placeOf(path).isData || isTestInput(path),
  generated: (path) => placeOf(path).isGenerated || GENERATED_NAME.test(path),
  test: (path) => isInTestFolder(path) || hasTestName(path),
  // Below a test folder, `examples` is what is tested.
  example: (path) =>
    EXAMPLE.test(withoutPackage(path).slice(0, -(belowTestFolder(path)?.length ?? 1))),
};

/** Whether a folder above the file holds tests. */
export function isInTestFolder(path: string): boolean {
  return belowTestFolder(path) !== undefined;
}

/** A test or its data. */
export function isForTests(path: string): boolean {
  return BY_PATH.test(path) || BY_PATH["test-data"](path);
}

/** The folder above the file, with its slash, whose name says that it is no longer current. */
export function retiredFolderOf(path: string): string | undefined {
  return RETIRED.exec(path)?.[0];
}

/** A numbered step in the history of a database, which is run once and then left as it is. */
export function isMigration(path: string): boolean {
  return /(?:^|\/)(?:migrations?|migrate|versions)\/\d[^/]*$/.test(path);
}

/** Put there by a package manager. */
export function isInstalled(path: string): boolean {
  return INSTALLED.test(path);
}

/** Source code that is named as a test runner expects. */
export function hasTestName(path: string): boolean {
  return languageOf(path) !== undefined && TEST_NAMES.some((name) => name.test(path));
}

/** A path without the folders that only spell a JVM package, such as `com/example`. */
function withoutPackage(path: string): string {
  return path.replace(/((?:^|\/)src\/[^/]+\/(?:java|kotlin|scala|groovy)\/).*\//, "$1");
}

/** The rest of a path after its first test folder. */
function belowTestFolder(path: string): string | undefined {
  const { tests } = placeOf(path);
  if (!tests) return undefined;
  // A specification is prose under `spec`, and anything but code under `specs`.
  const isCode = languageOf(path) !== undefined || path.endsWith("/");
  if (/specs/i.test(tests.name) ? !isCode : /spec/i.test(tests.name) && isProse(path))
    return undefined;
  return tests.below + nameOf(path);
}

/** `tests/app/package.json` is the input of a test. `tests/requirements.txt`, `tests/e2e/package.json` and `tests/unit/README.md` are not. */
function isTestInput(path: string): boolean {
  const folders = placeOf(path).tests?.below;
  if (!folders || folders === "e2e/" || languageOf(path) !== undefined) return false;
  const below = belowTestFolder(path);
  return below !== undefined && !SUITE_GUIDE.test(below);
}
