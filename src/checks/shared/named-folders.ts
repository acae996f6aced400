import type { Rule } from "../../domain/rule.js";

/** The folders that a rule's description names with a closing slash, as in `docs/decisions/`. */
export function namedFolders({ whatItChecks }: Rule): string[] {
  return whatItChecks
    .split(/[\s`,;()]+/)
    .flatMap((word) => /^(?:\.\/)?([\w.][\w./-]*)\/\.?$/.exec(word)?.[1] ?? []);
}
