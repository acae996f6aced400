import { type Language, languageOf } from "../repo/languages.js";
import { isInstalled } from "../repo/path-kinds.js";

const PARSED = ["typescript", "javascript", "python", "go"] as const satisfies Language[];
export type ParsedLanguage = (typeof PARSED)[number];

/** The language of a file that the graph reads. Installed packages are no part of it, even when committed. */
export function parsedLanguageOf(path: string): ParsedLanguage | undefined {
  const language = languageOf(path);
  return isInstalled(path) ? undefined : PARSED.find((parsed) => parsed === language);
}

/** Source code whose imports the graph cannot see. A shell script has none. */
export function isOtherLanguage(path: string): boolean {
  return (languageOf(path) ?? "shell") !== "shell" && !parsedLanguageOf(path) && !isInstalled(path);
}
