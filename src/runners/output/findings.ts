import { groupBy } from "../../domain/collections.js";
import { fingerprint, type Observation } from "../../domain/finding.js";
import type { Rule } from "../../domain/rule.js";
import { clip, foldSpace } from "../../domain/text.js";
import { knipFindings } from "./knip.js";
import { placesInText } from "./linter-text.js";
import { type Located, locatedLine } from "./located.js";
import type { Places } from "./places.js";
import { sarifFindings } from "./sarif.js";
import { valeFindings } from "./vale.js";

/** Formats that are whole reports: what they list is a finding, whatever the exit code. */
const REPORT_FORMATS: ((output: string, places: Places) => Located[] | undefined)[] = [
  sarifFindings,
  valeFindings,
  knipFindings,
];

export function reportedFindings(output: string, places: Places): Located[] | undefined {
  for (const read of REPORT_FORMATS) {
    const found = read(output, places);
    if (found) return found.map((each) => placed(each, places));
  }
  return undefined;
}

/** A path outside the repository is no place of ours, so it becomes part of the message. */
export function placed({ path, line, ...rest }: Located, places: Places): Located {
  const inside = path && places.of(path);
  if (inside) return { ...rest, path: inside, line };
  return { ...rest, message: path ? `${path}: ${rest.message}` : rest.message };
}

/** What the output says of places in the repository. */
export function locatedLines(output: string, places: Places): Located[] {
  return [...placesInText(output)].flatMap((found) => inRepository(found, places) ?? []);
}

const FILE_NAME = /^[^\s:]+\.(?!(?:com|org|net|io|dev|local)$)[A-Za-z]\w{0,9}$/;

function inRepository(found: Located | undefined, places: Places): Located | undefined {
  if (!found?.path) return undefined;
  // `12:30:45 started` and `example.com:443: refused` have the same shape as a place.
  const path = FILE_NAME.test(found.path) ? places.of(found.path) : places.existing(found.path);
  return path ? { ...found, path } : undefined;
}

/** Every line as a finding, placed where it names a file. */
export function* everyLine(output: string, places: Places, ruleName: string): Generator<Located> {
  for (const [text] of output.matchAll(/[^\n\0]+/g)) {
    const line = text.trim();
    if (line === "") continue;
    const listed = places.existing(line);
    const named = [line.split(":")[0], line.split(/\s/).at(-1)]
      .map((word) => word && places.existing(word))
      .find(Boolean);
    yield listed
      ? { path: listed, message: `Listed by the command of "${ruleName}".` }
      : (inRepository(locatedLine(line), places) ?? { path: named, message: line });
  }
}

/** Gives each finding its subject: its own or else the message less counts and times, and which occurrence it is. */
export function observe(found: readonly Located[], rule: Rule): Observation[] {
  const seen = new Map<string, number>();
  const sharing = groupBy(found, ({ path, toolFingerprint }) => `${path}\0${toolFingerprint}`);
  const fallback = `Fix it, then confirm with: harness-gc run ${rule.id}`;
  return found.map(({ path, line, severity, toolFingerprint, ...said }) => {
    const message = clip(foldSpace(said.message), 500);
    const gist = said.subject ?? withoutCounts(message);
    const occurrence = (seen.get(`${path}\0${gist}`) ?? 0) + 1;
    seen.set(`${path}\0${gist}`, occurrence);
    // Some tools give every result the same placeholder.
    const isDistinct = toolFingerprint && sharing.get(`${path}\0${toolFingerprint}`)?.length === 1;
    return {
      subject: said.subject && occurrence === 1 ? gist : `${gist} #${occurrence}`,
      path,
      line,
      message,
      severity,
      remedy: clip(said.remedy ?? rule.remedy ?? said.advice ?? fallback, 2000),
      ...(isDistinct && { toolFingerprint: fingerprint(rule.id, path, toolFingerprint) }),
    };
  });
}

// Numbers that are part of a name or a version, as in TS2304 or v1.2.3, are kept.
function withoutCounts(message: string): string {
  return message
    .replace(/(?:\d{4}-\d\d-\d\d[T ])?\d\d?:\d\d:\d\d(?:\.\d+)?(?:Z|[+-]\d\d:?\d\d)?/g, "#")
    .replace(/(?<![\w.#-])\d+(?:,\d{3})*(?:\.\d+)?(?:ms|[smhd%]|[kmg]i?b)?(?![\w-]|\.\w)/gi, "#")
    .replace(/(# [a-z]+?)s\b/gi, "$1");
}
