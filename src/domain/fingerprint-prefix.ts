import { InputError } from "./errors.js";
import { listSome } from "./text.js";

const SHORT_LENGTH = 7;

/**
 * The finding whose fingerprint starts with `prefix`, or undefined when there is none.
 * Throws InputError when the prefix fits several.
 */
export function findByPrefix<T extends { fingerprint: string; path?: string }>(
  prefix: string,
  findings: readonly T[],
): T | undefined {
  const wanted = prefix.trim().toLowerCase();
  if (wanted === "") return undefined;
  const matches = findings.filter(({ fingerprint }) => fingerprint.startsWith(wanted));
  const distinct = [...new Map(matches.map((match) => [match.fingerprint, match])).values()];
  if (distinct.length <= 1) return distinct[0];
  const named = distinct.map(({ fingerprint, path }) =>
    path === undefined ? fingerprint : `${fingerprint} (${path})`,
  );
  throw new InputError(
    `${distinct.length} fingerprints start with ${prefix}: ${listSome(named)}.`,
    "Give more characters of the one you mean.",
  );
}

/** As `findByPrefix`, but it is an InputError too when no finding has the prefix. */
export function resolvePrefix<T extends { fingerprint: string; path?: string }>(
  prefix: string,
  findings: readonly T[],
): T {
  const finding = findByPrefix(prefix, findings);
  if (finding) return finding;
  throw new InputError(
    `No finding has the fingerprint ${prefix}.`,
    "Run its rule here, and copy the fingerprint from the end of the finding's line.",
  );
}

/** Cuts these fingerprints to seven characters, or to as many more as keep them all distinct. */
export function fingerprintShortener(all: readonly string[]): (fingerprint: string) => string {
  const distinct = [...new Set(all)];
  let length = SHORT_LENGTH;
  while (new Set(distinct.map((each) => each.slice(0, length))).size < distinct.length) length++;
  return (fingerprint) => fingerprint.slice(0, length);
}
