import { createHash } from "node:crypto";

/** An agent's finding, as it is kept to be verified again. */
export interface KeptFinding {
  path: string;
  line?: number;
  quote?: string;
  missing?: { path: string; text?: string };
  because?: { path?: string; quote?: string; missing?: { path: string; text?: string } };
  message: string;
  remedy?: string;
  /** Kept on this machine only. */
  edits?: { path: string; old: string; new: string }[];
}

/**
 * One review of a rule by a model, less what later ones have replaced. A stored format: add optional
 * keys only. Dropping a whole review is safe, since its files then count as unread.
 */
export interface Review {
  /** Orders the reviews of a rule. No two have the same. */
  at: string;
  commit?: string;
  /** A hash of what the rule asked. */
  asked: string;
  /** Hashes, in hexadecimal, of each file's path, its content and the code that it refers to. */
  read: string;
  findings: KeptFinding[];
}

/** The files in a rule's scope that a model has read and that have not changed since, and all of them. */
export interface Coverage {
  read: number;
  total: number;
}

const [PATH_DIGITS, CONTENT_DIGITS] = [8, 5];
const ENTRY = /[0-9a-f]{18}/g;

/** A file's content, and that of the code that it refers to, as short hashes. */
export interface Stamp {
  own: string;
  code: string;
}

function hashOf(text: string, digits: number): string {
  return createHash("sha256").update(text).digest("hex").slice(0, digits);
}

export function pathKey(path: string): string {
  return hashOf(path, PATH_DIGITS);
}

export function stampOf(own: string, code: string): Stamp {
  return { own: hashOf(own, CONTENT_DIGITS), code: hashOf(code, CONTENT_DIGITS) };
}

/** The stamps of what a review read, by `pathKey`. */
export function readsOf({ read }: Review): Map<string, Stamp> {
  const end = PATH_DIGITS + CONTENT_DIGITS;
  return new Map(
    (read.match(ENTRY) ?? []).map((entry) => [
      entry.slice(0, PATH_DIGITS),
      { own: entry.slice(PATH_DIGITS, end), code: entry.slice(end) },
    ]),
  );
}

export function packReads(reads: Iterable<[key: string, Stamp]>): string {
  return [...reads].map(([key, { own, code }]) => key + own + code).join("");
}

/**
 * The reviews of several records, oldest first. A review that read a file replaces all that earlier
 * ones say of it. Of two copies of one review, that of the later record is kept.
 */
export function mergeReviews(...records: (readonly Review[] | undefined)[]): Review[] {
  const byTime = new Map(records.flatMap((record) => record ?? []).map((each) => [each.at, each]));
  const newestFirst = [...byTime.values()].sort((a, b) => (a.at < b.at ? 1 : -1));
  const [readLater, foundLater] = [new Set<string>(), new Set<string>()];
  const identity = ({ path, line, quote, missing }: KeptFinding): string =>
    JSON.stringify([path, line, quote, missing?.path, missing?.text]);
  const merged: Review[] = [];
  for (const review of newestFirst) {
    const reads = [...readsOf(review)].filter(([key]) => !readLater.has(key));
    const findings = review.findings.filter(
      (finding) => !readLater.has(pathKey(finding.path)) && !foundLater.has(identity(finding)),
    );
    for (const [key] of reads) readLater.add(key);
    for (const finding of findings) foundLater.add(identity(finding));
    if (reads.length + findings.length > 0)
      merged.push({ ...review, read: packReads(reads), findings });
  }
  return merged.reverse();
}
