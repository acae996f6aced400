import { createContext, Script } from "node:vm";
import { InputError, messageOf } from "../../domain/errors.js";
import { isObject } from "../../domain/json.js";
import { type Outcome, unknown } from "../../domain/outcome.js";
import type { Rule } from "../../domain/rule.js";
import { needsLineBreak } from "./line-breaks.js";
import type { FileText } from "./text-files.js";

const BATCH_CHARACTERS = 1_000_000;
const BATCH_MS = 5000;
const RUN = new Script("search()");

/** Compiles a field's regular expressions, one to a line. A leading `(?i)` makes one ignore letter case. */
export function expressionsOf(
  rule: Rule,
  field: string,
  source: string | undefined,
  flags = "",
): RegExp[] {
  const subject = `Rule "${rule.name}"`;
  if (source === undefined) {
    throw new InputError(
      `${subject} has no ${field} that can be read.`,
      `Add a regular expression in backticks, as in - **${field}**: \`TODO\\((\\w+)\\)\``,
    );
  }
  return source.split("\n").map((line) => compile(line, subject, field, flags));
}

const BETWEEN_SLASHES = /^\/((?:\\.|\[(?:\\.|[^\]\\])*\]|[^/\\[])+)\/([gimsu]{0,4})$/;

/** Reads `/a\.b/i` as JavaScript would. `/tmp/` is as likely to be a path, so it is not sure. */
function literalIn(source: string): { body: string; flags: string; isSure: boolean } | undefined {
  const [, body, flags = ""] = BETWEEN_SLASHES.exec(source) ?? [];
  if (body === undefined) return undefined;
  const isSure = /[\\^$|()[*+?]/.test(body) || /^(?:gi?|ig?)$/.test(flags);
  return isSure || flags === "" ? { body, flags, isSure } : undefined;
}

/** How each expression between slashes was read, and how to write the other meaning. */
export function slashReadings(field: string, source = ""): { message: string; isSure: boolean }[] {
  return source.split("\n").flatMap((line) => {
    const literal = literalIn(line);
    if (!literal) return [];
    const { body, isSure } = literal;
    const message = isSure
      ? `${field} ${line} is read without its slashes. To match them too, write \`\\${line}\`.`
      : `${field} ${line} matches only text with both slashes. Write \`\\${line}\` if that is meant, and \`${body}\` if not.`;
    return { message, isSure };
  });
}

/** What to say of a Pattern that may not be read as it was meant. `isSure` if it most likely is. */
export function patternReadings(source = ""): { message: string; isSure: boolean }[] {
  const withBreaks = source.split("\n").filter((line) => needsLineBreak(line));
  return [
    ...slashReadings("Pattern", source),
    ...withBreaks.map((line) => ({
      message: `Pattern ${line} is tried on one line at a time, so its \\n never matches.`,
      isSure: false,
    })),
  ];
}

/** Escapes of other dialects, which JavaScript takes for plain letters. */
const FOREIGN_ESCAPES = new Map([
  ["\\A", "Use ^ for the start of a line."],
  ["\\Z", "Use $ for the end of a line."],
  ["\\z", "Use $ for the end of a line."],
  ["\\h", "Use [ \\t]."],
  ["\\K", "Use a lookbehind, as in (?<=before)."],
  ["\\Q", "Put a backslash before each special character."],
]);

function compile(written: string, subject: string, field: string, flags: string): RegExp {
  const literal = literalIn(written);
  const source = literal?.isSure ? literal.body : written;
  const remedy = "Write it as a JavaScript regular expression.";
  // JavaScript would take it for a set of letters, and match the wrong lines.
  if (/\[:[a-z]+:\]/.test(source))
    throw new InputError(
      `${subject} has a POSIX class in its ${field}.`,
      `${remedy} Use \\s, \\d or \\w.`,
    );
  const foreign = source.match(/\\./g)?.find((escape) => FOREIGN_ESCAPES.has(escape));
  if (foreign)
    throw new InputError(
      `${subject} has ${foreign} in its ${field}, which JavaScript reads as the letter ${foreign[1]}.`,
      `${FOREIGN_ESCAPES.get(foreign)} For a backslash and that letter, write \\${foreign}.`,
    );
  const plain = source.replace(/^\(\?i\)/, "");
  const all = new Set(
    flags +
      (literal?.flags.replaceAll("g", "") ?? "") +
      (plain === source ? "" : "i") +
      (/\\p\{/i.test(plain) ? "u" : ""),
  );
  try {
    return new RegExp(plain, [...all].join(""));
  } catch (error) {
    throw new InputError(`${subject} has a bad ${field}. ${messageOf(error)}`, remedy);
  }
}

/**
 * Calls `search` on each file, and gives the outcome `timeout` if it runs away. Only the timeout of a
 * script can stop a regular expression, and each one starts a thread, so files go in batches.
 */
export async function searchWithinTime(
  files: AsyncIterable<FileText>,
  { timeoutMs = Infinity }: Rule,
  search: (file: FileText) => void,
): Promise<Outcome | undefined> {
  let batch: FileText[] = [];
  let [size, current] = [0, ""];
  const sandbox = createContext({
    search: () => {
      for (const file of batch) {
        current = file.path;
        search(file);
      }
    },
  });
  const flush = (): void => {
    const timeout = Math.min(
      timeoutMs,
      BATCH_MS * Math.max(1, Math.floor(size / BATCH_CHARACTERS)),
    );
    RUN.runInContext(sandbox, { timeout });
    [batch, size] = [[], 0];
  };
  try {
    for await (const file of files) {
      batch.push(file);
      if ((size += file.text.length) >= BATCH_CHARACTERS) flush();
    }
    flush();
    return undefined;
  } catch (error) {
    // It is made in the script's own context, so it is no instance of our Error.
    if (!isObject(error) || error.code !== "ERR_SCRIPT_EXECUTION_TIMEOUT") throw error;
    return unknown(
      "timeout",
      `The rule's expression took too long on ${current}.`,
      "Remove repeats inside repeats, such as (a+)+, or add the file to Exclude.",
    );
  }
}
