import type { Rule } from "../../domain/rule.js";
import { isHistoricalDocument, isInstructions, isPage } from "../../repo/document-kinds.js";
import { checkScope, NOT_MAINTAINED } from "../../repo/file-kinds.js";
import { Refusal, type View } from "../view.js";
import { isLockFile } from "./names.js";

export const DOCUMENTATION = "documentation-freshness";

const ABOUT_DOCUMENTS =
  /\b(?:docs?|documents?|documentation|readmes?|guides?|runbooks?|manuals?)\b/i;
const LEGAL = /(?:^|\/)(?:licen[cs]e|copying|notice|code.of.conduct|authors|contributors)[^/]*$/i;
const REFLECTIONS = /reflection|(?:^|\/)HARNESS\.md$/i;

/** What each stock rule is about, where its Paths do not say. */
const STOCK_SUBJECTS: Record<string, RegExp> = {
  "command-prompt-sync": /(?:^|\/)(?:commands|prompts)\/.*\.md$/,
  "convention-file-sync":
    /(?:^|\/)(?:\.(?:cursor|windsurf)\/rules\/|(?:copilot-instructions|HARNESS)\.md$)/,
  "dependency-currency":
    /(?:^|\/)(?:package\.json|pyproject\.toml|requirements[^/]*\.txt|go\.mod|Cargo\.toml|Gemfile|pom\.xml)$/,
  "plugin-manifest-currency": /(?:^|\/)(?:plugin|marketplace)\.json$/,
  "reflection-driven-regression-detection": REFLECTIONS,
  "reflection-log-aged-out-review": REFLECTIONS,
};

function isLivingDocument(path: string): boolean {
  return isInstructions(path)
    ? isPage(path)
    : isPage(path) && !isHistoricalDocument(path) && !LEGAL.test(path);
}

/** The text of each file that a model must read for a rule to be covered, or why there is none. `check` is the rule's built-in. */
export async function filesInScope(
  view: View,
  rule: Rule,
  check: string | undefined,
): Promise<Map<string, string | Refusal>> {
  const inScope = checkScope(view.repo, rule, NOT_MAINTAINED);
  const all = [...(await view.files())].filter((path) => inScope(path));
  const texts = new Map<string, string | Refusal>();
  for (const path of subjectsAmong(all, rule, check ?? rule.id)) {
    try {
      const text = view.textOf(path);
      if (text?.trim() && inScope(path, text)) texts.set(path, text);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      texts.set(path, error);
    }
  }
  return texts;
}

function subjectsAmong(files: string[], rule: Rule, id: string): string[] {
  const hasPaths = rule.paths.length > 0;
  if (id === DOCUMENTATION || (!hasPaths && ABOUT_DOCUMENTS.test(rule.name))) {
    const documents = files.filter(isLivingDocument);
    if (documents.length > 0 || !hasPaths) return documents;
  }
  if (hasPaths) return files;
  const stock = Object.hasOwn(STOCK_SUBJECTS, id) ? STOCK_SUBJECTS[id] : undefined;
  return files.filter((path) => stock?.test(path) ?? !isLockFile(path));
}
