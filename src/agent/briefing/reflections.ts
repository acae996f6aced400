import { placeOf } from "../../domain/finding.js";
import { loadReflections, type Reflection } from "../../harness/reflections.js";
import type { Assignment } from "../assignment.js";
import type { Section } from "./section.js";

const RECENT = 10;
const ABOUT_DRIFT =
  /\b(?:drift\w*|stale\w*|entropy|outdated|obsolete|diverg\w*|rott\w+|out.of.(?:date|sync)|no longer)\b/i;

/** The most recent reflections, or all of them for a rule that is about reflections. */
export async function reflectionSection({ view, rule }: Assignment): Promise<Section> {
  const files = [...(await view.files())];
  const { entries, paths } = await loadReflections({
    files: () => Promise.resolve(files),
    text: (path) => view.textIfReadable(path),
  });
  const wantsAll = /reflection/i.test(`${rule.name} ${rule.whatItChecks}`);
  const newestFirst = entries.toReversed();
  const chosen = wantsAll ? newestFirst : newestFirst.slice(0, RECENT);
  const which = chosen.length === entries.length ? "All" : `The ${RECENT} most recent`;
  return {
    title: "Reflections",
    lead: `${which} of the team's ${entries.length}, newest first. Those that speak of drift or staleness are marked [drift].`,
    // A log in a form that has no entries is still evidence for a rule about it.
    entries:
      chosen.length > 0 || !wantsAll ? chosen.map(entryText) : paths.map((path) => `See ${path}.`),
    limit: wantsAll ? 240_000 : 60_000,
  };
}

function entryText(entry: Reflection): string {
  const mark = ABOUT_DRIFT.test(entry.text) ? " [drift]" : "";
  return `=== ${entry.date}, ${placeOf(entry)}${mark}\n${entry.text.trim()}\n`;
}
