import type { Finding } from "../domain/finding.js";
import { nameOf } from "../domain/paths.js";
import { isProse, languageOf } from "../repo/languages.js";
import { hasTestName } from "../repo/path-kinds.js";
import { type FileChange, textOf } from "./file-change.js";

const IGNORE_MARKER = /harness-gc[-: ] ?ignore/g;
const IN_PROSE = anyOf(
  /(?:markdownlint|textlint|cspell|markdown-link-check|alex|lint)[-: ] ?(?:disable|ignore)/,
  /<!-- *(?:vale (?:off|\S+ *= *NO)|prettier-ignore)/,
);
const IN_CODE = anyOf(
  /\b(?:es|ts|ox|style|swift|yaml)lint[-: ] ?disable|@ts-(?:ignore|nocheck|expect-error)|\$Flow(?:FixMe|Ignore)/,
  /\b(?:biome|prettier|deno-lint|deno-fmt|dprint|jscpd|phpstan|knip)[-:]ignore|\b(?:istanbul|c8|v8) ignore/,
  /# *(?:noqa|nosec|(?:type|pyright|mypy|ty): *ignore|(?:pylint|rubocop): *(?:disable|todo)|pragma: *no cover)/,
  /# *(?:(?:ruff|flake8): *noqa|fmt: *(?:off|skip)|shellcheck disable|hadolint ignore|pragma warning disable)/,
  /\/\/ *(?:nolint|lint:(?:file-)?ignore|#nosec|NOLINT)|\bnosemgrep\b|\bNOSONAR\b|gitleaks:allow|phpcs:(?:ignore|disable)/,
  /#!?\[(?:allow|expect)\(|@Suppress(?:Warnings)?\(|@psalm-suppress/,
);
const SKIPPED_TEST = anyOf(
  /\b(?:it|test|describe|suite|context)(?:\.\w+)*\.(?:skip|skipIf|todo|only|fixme|fails|failing)\b/,
  /(?<![\w.])(?:x(?:it|test|describe|context)|fdescribe) ?[("']|\b(?:this|t|ctx)\.skip\(|\bskip: *true\b/,
  /\bpytest\.(?:mark\.)?(?:skip|xfail)|\bunittest\.(?:skip|expectedFailure)|\.skipTest\(/,
  /\b[tb]\.Skip(?:f|Now)?\(|\/\/go:build ignore|#\[ignore\b|@(?:Disabled|Ignore)\b|\bmarkTestSkipped\(/,
);
/** Files that decide what a tool looks at. */
const SETTINGS = anyOf(
  /^\.(?!docker|npm)[\w-]*ignore$|^\.gitattributes$|^eslint-suppressions\.json$|^\.rubocop(?:_todo)?\.yml$/,
  /^(?:eslint\.config\.\w+|\.(?:eslint|stylelint|pylint|shellcheck)rc.*|\.markdownlint.*|\.oxlintrc\.json)$/,
  /^\.?(?:ruff\.toml|flake8|golangci\.\w+|biome\.jsonc?|knip\.\w+|vale\.ini|jscpd\.json|lychee\.toml|gitleaks\.toml)$/,
);

function anyOf(...patterns: RegExp[]): RegExp {
  return new RegExp(patterns.map(({ source }) => source).join("|"), "g");
}

export interface Circumstances {
  /** All the findings that the changes are for. */
  targets: readonly Finding[];
  /** An agent or a patch of unknown origin made them, and no command that a person approved. */
  isFreehand: boolean;
}

/** How these changes hide a finding or a failure in place of fixing it, if they do. */
export function whySilencing(
  changes: readonly FileChange[],
  { targets, isFreehand }: Circumstances,
): string | undefined {
  const cause =
    addedMarker(changes) ??
    (isFreehand
      ? changes.map((change) => evasion(change, changes, targets)).find(Boolean)
      : undefined);
  return cause && `Silencing is no fix: ${cause}.`;
}

// Counted over all the files, so that code may move with its markers.
function addedMarker(changes: readonly FileChange[]): string | undefined {
  const prose = changes.filter(({ path }) => isProse(path));
  const code = changes.filter(({ path }) => !isProse(path));
  const kinds = [
    ["an ignore marker", IGNORE_MARKER, changes],
    ["a lint suppression", IN_PROSE, prose],
    ["a lint suppression", IN_CODE, code],
    ["a skipped test", SKIPPED_TEST, code],
  ] as const;
  for (const [what, pattern, files] of kinds) {
    const counts = new Map<string, number>();
    for (const marker of files.flatMap(({ before }) => textOf(before).match(pattern) ?? []))
      counts.set(marker, (counts.get(marker) ?? 0) + 1);
    for (const { path, after } of files) {
      for (const marker of textOf(after).match(pattern) ?? []) {
        if (!counts.get(marker)) return `it adds ${what} (${marker.trim()}) to ${path}`;
        counts.set(marker, (counts.get(marker) ?? 0) - 1);
      }
    }
  }
  return undefined;
}

function evasion(
  { path, before, after }: FileChange,
  all: readonly FileChange[],
  targets: readonly Finding[],
): string | undefined {
  const name = nameOf(path);
  const isAskedFor = targets.some(
    (finding) => finding.path === path || finding.remedy.includes(name),
  );
  if (name.match(SETTINGS) && !isAskedFor)
    return `it changes ${path}, which decides what is checked`;
  if (!before && after && name !== "__init__.py" && textOf(after).trim() === "")
    return `it adds ${path} with nothing in it`;
  if (after || !hasTestName(path) || isAskedFor) return undefined;
  const takesItsCode = all.some(
    (other) => !other.after && languageOf(other.path) && !hasTestName(other.path),
  );
  const isMoved = all.some((other) => !other.before && hasTestName(other.path));
  return takesItsCode || isMoved ? undefined : `it deletes the test ${path}`;
}
