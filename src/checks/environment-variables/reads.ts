import { anyName, lineAt } from "../../domain/text.js";
import { codeOnly } from "../../repo/comments/code.js";
import { FOR_THE_CLIENT } from "../documentation-freshness/judge/name-doubts.js";

const NAME = "([A-Z][A-Z\\d_]*[A-Z\\d])";
const QUOTED = `\\s*["'\`]${NAME}["'\`](?!\\s*[+%])`;
const ACCESS = new RegExp(
  [
    `\\b(?:process|import\\.meta|Bun)\\.env(?:\\??\\.${NAME}\\b|\\[${QUOTED}\\])`,
    `\\b(?:environ|ENV|_ENV)(?:\\[${QUOTED}\\]|\\.(?:get|fetch)\\(${QUOTED})`,
    `\\b(?:[gG]etenv|LookupEnv|Deno\\.env\\.get|env::var(?:_os)?|GetEnvironmentVariable|System\\.get_env)\\(${QUOTED}`,
    "\\b(?:const|let|var) \\{([^{}]{1,2000})\\} = process\\.env\\b",
  ].join("|"),
  "g",
);

/** The system, a CI service, a host or a runtime sets these, and no .env file does. */
const PROVIDED = anyName(`
  HOME PATH PATHEXT PWD USER USERNAME USERPROFILE LOGNAME SHELL LANG LANGUAGE LC_* TZ HOSTNAME XDG_* WSL_*
  TERM TERM_* COLORTERM COLUMNS LINES NO_COLOR FORCE_COLOR EDITOR VISUAL PAGER BROWSER DISPLAY VSCODE_*
  TMP TEMP TMPDIR APPDATA LOCALAPPDATA PROGRAMFILES* PROGRAMDATA SYSTEMROOT COMSPEC HTTP_PROXY HTTPS_PROXY NO_PROXY ALL_PROXY
  SSH_* WAYLAND_DISPLAY JAVA_HOME DEBUG EXPO_OS NODE_* INIT_CWD NEXT_RUNTIME NEXT_PHASE PYTHON* VIRTUAL_ENV CONDA_* CARGO_* GOPATH GOROOT GOOS GOARCH
  JEST_* VITEST* PYTEST_* PLAYWRIGHT_TEST_* CLAUDECODE CLAUDE_PROJECT_DIR CLAUDE_PLUGIN_* CLAUDE_ENV_FILE
  CI CI_* RUNNER_* GITHUB_ACTION* GITHUB_ACTOR GITHUB_ENV GITHUB_EVENT_* GITHUB_OUTPUT GITHUB_REF* GITHUB_REPOSITORY*
  GITHUB_RUN_* GITHUB_SERVER_URL GITHUB_SHA GITHUB_STEP_SUMMARY GITHUB_WORKSPACE
  VERCEL *VERCEL_ENV *VERCEL_*URL *VERCEL_REGION *VERCEL_GIT_* NETLIFY RENDER RAILWAY_* FLY_* CF_PAGES*
  KUBERNETES_* K_SERVICE AWS_LAMBDA_* AWS_EXECUTION_ENV
`);
const VITE_PROVIDED = /^import\.meta\.env\.(?:MODE|DEV|PROD|SSR|BASE_URL|SITE)$/;
const FALLBACK =
  /[eE]nv(?:iron)?(?:\.get)?[.[(]["']?\w+["'\])]*\s*(?:\|\||\?\?|\bor\b)\s*(?:os\.)?$/;

/** What stands before and after a read that has a default, or that only asks whether the variable is set. */
const OPTIONAL_BEFORE =
  /(?:\b(?:if|elif|not|and|or|unless|Boolean|bool)\b[ (]*|[!?]|[=!]==?|&&|\|\||\?\?)\s*(?:os\.)?$/;
const OPTIONAL_AFTER =
  /^(?: as [\w |]+\w|!|, 10)?[\s)]*(?:\|\||\?|&&|[=!]=|(?:or|and|if|is|in)\b|\.(?:unwrap_or|is_ok|is_err|ok\b|presence|\w+\?)|&\.)/;
const HAS_ALTERNATIVE = /^[\s)]*(?:\|\||\?\?|or\b)\s*(?:process\.env|import\.meta|os\.|ENV\b)/;
const REQUIRED_AFTER = /^(?:!(?!=)| as string(?! \|)|\)\.(?:expect|unwrap)\()/;
/** An argument of a call whose result is kept. */
const ARGUMENT =
  /(?:[=:]|=>|\breturn)\s*(?:[\w.]+(?:<[^<>]*>)?\((?:[^()]*,)?\s*)+(?:\w+=)?(?:os\.)?$/;
/** The value of a key in an object or of a named argument. */
const OPTION = /[{(,]\s*(?:\w+: |\w+=)(?:os\.)?$/;
const CREDENTIAL = /(?:^|_)(?:KEY|SECRET|TOKEN|PASSWORD)(?:_|$)/;

export interface Place {
  name: string;
  path: string;
  line: number;
}

export interface Read extends Place {
  /** It is read only when another variable is unset. */
  isFallback: boolean;
  /** The code has a default for it, or goes on without it. */
  isOptional: boolean;
  /** The code fails without it, or asserts that it is set. */
  isRequired: boolean;
  /** Its value goes to a function, where it may get a default. */
  isArgument: boolean;
}

const SETS = new RegExp(
  [
    `(?:[eE]nv(?:iron)?(?:\\.|\\[["']))${NAME}(?:["']\\])? ?=(?!=)`,
    `(?:^ENV |": ?"(?:[^"\\n]{0,200} )?)${NAME}=`,
    // In a script, a compose file or a workflow, unless the value comes from the user.
    `^[ \\t]*(?:export |- )?${NAME}(?:=|: | += )(?!.*(?:\\$\\{?[A-Z]|secrets\\.|[eE]nv|z\\.))\\S`,
    `(?:[sS]et_?[eE]nv|setdefault|set_var|\\.env)\\(${QUOTED},`,
    `["'](?:process|import\\.meta)\\.env\\.${NAME}["']:`,
    // The name comes first, since looking back from every character takes seconds.
    `\\b${NAME}["']?:(?<=\\benv["']?(?::| ?=) ?\\{[^}]{0,600})`,
  ].join("|"),
  "gm",
);

/** The variables that a program, a script or a container gives a value. */
export function setsIn(text: string): string[] {
  return [...text.matchAll(SETS)].map((match) => match.slice(1).join(""));
}

/** The first read of each variable in a file. It is optional if any of its reads there is. */
export function readsIn(path: string, text: string): Read[] {
  const reads = new Map<string, Read>();
  let code: string | undefined;
  for (const match of text.matchAll(ACCESS)) {
    const end = match.index + match[0].length;
    const before = text.slice(Math.max(0, match.index - 120), match.index);
    const after = text.slice(end, end + 400);
    const isWrite = /^\s*=(?!=)/.test(after) || /\bdel(?:ete)? (?:os\.)?$/.test(before);
    if (isWrite || VITE_PROVIDED.test(match[0])) continue;
    if ((code ??= codeOnly(path, text))[match.index] === " ") continue;
    for (const part of match.slice(1).join("").split(",")) {
      const name = /^[A-Z][A-Z\d_]+\b/.exec(part.trim())?.[0];
      if (!name || PROVIDED.test(name)) continue;
      const need =
        part.includes("=") || hasDefaultInSchema(code, name) || isAskedFor(text, name)
          ? "optional"
          : needOf(before, match[0], after, name);
      const read = reads.get(name) ?? {
        name,
        path,
        line: lineAt(text, match.index + match[0].indexOf(name)),
        isFallback: FALLBACK.test(before),
        isOptional: false,
        isRequired: need === "required",
        isArgument: ARGUMENT.test(before) || (OPTION.test(before) && !isCredential(name)),
      };
      reads.set(name, { ...read, isOptional: read.isOptional || need === "optional" });
    }
  }
  return [...reads.values()];
}

function isAskedFor(text: string, name: string): boolean {
  return new RegExp(`\\b${name}["'] in (?:os\\.environ|process\\.env)`).test(text);
}

/** Whether a schema in the same file does without it, as in `PORT: z.string().optional()`. */
function hasDefaultInSchema(code: string, name: string): boolean {
  const entry = new RegExp(`\\b${name}:\\s*(?:z|v|yup|Joi)\\s*\\.[^]{0,600}`).exec(code)?.[0];
  const [own = ""] = entry?.split(/,\s*[A-Z][A-Z\d_]+:/) ?? [];
  return /\b(?:optional|default|prefault|nullish|catch|fallback)\(/.test(own);
}

function needOf(
  before: string,
  access: string,
  after: string,
  name: string,
): "required" | "optional" | undefined {
  if (HAS_ALTERNATIVE.test(after)) return "optional";
  const failure = new RegExp(`\\b(?:throw|raise|[fF]atalf?|panic)\\b[^;]{0,120}\\b${name}\\b.*`);
  if (
    /missing|required|not (?:set|defined|found|configured)|must be set/i.test(
      failure.exec(after)?.[0] ?? "",
    )
  )
    return "required";
  const hasDefault = access.includes("(") && /^\s*,/.test(after);
  if (hasDefault || OPTIONAL_BEFORE.test(before) || OPTIONAL_AFTER.test(after)) return "optional";
  if (/^(?:environ\[|ENV\.fetch)/.test(access) || REQUIRED_AFTER.test(after)) return "required";
  const holder = /(\w+)(?:: [\w |]+)? :?=\s*(?:os\.)?$/.exec(before)?.[1];
  const isTested =
    holder &&
    new RegExp(`(?:\\bif\\b.*|!)\\b${holder}\\b|\\b${holder}\\s*(?:\\?|\\|\\||&&|or\\b)`).test(
      after,
    );
  return isTested ? "optional" : undefined;
}

/** The first word that is not a framework's prefix, which often names the owner: `stripe` in `VITE_STRIPE_KEY`. */
export function familyOf(name: string): string {
  const own = name.replace(/^(?:NEXT_PUBLIC|NEXT_PRIVATE|VITE|REACT_APP|EXPO_PUBLIC|PUBLIC)_/, "");
  return own.toLowerCase().replace(/_.*/, "");
}

/** Its prefix asks a bundler to hand it to the project's own code. */
export function isForBundle(name: string): boolean {
  return FOR_THE_CLIENT.test(name);
}

export function isProvided(name: string): boolean {
  return PROVIDED.test(name);
}

/** No library has a default for one. */
export function isCredential(name: string): boolean {
  return CREDENTIAL.test(name);
}
