import { groupBy } from "../domain/collections.js";
import type { Finding } from "../domain/finding.js";
import type { Result } from "../domain/result.js";
import { clip } from "../domain/text.js";
import { titleText } from "./escape-markdown.js";
import type { Tracked } from "./ledger.js";
import { TITLE_PREFIX } from "./names.js";
import type { Sighting } from "./sighting.js";

const ROOM = 245;

/** `extra` tells it from findings with the same words. */
export function issueTitle({ name }: Result, { message, path }: Finding, extra?: string): string {
  const [firstLine = ""] = message.trim().split("\n");
  const summary = clip(firstLine.replace(/(?<!\.)\.$/, ""), 160);
  const details = [path && !summary.includes(path) && clip(path, 80), extra].filter(Boolean);
  const start = `${TITLE_PREFIX}${clip(name, 80)}: `;
  const end = details.length > 0 ? ` (${details.join(", ")})` : "";
  return titleText(start + clip(summary, ROOM - start.length - end.length) + end);
}

/** Gives each sighting a title that no other has, nor any other open issue: with its line, or else its fingerprint. */
export function makeTitlesDistinct(sightings: Sighting[], open: Tracked[]): void {
  const taken = groupBy(open, ({ issue }) => issue.title);
  const extras = [
    ({ line }: Finding) => (line ? `line ${line}` : undefined),
    ({ fingerprint }: Finding) => fingerprint.slice(0, 7),
  ];
  for (const extraOf of extras) {
    for (const [title, alike] of groupBy(sightings, (sighting) => sighting.title)) {
      for (const sighting of alike) {
        const { result, finding } = sighting;
        const isTaken = taken.get(title)?.some(({ marker }) => marker.id !== finding.fingerprint);
        if (alike.length > 1 || isTaken)
          sighting.title = issueTitle(result, finding, extraOf(finding));
      }
    }
  }
}
