import { splitFrontMatter } from "../../domain/front-matter.js";
import { textsAt } from "../../repo/history/contents.js";
import type { HistoryContext } from "../../repo/history/context.js";
import type { Edits } from "../../repo/history/edits.js";
import type { Change } from "../../repo/history/log.js";
import { versionName, versionsOf } from "../../repo/history/versions.js";
import { plainWords } from "../shared/wording.js";
import type { Drift } from "./pair-drift.js";

/** Whether one text is largely a copy of the other: half of the longer one's runs of three words are in both. */
export function areAlike(a: string, b: string): boolean {
  const [x, y] = [phrasesOf(a), phrasesOf(b)];
  const shared = [...x].filter((phrase) => y.has(phrase)).length;
  return shared > 0 && shared * 2 >= Math.max(x.size, y.size);
}

function phrasesOf(text: string): Set<string> {
  const words = plainWords(splitFrontMatter(text).body).split(" ");
  return new Set(words.slice(2).map((_, at) => words.slice(at, at + 3).join(" ")));
}

/** The pairs that the project has kept in step: they were alike before they parted, or were mostly edited together. */
export async function keptInStep(
  context: HistoryContext,
  drifts: readonly Drift[],
  edits: Edits,
): Promise<Drift[]> {
  const versions = await versionsOf(
    context,
    drifts.flatMap(({ ahead, behind }) => [ahead, behind]),
  );
  const beforeParting = drifts.map(({ ahead, behind, unmatched }) => {
    const parted = unmatched.at(-1)?.rank ?? 0;
    const mainline = (path: string): Change[] =>
      versions.get(path)?.filter(({ commit }) => commit.isMainline) ?? [];
    const earlier = mainline(ahead).find(({ commit }) => commit.rank > parted);
    return [earlier, mainline(behind)[0]].flatMap((it) => (it ? versionName(it) : []));
  });
  const texts = await textsAt(context, beforeParting.flat());
  return drifts.filter(({ ahead, behind }, index) => {
    const [a = "", b = ""] = beforeParting[index]?.map((name) => texts.get(name)) ?? [];
    const together = edits.of(behind).filter((commit) => edits.of(ahead).includes(commit)).length;
    return areAlike(a, b) || (together >= 2 && together * 2 > edits.of(behind).length);
  });
}
