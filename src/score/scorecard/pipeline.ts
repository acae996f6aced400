import { isMap, isNode, isScalar, parseAllDocuments, visit } from "yaml";
import type { Repo } from "../../repo/repo.js";
import { ciSystemOf } from "../ci-files.js";
import { openTree, type Tree } from "../tree.js";
import type { TextFile } from "./sources.js";
import { settingsFiles, withoutComments } from "./text-search.js";

const MAY_FAIL = ["continue-on-error", "continueOnError", "allow_failure", "soft_fail"];
const LABELS = ["name", "displayName", "label", "description", "on", "if"];

/** A task that CI may call by name: a package script, a make target, a script file. */
interface Task extends TextFile {
  isCalledIn: (text: string) => boolean;
}

/**
 * What can fail a CI run: the pipeline's own steps and the tasks that they call. All other text in
 * those files is blanked, so that a match still has its line.
 */
export async function blockingSteps(repo: Repo): Promise<TextFile[]> {
  const tree = await openTree(repo);
  const steps = tree.files
    .filter((path) => ciSystemOf(path) || /^\.github\/actions\/.*\/action\.ya?ml$/.test(path))
    .map((path) => ({ path, text: blocking(path, tree.read(path) ?? "") }));
  const waiting = new Set(steps.length > 0 ? tasksOf(tree) : []);
  for (const step of steps) {
    step.text = withoutComments(step.text).replace(/^.*\|\| {0,3}(?:true|exit 0)\b.*/gm, "");
    for (const task of waiting) {
      if (!task.isCalledIn(step.text)) continue;
      waiting.delete(task);
      steps.push(task);
    }
  }
  return steps;
}

function blocking(path: string, text: string): string {
  if (!/\.ya?ml$/i.test(path)) return text;
  const pieces: string[] = [];
  let done = 0;
  const drop = (node: unknown): symbol => {
    const [start = done, end = done] = (isNode(node) && node.range) || [];
    pieces.push(text.slice(done, start), text.slice(start, end).replace(/[^\n]+/g, ""));
    done = end;
    return visit.SKIP;
  };
  for (const document of parseAllDocuments(text, { prettyErrors: false, uniqueKeys: false })) {
    visit(document, {
      Node: (_, node) =>
        isMap(node) && MAY_FAIL.some((key) => node.get(key) === true) ? drop(node) : undefined,
      Pair: (_, { key, value }) =>
        isScalar(key) && LABELS.includes(String(key.value)) ? drop(value) : undefined,
    });
  }
  return pieces.join("") + text.slice(done);
}

function tasksOf(tree: Tree): Task[] {
  const whole = (paths: RegExp, calls: (path: string) => string): Task[] =>
    settingsFiles(tree, paths).map((file) => ({
      ...file,
      isCalledIn: (text) => text.includes(calls(file.path)),
    }));
  return [
    ...settingsFiles(tree, /(?:^|\/)package\.json$/).flatMap(packageScripts),
    ...settingsFiles(tree, /(?:^|\/)(?:Makefile|[jJ]ustfile)$/).flatMap(makeTargets),
    ...whole(/\.sh$|^(?:\.ci|scripts?)\/[^.]+$/, (path) => path.split("/").slice(-2).join("/")),
    ...whole(/^\.pre-commit-config\.yaml$/, () => "pre-commit"),
    ...whole(/^tox\.ini$/, () => "tox"),
    ...whole(/^noxfile\.py$/, () => "nox"),
  ];
}

export const SCRIPTS_BLOCK = /"scripts"\s*:\s*\{(?:"(?:[^"\\]|\\.)*"|[^"}])*\}/;

function packageScripts({ path, text }: TextFile): Task[] {
  const block = SCRIPTS_BLOCK.exec(text);
  if (!block) return [];
  const scripts = block[0].matchAll(/"([^"\n]+)"\s*:\s*"((?:[^"\\]|\\.)*)"/g);
  return [...scripts].map(({ 1: name = "", 2: command = "", index }) => {
    const runners = "npm|pnpm|yarn|bun|turbo|nx|lerna|run-[sp]|npm-run-all|node --run";
    const family = name.includes(":") ? `|${escaped(name.split(":")[0] ?? "")}:\\*` : "";
    const called = `(?:${escaped(name.replace(/^(?:pre|post)(?=test$)/, ""))}${family})`;
    return task(path, text, block.index + index, command, runners, called);
  });
}

function makeTargets({ path, text }: TextFile): Task[] {
  const targets = text.matchAll(/^([\w./-]+) {0,3}:(?!=)(.*)((?:\n(?:[ \t].*)?)*)/gm);
  return [...targets].map(({ 1: name = "", 2: needs, 3: recipe, index }) =>
    task(path, text, index, `make ${needs}${recipe}`, "make|MAKE|just", escaped(name)),
  );
}

function task(
  path: string,
  file: string,
  offset: number,
  body: string,
  runners: string,
  name: string,
): Task {
  const call = new RegExp(`\\b(?:${runners})\\b[^\\n&;|]{0,200}?[ "']${name}(?![\\w:-])`);
  const text = file.slice(0, offset).replace(/[^\n]+/g, "") + body;
  return { path, text, isCalledIn: (caller) => call.test(caller) };
}

function escaped(text: string): string {
  return text.replace(/[^\w]/g, "\\$&");
}
