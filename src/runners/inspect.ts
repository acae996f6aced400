import { accessSync, constants } from "node:fs";
import { delimiter, resolve } from "node:path";
import { unique } from "../domain/collections.js";
import { isLiteral, shellNodes, simpleCommands } from "../domain/shell.js";
import type { Repo } from "../repo/repo.js";
import { namedScripts } from "../trust/scripts.js";

const SHELL_BUILTINS = new Set(
  `. : [ alias break builtin cd command continue declare echo eval exec exit export false getopts
  hash kill let local mapfile popd printf pushd pwd read readarray readonly return set shift shopt
  source test trap true type typeset ulimit umask unset wait`.split(/\s+/),
);
const SET_BY_BASH =
  /^(?:BASH\w*|PIPESTATUS|RANDOM|SECONDS|LINENO|REPLY|IFS|PWD|OLDPWD|E?UID|PPID|OSTYPE|HOSTNAME|OPTARG|OPTIND|EPOCH\w+)$/;

export function isOnPath(program: string, env: NodeJS.ProcessEnv, cwd: string): boolean {
  return (env.PATH ?? "").split(delimiter).some((folder) => {
    try {
      accessSync(resolve(cwd, folder, program), constants.X_OK);
      return true;
    } catch {
      return false;
    }
  });
}

/** The programs and scripts that a command names and that are not here. It runs nothing. */
export function missingPrograms(command: string, repo: Repo, env: NodeJS.ProcessEnv): string[] {
  const defined = shellNodes(command).flatMap((node) =>
    node.type === "Function" ? [node.name.value] : [],
  );
  const programs = simpleCommands(command)
    .map(([program = ""]) => program)
    .filter(
      (program) =>
        isLiteral(program) &&
        !program.includes("/") &&
        !SHELL_BUILTINS.has(program) &&
        !defined.includes(program),
    );
  const scripts = namedScripts(command, repo).filter(
    ({ path, runs }) => runs && !repo.kindOf(path),
  );
  // The ready-made rules start with PATH="node_modules/.bin:$PATH".
  const added = shellNodes(command).flatMap((node) =>
    node.type === "Assignment" && node.name === "PATH"
      ? node.text.slice("PATH=".length).replace(/["']/g, "")
      : [],
  );
  const PATH = [...added, env.PATH ?? ""].join(delimiter);
  return unique([
    ...programs.filter((program) => !isOnPath(program, { PATH }, repo.root)),
    ...scripts.map(({ path }) => path),
  ]);
}

/** Variables that a command reads, with no default, and that nothing sets. */
export function unsetVariables(command: string, env: NodeJS.ProcessEnv): string[] {
  const nodes = shellNodes(command);
  const commands = simpleCommands(command);
  if (commands.some(([program]) => program === "source" || program === "." || program === "eval"))
    return [];
  const set = new Set([
    ...nodes.flatMap((node) =>
      node.type === "Assignment" ? [node.name] : node.type === "For" ? [node.name.value] : [],
    ),
    ...commands.flatMap(([program = "", ...args]) =>
      /^(read|mapfile|readarray|getopts|printf|let)$/.test(program) ? args : [],
    ),
  ]);
  const read = nodes.flatMap((node) => {
    if (node.type === "SimpleExpansion") return [node.text.slice(1)];
    return node.type === "ParameterExpansion" && node.operation?.type !== "Default"
      ? [node.parameter]
      : [];
  });
  return unique(read).filter(
    (name) =>
      /^[A-Za-z]\w*$/.test(name) &&
      !set.has(name) &&
      !SET_BY_BASH.test(name) &&
      env[name] === undefined,
  );
}
