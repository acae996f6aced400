import { posix } from "node:path";
import { InputError } from "../domain/errors.js";
import type { Observation } from "../domain/finding.js";
import { ran } from "../domain/outcome.js";
import type { Rule } from "../domain/rule.js";
import { count, listSome } from "../domain/text.js";
import { checkScope, NOT_MAINTAINED } from "../repo/file-kinds.js";
import type { Check } from "./check.js";
import { noSubjects } from "./shared/coverage.js";
import { onlyDefinesFunctions, optionsTurnedOn, setOptions } from "./shared/shell/options.js";
import { type Script, scriptsFor } from "./shared/shell/scripts.js";

const SUPPLIED_BY_A_TOOL =
  /(?:^|\/)(?:gradlew|mvnw|configure|install-sh|ltmain\.sh)$|(?:^|\/)\.husky\//;
const SOURCE_COMMAND = /(?:^|[;&|]|\bthen)[ \t]*(?:source|\.)[ \t]+(.{1,300})/gm;

export const check: Check = async ({ repo, rule }) => {
  const { scripts, gaps } = await scriptsFor(repo, rule);
  if (scripts.length + gaps.length === 0) return noSubjects(rule, "shell scripts");

  const required = requiredOptions(rule);
  const lax = scripts.filter(({ text }) => !isStrict(optionsTurnedOn(text), required));
  const sourced = sourcedNames((await scriptsFor(repo, { paths: [], exclude: [] })).scripts);
  const isMaintained = checkScope(repo, rule, NOT_MAINTAINED);
  // Options set in a sourced file would leak into the shell that loads it.
  const isExempt = ({ path, shebang, text }: Script): boolean =>
    SUPPLIED_BY_A_TOOL.test(path) ||
    !isMaintained(path, text) ||
    onlyDefinesFunctions(text) ||
    sourced.has(posix.basename(path)) ||
    (shebang === "" && (!path.endsWith(".sh") || text.trim() === ""));

  const meaning = required?.join(" and ") ?? "errexit, or both nounset and pipefail";
  const notes = [`Read ${count(scripts.length, "script")}. Strict means ${meaning}.`];
  const exempt = lax.filter(isExempt).map(({ path }) => path);
  if (exempt.length > 0)
    notes.push(`Passed over as libraries, samples or generated: ${listSome(exempt)}.`);
  const observations = lax
    .filter((script) => !isExempt(script))
    .map((script) => notStrict(script, meaning));
  return ran(observations, { gaps, notes });
};

function requiredOptions({ name, threshold }: Rule): string[] | undefined {
  if (threshold === undefined) return undefined;
  const options = setOptions(threshold.replaceAll("`", "").replace(/^set\s/, ""));
  if (options.length > 0) return options;
  throw new InputError(
    `Rule "${name}" has a Threshold, "${threshold}", that names no shell options.`,
    "Write it like `set -euo pipefail`.",
  );
}

function isStrict(options: Set<string>, required: string[] | undefined): boolean {
  if (required) return required.every((option) => options.has(option));
  return options.has("errexit") || (options.has("nounset") && options.has("pipefail"));
}

function sourcedNames(scripts: Script[]): Set<string> {
  const loads = scripts.flatMap(({ text }) => [...text.matchAll(SOURCE_COMMAND)]);
  return new Set(
    loads.flatMap(([, args = ""]) => /[\w.-]{1,100}\.(?:ba)?sh\b/.exec(args)?.[0] ?? []),
  );
}

function notStrict({ path, shell, shebang }: Script, meaning: string): Observation {
  const isPosix = shebang !== "" && /^(?:d?a)?sh$/.test(shell);
  return {
    subject: "not-strict",
    path,
    line: 1,
    message: "This script does not turn on strict mode, so a failure in it can pass unseen.",
    evidence: `Neither its #! line nor a set command turns on ${meaning}.`,
    remedy: `Add \`${isPosix ? "set -eu" : "set -euo pipefail"}\` before its first command.`,
  };
}
