import { parseDay } from "../../domain/dates.js";
import { markdownLines } from "../../harness/visible-lines.js";
import { calendarDay, DAY } from "../../harness/written-day.js";

const VERSION = String.raw`v?(\d+\.\d+(?:\.\d+)*(?:[-+.]?(?!v\d)[a-z][a-z\d.]*(?:-\d{1,3}(?![\d-])[\d.]*)?)?)`;
const HEADING = new RegExp(
  String.raw`^\W{0,4}(?:(?:version|release)\s+)?${VERSION}(?![\w.])(.*)`,
  "i",
);
/** A line with only a version and a date is a heading too: `v10.9.0 - August 21, 2026`. */
const PLAIN_HEADING = new RegExp(
  String.raw`^(?:\*\*|\[)?(?:(?:version|release) )?${VERSION}\W{1,8}${DAY.source}\W{0,4}$`,
  "i",
);
/** Beside a date, a few words may come first: `12 May 2026: mitmproxy 12.2.3`. */
const NAMED_HEADING = new RegExp(String.raw`^\W{0,6}(?:[a-z][\w-]* ){0,3}${VERSION}(\W*)$`, "i");
const NOT_RELEASED =
  /unreleased|\btb[ad]\b|upcoming|planned|in (?:progress|development)|not (?:yet )?(?:released|published)|\bnext\b|yanked/i;
const RANGE = /^ ?(?:[-–]|to) ?v?\d{1,3}\.\d+\.\d{1,3}\b/;

export interface Release {
  path: string;
  line: number;
  version: string;
  date: Date | undefined;
}

export function isPrerelease({ version }: Release): boolean {
  return /[a-z]/i.test(version);
}

export function releasesIn(path: string, text: string): Release[] {
  const lines = markdownLines(text);
  const releases = lines.flatMap(({ visible, number }, index) => {
    const title =
      /^#{1,4} (.*)/.exec(visible)?.[1] ??
      (/^([-=~^])\1{2,}\s*$/.test(lines[index + 1]?.source ?? "") || PLAIN_HEADING.test(visible)
        ? visible
        : "");
    const day = DAY.exec(title)?.[0];
    const [, version, rest = ""] =
      (day ? NAMED_HEADING.exec(title.replace(day, "")) : null) ?? HEADING.exec(title) ?? [];
    if (
      !version ||
      NOT_RELEASED.test(title) ||
      lines.slice(index + 1, index + 4).some((it) => /^\W*unreleased\W*$/i.test(it.visible)) ||
      RANGE.test(rest) ||
      /\.x$|dev\d*$|snapshot$/i.test(version)
    )
      return [];
    return {
      path,
      line: number,
      version,
      date: parseDay(calendarDay(day ?? "") ?? ""),
    };
  });
  // "0.23" directly above "0.23.1" is the heading of a series.
  return releases.filter(({ version, line }, at) => {
    const next = releases[at + 1];
    return (
      !next?.version.startsWith(`${version}.`) ||
      lines.some((it) => it.number > line && it.number < next.line && /\w/.test(it.source))
    );
  });
}

/** `1.2` and `1.2.0` are one version, as are `1.2.0-rc.1` and `1.2.0rc1`. */
export function comparable(version: string): string {
  const [, numbers = "", rest = ""] = /^([\d.]*\d)(.*)/.exec(version) ?? [];
  return `${numbers.replace(/(?:\.0)+$/, "")} ${rest.toLowerCase().replace(/[-.+]/g, "")}`;
}
