import { isInstructions } from "../../repo/document-kinds.js";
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

const MANUAL = /(?:^|\/)(?:docs?|guide|book|manual|content|website)\//;
const LATELY_COMMITS = 200;

/** Whether a newcomer or a coding agent reads it first. Skills and commands, which lie deeper, can be hundreds. */
export function isEntryPoint(path: string): boolean {
  return FRONT_PAGE.test(path) || (isInstructions(path) && path.split("/").length <= 2);
}

/** How likely a file is to hold drift that matters, relative to others. Tuned on eval/corrections.json. */
export function likelihood({ file, edits, changedCode, flags, isNamed }: Signals): number {
  const { path, size, samples, code, state } = file;
  const isStale = state !== "unread" || changedCode > 0;
  const factors = [
    Math.sqrt(size + 1000),
    // A page that people keep editing is about something that keeps changing.
    Math.sqrt(1 + edits.filter((ago) => ago < LATELY_COMMITS).length),
    ((1 + edits.length) * (1 + code.length) * (1 + samples)) ** 0.25,
    isStale ? 2 : 1,
    flags > 0 ? 3 : 1,
    isNamed || FRONT_PAGE.test(path) ? 4 : isEntryPoint(path) ? 3.5 : MANUAL.test(path) ? 2 : 1,
    TRANSLATION.test(path) ? 0.3 : 1,
  ];
  return factors.reduce((product, factor) => product * factor);
}
