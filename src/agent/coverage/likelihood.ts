import { isInstructions, isMigrationGuide, isTemplate } from "../../repo/document-kinds.js";
import type { SurveyedFile } from "./survey.js";

/** What is known of a file before a model reads it. */
export interface Signals {
  file: SurveyedFile;
  /** How many commits ago each of its recent edits was, the newest first. */
  edits: number[];
  writtenAt: string | undefined;
  /** How many of the files that it refers to have changed since its last edit. */
  changedCode: number;
  /** Its proved and doubtful findings. */
  flags: number;
  /** The rule names it. */
  isNamed: boolean;
}

const FRONT_PAGE =
  /^(?:\.github\/|docs?\/)?(?:readme|contributing|index|quick-?start|getting[-_]started)(?:\.\w+)?$/i;
const TRANSLATION =
  /(?:^|[/._-])(?:i18n|translations?|zh|cn|ja|jp|ko|kr|ru|fr|de|es|pt|it|tr|pl|vi|hi|fa|ar|uk)(?:[-_][a-z]{2,4})?[/.]/i;

/** Whether a newcomer or a coding agent reads it first. */
export function isEntryPoint(path: string): boolean {
  return FRONT_PAGE.test(path) || isInstructions(path);
}

/** How likely a file is to hold drift that matters, relative to others. */
export function likelihood({ file, edits, changedCode, flags, isNamed }: Signals): number {
  const { path, size, code, state } = file;
  const isStale = state !== "unread" || changedCode > 0;
  const factors = [
    Math.sqrt(size + 1000),
    Math.sqrt(1 + edits.length),
    (1 + code.length) ** 0.25,
    isStale ? 2 : 1,
    flags > 0 ? 3 : 1,
    isNamed || FRONT_PAGE.test(path) ? 3 : isInstructions(path) ? 1.5 : 1,
    TRANSLATION.test(path) || isMigrationGuide(path) || isTemplate(path) ? 0.3 : 1,
  ];
  return factors.reduce((product, factor) => product * factor);
}
