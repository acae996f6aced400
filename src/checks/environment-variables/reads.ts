import { anyName, lineAt } from "../../domain/text.js";
import { codeOnly } from "../../repo/comments/code.js";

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
  NODE_* INIT_CWD NEXT_RUNTIME NEXT_PHASE PYTHON* VIRTUAL_ENV CONDA_* CARGO_* GOPATH GOROOT GOOS GOARCH
  JEST_* VITEST* PYTEST_* PLAYWRIGHT_TEST_* CLAUDECODE CLAUDE_PROJECT_DIR CLAUDE_PLUGIN_* CLAUDE_ENV_FILE
  CI CI_* RUNNER_* GITHUB_ACTION* GITHUB_ACTOR GITHUB_ENV GITHUB_EVENT_* GITHUB_OUTPUT GITHUB_REF* GITHUB_REPOSITORY*
  GITHUB_RUN_* GITHUB_SERVER_URL GITHUB_SHA GITHUB_STEP_SUMMARY GITHUB_WORKSPACE
  VERCEL *VERCEL_ENV *VERCEL_*URL *VERCEL_REGION *VERCEL_GIT_* NETLIFY RENDER RAILWAY_* FLY_* CF_PAGES*
  KUBERNETES_* K_SERVICE AWS_LAMBDA_* AWS_EXECUTION_ENV
`);
const VITE_PROVIDED = /^import\.meta\.env\.(?:MODE|DEV|PROD|SSR|BASE_URL|SITE)$/;
const FALLBACK =
  /[eE]nv(?:iron)?(?:\.get)?[.[(]["']?[A-Z\d_]+["'\])]*\s*(?:\|\||\?\?|\bor\b)\s*(?:os\.)?$/;

export interface Read {
  name: string;
  path: string;
  line: number;
  /** It is read only when another variable is unset. */
  isFallback?: boolean;
}

const SETS = new RegExp(
  [
    `(?:[eE]nv(?:iron)?(?:\\.|\\[["']))${NAME}(?:["']\\])? ?=(?!=)`,
    `(?:^ENV |": ?"(?:[^"\\n]{0,200} )?)${NAME}=`,
    `(?:[sS]et_?[eE]nv|setdefault|set_var|\\.env)\\(${QUOTED},`,
    `["']process\\.env\\.${NAME}["']:`,
    `(?<=\\benv["']?(?::| ?=) ?\\{[^}]{0,600})\\b${NAME}["']?:`,
  ].join("|"),
  "gm",
);

/** The variables that a program, a package script or a Dockerfile gives a value. */
export function setsIn(text: string): string[] {
  return [...text.matchAll(SETS)].map((match) => match.slice(1).join(""));
}

/** The first read of each wanted variable in a file. */
export function readsIn(path: string, text: string, isWanted: (name: string) => boolean): Read[] {
  const reads = new Map<string, Read>();
  let code: string | undefined;
  for (const match of /env/i.test(text) ? text.matchAll(ACCESS) : []) {
    const list = match.slice(1).join("");
    const names = list.split(",").flatMap((part) => /^[A-Z][A-Z\d_]+\b/.exec(part.trim()) ?? []);
    const end = match.index + match[0].length;
    if (/^\s*=(?!=)/.test(text.slice(end, end + 4))) continue;
    if (
      VITE_PROVIDED.test(match[0]) ||
      /\bdel(?:ete)? (?:os\.)?$/.test(text.slice(Math.max(0, match.index - 10), match.index))
    )
      continue;
    for (const name of names.filter((it) => !PROVIDED.test(it) && !reads.has(it) && isWanted(it))) {
      if ((code ??= codeOnly(path, text))[match.index] === " ") break;
      const isFallback = FALLBACK.test(text.slice(Math.max(0, match.index - 120), match.index));
      reads.set(name, {
        name,
        path,
        line: lineAt(text, match.index + match[0].indexOf(name)),
        isFallback,
      });
    }
  }
  return [...reads.values()];
}

export function isProvided(name: string): boolean {
  return PROVIDED.test(name);
}
