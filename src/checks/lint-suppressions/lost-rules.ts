import type { Gap } from "../../domain/outcome.js";
import { nameOf } from "../../domain/paths.js";
import type { CheckContext } from "../check.js";
import { readOrNote } from "../shared/coverage.js";
import type { Linter } from "./linters.js";
import { lostSelectors, ruffSelectors } from "./ruff.js";
import type { Setup } from "./setup.js";

const GOLANGCI_DEFAULTS =
  /^(?:all|errcheck|gosimple|govet|ineffassign|staticcheck|stylecheck|typecheck|unused)$/;

/**
 * Makes the function that tells, of a rule which nothing in the setup can turn on, the words whose
 * removal would have taken it away. A rule that a preset may turn on gives undefined.
 */
export function lostRuleFinder(
  { repo }: CheckContext,
  { files, lockfiles, has }: Setup,
  gaps: Gap[],
): (linter: Linter, rule: string) => string | string[] | undefined {
  const textOf = (name: RegExp): string =>
    files.flatMap(({ path, text }) => (name.test(nameOf(path)) ? text : [])).join("\n");
  const [eslint, golangci, manifests] = [
    textOf(/eslint/),
    textOf(/^\.golangci\./),
    textOf(/^package\.json$/),
  ];
  const isOneConfig =
    files.filter(({ path }) => /eslint(?:rc|\.config)/.test(nameOf(path))).length <= 1;
  let locked: string | undefined;
  const isInstalled = (name: string): boolean =>
    `${manifests} ${eslint}`.includes(name) ||
    (locked ??= lockfiles.map((path) => readOrNote(repo, path, gaps)).join("\n")).includes(name);

  const ruff = ruffSelectors(files);

  return (linter, rule) => {
    if (linter.words.includes("ruff")) {
      const isRuffAlone = ![...linter.words, ...(linter.others ?? [])].some(
        (word) =>
          /^(?:flake8|pycodestyle|pep8|prospector|pylama|vulture|hatch fmt)$/.test(word) &&
          has(word),
      );
      return isRuffAlone && ruff ? lostSelectors(rule, ruff) : undefined;
    }
    if (linter.name === "golangci-lint") {
      const mayBeOn =
        golangci === "" || /enable-all|default: *["']?(?:all|fast)|presets:/.test(golangci);
      return mayBeOn || GOLANGCI_DEFAULTS.test(rule) || golangci.includes(rule) ? undefined : rule;
    }
    if (linter.others?.some(has)) return undefined;
    if (`${eslint} ${manifests}`.includes(rule))
      return isOneConfig && isOff(rule, `${eslint} ${manifests}`) ? turnedOn(rule) : undefined;
    const hasPresets = eslint === "" || /extends|\bconfigs?\b\W|\.\.\.|eslint-config/.test(eslint);
    const plugin = rule.slice(0, Math.max(0, rule.lastIndexOf("/")));
    if (plugin === "") return hasPresets ? undefined : rule;
    const name = plugin.startsWith("@")
      ? plugin.replace(/\/|$/, (slash) => `/eslint-plugin${slash && "-"}`)
      : `eslint-plugin-${plugin}`;
    const isThere =
      isInstalled(name) ||
      eslint.includes(`${plugin}/`) ||
      manifests.includes(`"${plugin.slice(1)}"`);
    // With no lockfile, a shared configuration may bring the plugin along.
    if (isThere || (lockfiles.length === 0 && manifests.includes("eslint-config")))
      return hasPresets ? undefined : rule;
    return name;
  };
}

function isOff(rule: string, settings: string): boolean {
  return settings
    .split(rule)
    .slice(1)
    .every((after) => /^["']?: *\[?["']?(?:off|0)\b/.test(after));
}

/** The ways in which ESLint's settings turn a rule on. */
function turnedOn(rule: string): string[] {
  return ['"', "'", ""].flatMap((quote) =>
    ["error", "warn", "1", "2"]
      .flatMap((level) => (/\d/.test(level) ? level : [`"${level}`, `'${level}`, level]))
      .flatMap((level) => [": ", ": [", ":", ":["].map((joint) => rule + quote + joint + level)),
  );
}
