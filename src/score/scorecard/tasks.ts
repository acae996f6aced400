import { groupBy } from "../../domain/collections.js";
import { lineAt } from "../../domain/text.js";
import type { Tree } from "../tree.js";
import { entriesOf } from "../../repo/package-json.js";
import type { TextFile } from "./sources.js";
import { settingsFiles } from "./text-search.js";

/** Something that CI may call by name: a package script, a make target, a script file. */
export interface Task extends TextFile {
  /** The calls, as `callsIn` gives them, that run it. */
  calls: string[];
}

const RUNNERS: [kind: string, word: RegExp][] = [
  ["script", /^(?:npm|pnpm|yarn|bun|turbo|nx|lerna|run-[sp]|npm-run-all|--run)$/],
  ["target", /^(?:make|MAKE|just)$/],
];

/** Every task of a repository, by each call that runs it. */
export function tasksByCall(tree: Tree): Map<string, { task: Task }[]> {
  const whole = (paths: RegExp, nameOf: (path: string) => string): Task[] =>
    settingsFiles(tree, paths).map((file) => ({ ...file, calls: [`word ${nameOf(file.path)}`] }));
  const tasks = [
    ...settingsFiles(tree, /(?:^|\/)package\.json$/).flatMap(packageScripts),
    ...settingsFiles(tree, /(?:^|\/)(?:Makefile|[jJ]ustfile)$/).flatMap(makeTargets),
    ...whole(/\.sh$|^(?:\.ci|scripts?)\/[^.]+$/, lastTwoSteps),
    ...whole(/^\.pre-commit-config\.yaml$/, () => "pre-commit"),
    ...whole(/^tox\.ini$/, () => "tox"),
    ...whole(/^noxfile\.py$/, () => "nox"),
  ];
  const callable = tasks.flatMap((task) => task.calls.map((call) => ({ call, task })));
  return groupBy(callable, ({ call }) => call);
}

/** What some commands may call: each word, and after a task runner, the task of that name. */
export function callsIn(text: string): string[] {
  return text.split(/[\n&;|]/).flatMap((command) => {
    let kind: string | undefined;
    return (command.match(/[\w.:*/-]+/g) ?? []).flatMap((word) => {
      const asTask = kind ? [`${kind} ${word}`] : [];
      kind = RUNNERS.find(([, runner]) => runner.test(word))?.[0] ?? kind;
      const program = word.startsWith("pre-commit/") ? "pre-commit" : lastTwoSteps(word);
      return [...asTask, `word ${program}`];
    });
  });
}

function lastTwoSteps(path: string): string {
  return path.replace(/^\.\//, "").split("/").slice(-2).join("/");
}

function packageScripts({ path, text }: TextFile): Task[] {
  return entriesOf(text, /^scripts$/).map(({ name, value, line }) => {
    const names = [name, name.replace(/^(?:pre|post)(?=test$)/, ""), name.replace(/:.*/, ":*")];
    return { path, text: value, firstLine: line, calls: names.map((one) => `script ${one}`) };
  });
}

function makeTargets({ path, text }: TextFile): Task[] {
  let line = 1;
  return text.split(/^(?=\S)/m).flatMap((block) => {
    const firstLine = line;
    line += lineAt(block, block.length) - 1;
    const [head, name] = /^([\w./-]+) {0,3}:(?!=)/.exec(block) ?? [];
    // What a target needs is called as if by `make`.
    const commands = `make ${block.slice(head?.length)}`;
    return name ? [{ path, text: commands, firstLine, calls: [`target ${name}`] }] : [];
  });
}
