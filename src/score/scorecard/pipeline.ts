import { isMap, isNode, isScalar, parseAllDocuments, visit } from "yaml";
import type { Repo } from "../../repo/repo.js";
import { isPipeline } from "../ci-files.js";
import { openTree } from "../tree.js";
import { blanked } from "../../repo/package-json.js";
import type { TextFile } from "./sources.js";
import { callsIn, tasksByCall } from "./tasks.js";
import { withoutComments } from "./text-search.js";

const MAY_FAIL = ["continue-on-error", "continueOnError", "allow_failure", "soft_fail"];
const LABELS = ["name", "displayName", "label", "description", "on", "if"];

/**
 * What can fail a CI run: the pipeline's own steps and the tasks that they call. All other text in
 * those files is blanked, so that a match still has its line.
 */
export async function blockingSteps(repo: Repo): Promise<TextFile[]> {
  const tree = await openTree(repo);
  const steps = tree.files
    .filter((path) => isPipeline(path) || /^\.github\/actions\/.*\/action\.ya?ml$/.test(path))
    .map((path) => ({ path, text: blocking(path, tree.read(path) ?? "") }));
  if (steps.length === 0) return steps;
  const waiting = tasksByCall(tree);
  const reached = new Set<TextFile>(steps);
  for (const step of reached) {
    step.text = withoutComments(step.text).replace(/^.*\|\| {0,3}(?:true|exit 0)\b.*/gm, "");
    for (const call of callsIn(step.text)) {
      for (const { task } of waiting.get(call) ?? []) reached.add(task);
      waiting.delete(call);
    }
  }
  return [...reached];
}

function blocking(path: string, text: string): string {
  if (!/\.ya?ml$/i.test(path)) return text;
  const pieces: string[] = [];
  let done = 0;
  const drop = (node: unknown): symbol => {
    const [start = done, end = done] = (isNode(node) && node.range) || [];
    pieces.push(text.slice(done, start), blanked(text.slice(start, end)));
    done = end;
    return visit.SKIP;
  };
  for (const document of parseAllDocuments(text, { prettyErrors: false, uniqueKeys: false })) {
    // A pipeline that does not parse never runs.
    if (document.errors.length > 0) return "";
    visit(document, {
      Node: (_, node) =>
        isMap(node) && MAY_FAIL.some((key) => node.get(key) === true) ? drop(node) : undefined,
      Pair: (_, { key, value }) =>
        isScalar(key) && LABELS.includes(String(key.value)) ? drop(value) : undefined,
    });
  }
  return pieces.join("") + text.slice(done);
}
