import type { Observation } from "../../domain/finding.js";
import { clip, foldSpace } from "../../domain/text.js";
import type { Repo } from "../../repo/repo.js";
import { knipFindings } from "./knip.js";
import { type Located, locatedLine } from "./located.js";
import { sarifFindings } from "./sarif.js";
import { valeFindings } from "./vale.js";

/** Formats that are whole reports: what they list is a finding, whatever the exit code. */
const REPORT_FORMATS: ((output: string) => Located[] | undefined)[] = [
  sarifFindings,
  valeFindings,
  knipFindings,
];

export function reportedFindings(output: string, repo: Repo): Located[] | undefined {
  for (const read of REPORT_FORMATS) {
    const found = read(output);
    if (found) return found.map((each) => placed(each, repo));
  }
  return undefined;
}

/** A path outside the repository is no place of ours, so it becomes part of the message. */
function placed({ path, line, ...rest }: Located, repo: Repo): Located {
  const inside = path === undefined ? undefined : repo.inside(path);
  if (inside) return { ...rest, path: inside, line };
  return { ...rest, message: path ? `${path}: ${rest.message}` : rest.message };
}

/** The lines of output that name a place in the repository. */
export function locatedLines(output: string, repo: Repo): Located[] {
  return output.split("\n").flatMap((line) => locate(line.trim(), repo) ?? []);
}

function locate(line: string, repo: Repo): Located | undefined {
  const found = locatedLine(line);
  const path = found?.path && repo.inside(found.path);
  if (!path) return undefined;
  // `12:30:45 started` and `https://host:443: refused` have the same shape.
  return /^[^\s:]+\.[A-Za-z]\w{0,9}$/.test(path) || repo.kindOf(path)
    ? { ...found, path }
    : undefined;
}

/** Every line as a finding, placed where it names a file. */
export function* everyLine(output: string, repo: Repo, ruleName: string): Generator<Located> {
  for (const line of output
    .split("\n")
    .map((text) => text.trim())
    .filter(Boolean)) {
    const candidates = [line, line.split(":")[0], line.split(/\s/).at(-1)];
    const path = candidates
      .map((text) => text && repo.inside(text))
      .find((text) => text && repo.kindOf(text));
    const message = path === repo.inside(line) ? `Listed by the command of "${ruleName}".` : line;
    yield locate(line, repo) ?? (path ? { path, message } : { message: line });
  }
}

/** Gives each finding its subject: the message less counts and times, and which occurrence it is. */
export function observe(found: readonly Located[], remedy: string): Observation[] {
  const seen = new Map<string, number>();
  return found.map(({ path, line, message: whole, severity }) => {
    const message = clip(foldSpace(whole), 500);
    const gist = withoutCounts(message);
    const occurrence = (seen.get(`${path}\0${gist}`) ?? 0) + 1;
    seen.set(`${path}\0${gist}`, occurrence);
    return { subject: `${gist} #${occurrence}`, path, line, message, severity, remedy };
  });
}

// Numbers that are part of a name or a version, as in TS2304 or v1.2.3, are kept.
function withoutCounts(message: string): string {
  return message
    .replace(/(?:\d{4}-\d\d-\d\d[T ])?\d\d?:\d\d:\d\d(?:\.\d+)?(?:Z|[+-]\d\d:?\d\d)?/g, "#")
    .replace(/(?<![\w.#-])\d+(?:,\d{3})*(?:\.\d+)?(?:ms|[smhd%]|[kmg]i?b)?(?![\w-]|\.\w)/gi, "#")
    .replace(/(# [a-z]+?)s\b/gi, "$1");
}
