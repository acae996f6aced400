import { BUILTINS } from "../checks/registry.js";
import { unique } from "../domain/collections.js";
import { InputError } from "../domain/errors.js";
import { type BoundRule, type Enforcement, ruleId } from "../domain/rule.js";
import { nearest } from "../domain/suggest.js";
import { bind, checkOf } from "../runners/bind.js";
import { stockIds, stockRule } from "../runners/catalog.js";
import type { Workspace } from "./workspace.js";

export interface Selection {
  /** Names or ids. They run whether due or not; with none, every rule does. */
  rules?: readonly string[];
  skip?: readonly string[];
  enforcement?: Enforcement;
}

/** The rules that a run is about, in their declared order. */
export async function selectRules(
  workspace: Workspace,
  selection: Selection,
): Promise<BoundRule[]> {
  const { rules: names = [], skip = [], enforcement } = selection;
  const skippedIds = (await findRules(workspace, skip)).map(({ rule }) => rule.id);
  const candidates =
    names.length > 0 ? await findRules(workspace, names) : await everyRule(workspace);
  return candidates.filter(
    ({ rule }) =>
      !skippedIds.includes(rule.id) && (enforcement ?? rule.enforcement) === rule.enforcement,
  );
}

async function everyRule(workspace: Workspace): Promise<BoundRule[]> {
  if (workspace.harness) return workspace.rules;
  return findRules(
    workspace,
    [...BUILTINS].flatMap(([id, { byDefault }]) => (byDefault ? [id] : [])),
  );
}

async function findRules(workspace: Workspace, names: readonly string[]): Promise<BoundRule[]> {
  const found = await Promise.all(unique(names).map((name) => findRule(workspace, name)));
  const undeclared = new Map(
    found.filter((each) => !workspace.rules.includes(each)).map((each) => [each.rule.id, each]),
  );
  return [...workspace.rules.filter((each) => found.includes(each)), ...undeclared.values()];
}

/** A declared rule by its name, its id or its built-in's id; or else a stock rule. */
export async function findRule(
  { rules, repo, harness }: Workspace,
  name: string,
): Promise<BoundRule> {
  const id = ruleId(name.replace(/^builtin:/i, ""));
  const declared =
    rules.find(({ rule }) => rule.id === name) ??
    rules.find(({ rule }) => rule.id === id) ??
    rules.find(({ runner }) => checkOf(runner) === id);
  if (declared) return declared;
  const stock = stockIds();
  if (stock.includes(id)) return bind((await stockRule(id)).rule, repo);
  const near = nearest(id, [...rules.map(({ rule }) => rule.id), ...stock]);
  throw new InputError(
    `There is no rule "${name}"${harness ? ` in ${harness.path}` : ""}, and no built-in of that name.`,
    `${near ? `Did you mean ${near}? ` : ""}\`harness-gc rules\` lists the rules, and \`harness-gc --help\` the commands.`,
  );
}
