// Everything outside the repository's commits that could change what git tells us.

const SETTINGS = [
  "color.ui=false color.diff=false color.grep=false color.status=false color.branch=false",
  "core.quotePath=false core.abbrev=auto core.bigFileThreshold=512m submodule.recurse=false",
  "i18n.logOutputEncoding=UTF-8 format.pretty=medium apply.ignoreWhitespace=no",
  "log.showSignature=false log.follow=false log.showRoot=true log.decorate=false",
  "log.date=default log.abbrevCommit=false log.diffMerges=separate",
  "diff.noprefix=false diff.mnemonicPrefix=false diff.srcPrefix=a/ diff.dstPrefix=b/",
  "diff.renames=true diff.renameLimit=1000 diff.algorithm=myers diff.indentHeuristic=true",
  "diff.context=3 diff.interHunkContext=0 diff.suppressBlankEmpty=false diff.relative=false",
  "diff.orderFile=/dev/null diff.submodule=short diff.ignoreSubmodules=none",
  "grep.patternType=basic grep.lineNumber=false grep.column=false grep.fullName=false",
  "status.showUntrackedFiles=normal status.renames=true status.branch=false status.showStash=false",
  "blame.showRoot=false blame.blankBoundary=false blame.showEmail=false blame.date=iso",
  "clone.rejectShallow=false core.useReplaceRefs=true",
].flatMap((line) => line.split(" ").flatMap((setting) => ["-c", setting]));

const AS_STORED = ["--no-ext-diff", "--no-textconv"];

/** The commands that read contents, with the flags for what no setting can switch off. */
const CONTENT_FLAGS: Record<string, string[] | undefined> = {
  log: AS_STORED,
  show: AS_STORED,
  diff: AS_STORED,
  "diff-tree": [],
  "diff-index": [],
  grep: [],
  blame: ["--no-textconv", "--no-ignore-revs-file"],
};

const LOCATION = /^GIT_(DIR|WORK_TREE|INDEX_FILE|PREFIX|COMMON_DIR|OBJECT_DIRECTORY)$/;
const CHANGES_OUTPUT =
  /^GIT_(\w+_PATHSPECS|DIFF_OPTS|EXTERNAL_DIFF|ATTR_SOURCE|CONFIG|NAMESPACE|SHALLOW_FILE|NO_REPLACE_OBJECTS|NOTES_\w+)$/;

const NOT_PASSED_ON = new RegExp(`${LOCATION.source}|${CHANGES_OUTPUT.source}`);

/** Where we keep the commits that we put in place of others. Those of `git replace` belong to one clone, and do not count. */
export const OWN_REPLACEMENTS = "refs/harness-gc/replace/";

const ENVIRONMENT = {
  LC_ALL: "C",
  GIT_REPLACE_REF_BASE: OWN_REPLACEMENTS,
  // No file can have this path.
  GIT_GRAFT_FILE: "/dev/null/none",
  // Into a pipe, git would otherwise write once for each commit.
  GIT_FLUSH: "0",
};

// Git older than 2.39.4 knows only the second.
const NO_FETCH = { GIT_NO_LAZY_FETCH: "1", GIT_ALLOW_PROTOCOL: "none" };

/** The environment less what a git hook sets, which would point git at another repository. */
export function withoutGitLocation(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  return without(env, LOCATION);
}

function without(env: NodeJS.ProcessEnv, names: RegExp): NodeJS.ProcessEnv {
  const kept: NodeJS.ProcessEnv = {};
  for (const name of Object.keys(env)) if (!names.test(name)) kept[name] = env[name];
  return kept;
}

export interface GitCall {
  command: string;
  args: string[];
  env: NodeJS.ProcessEnv;
}

/** How to call git so that it answers alike on every machine. */
export function pinned(asked: readonly string[], mayFetch: boolean): GitCall {
  const at = asked.findIndex(
    (arg, i) => !arg.startsWith("-") && !/^-[cC]$/.test(asked[i - 1] ?? ""),
  );
  const command = asked[at] ?? "";
  // A file monitor is a program that the repository's configuration names.
  const always = ["-c", "core.fsmonitor=false"];
  const own = {
    ...without(process.env, NOT_PASSED_ON),
    GIT_OPTIONAL_LOCKS: "0",
    GIT_TERMINAL_PROMPT: "0",
  };
  const flags = CONTENT_FLAGS[command];
  const attributes = flags ? ["-c", "core.attributesFile=/dev/null"] : [];
  return {
    command,
    args: [
      ...always,
      ...SETTINGS,
      ...attributes,
      ...asked.slice(0, at + 1),
      ...(flags ?? []),
      ...asked.slice(at + 1),
    ],
    env: {
      ...own,
      ...ENVIRONMENT,
      ...(flags && { GIT_ATTR_NOSYSTEM: "1" }),
      ...(!mayFetch && command !== "clone" && command !== "fetch" && NO_FETCH),
    },
  };
}
