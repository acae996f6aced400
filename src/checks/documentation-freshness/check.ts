import { pathMatcher, ruleScope } from "../../domain/globs.js";
import { type Gap, type Outcome, ran } from "../../domain/outcome.js";
import type { Rule } from "../../domain/rule.js";
import { count } from "../../domain/text.js";
import type { Check, CheckContext } from "../check.js";
import { historyGap, noSubjects } from "../shared/coverage.js";
import { archivingFolders } from "../shared/snapshots.js";
import { samplingNote } from "./checkpoints.js";
import { type Document, formatOf, isForeign, isProse, isHistoricalDocument } from "./documents.js";
import { judge } from "./judge/judge.js";
import { leadsOf, observationsOf } from "./observations.js";
import { yieldingToEventLoop } from "./yield-to-event-loop.js";
import { DocHistory } from "./doc-history.js";
import { readsAsRecord, referencesIn } from "./read/references.js";
import type { Reference } from "./reference.js";
import { Tree } from "./tree.js";

const JUDGEMENT: Gap = {
  message: "Whether the prose still describes the code and its conventions takes judgement.",
  needsJudgement: true,
};

export const check: Check = async (context) => {
  const { repo, signal } = context;
  // The files are listed first, since nothing can be read until they are.
  const listing = Tree.of(repo);
  listing.catch(() => undefined);
  const history = await repo.history();
  const gaps = history === "full" ? [] : [historyGap(history, "References other than links")];
  const past = new DocHistory(repo, history !== "none", signal, gaps);
  // Git reads the history while the documents are read here.
  const asked = [past.mainline(), past.removals(), past.changes(), past.recentCommits()];
  const [outcome] = await Promise.all([
    listing.then((tree) => examine(context, tree, past)),
    ...asked,
  ]);
  return outcome;
};

async function examine(
  { repo, rule, harness }: CheckContext,
  tree: Tree,
  past: DocHistory,
): Promise<Outcome> {
  const documents = documentsIn(tree, rule);
  if (documents.length === 0) return noSubjects(rule, "documents");
  const { references, note } = await readAll(documents, tree, past);
  const mayBeEmpty = archivingFolders(repo, harness?.rules ?? []);
  const isOfInterest = ({ kind, name }: Reference): boolean =>
    kind !== "path" || !mayBeEmpty.includes(name.replace(/\/$/, ""));
  const suspects = await judge(references.filter(isOfInterest), tree, past);
  const sampling = samplingNote(await past.mainline());
  const gaps = [...new Map(past.gaps.map((gap) => [gap.message, gap])).values()];
  return ran(observationsOf(suspects, repo, harness?.path), {
    gaps: rule.enforcement === "agent" ? [...gaps, JUDGEMENT] : gaps,
    notes: sampling ? [note, sampling] : [note],
    leads: leadsOf(suspects),
  });
}

/** A symbolic link stands for its target, so that nothing is reported twice. */
function documentsIn({ files, modes, repo }: Tree, rule: Rule): Document[] {
  const inScope = ruleScope(rule);
  const isExcluded = pathMatcher(rule.exclude);
  const documents = new Map<string, Document>();
  for (const file of files) {
    const format = formatOf(file);
    if (format === undefined || !inScope(file) || isForeign(file)) continue;
    const mayBeLink = (modes.get(file) ?? "120000") === "120000";
    const path = mayBeLink ? repo.realPath(file) : file;
    if (path !== undefined && !isExcluded(path)) documents.set(path, { path, format });
  }
  return [...documents.values()];
}

async function readAll(
  documents: readonly Document[],
  tree: Tree,
  { gaps, signal }: DocHistory,
): Promise<{ references: Reference[]; note: string }> {
  const references: Reference[][] = [];
  const read = { pages: 0, sources: 0, records: 0 };
  for await (const document of yieldingToEventLoop(documents, signal)) {
    const isPage = isProse(document.format);
    const isNamedRecord = isPage && isHistoricalDocument(document.path);
    const text = isNamedRecord ? "" : tree.read(document.path, gaps);
    if (text === undefined) continue;
    if (isNamedRecord || (isPage && readsAsRecord(text))) read.records++;
    else {
      read[isPage ? "pages" : "sources"]++;
      references.push(referencesIn(document, text));
    }
  }
  const passed = ` Passed over ${count(read.records, "historical document")}, such as changelogs and plans.`;
  const note = `Read ${count(read.pages, "document")} and the doc comments of ${count(read.sources, "source file")}.`;
  return { references: references.flat(), note: note + (read.records > 0 ? passed : "") };
}
