import { groupBy, memoize } from "../../domain/collections.js";
import { pathMatcher } from "../../domain/globs.js";
import { type Gap, type Outcome, ran } from "../../domain/outcome.js";
import type { Rule } from "../../domain/rule.js";
import { count } from "../../domain/text.js";
import { checkScope, fileKinds, NOT_MAINTAINED } from "../../repo/file-kinds.js";
import { samplingNote } from "../../repo/history/checkpoints.js";
import { languageOf } from "../../repo/languages.js";
import type { Check, CheckContext } from "../check.js";
import { historyGap, noSubjects } from "../shared/coverage.js";
import { archivingFolders } from "../shared/snapshots.js";
import type { Claim, Setting } from "./claim.js";
import type { Evidence } from "./claim-kind.js";
import { KINDS } from "./claims/table.js";
import { ContentCache } from "./content-cache.js";
import { DocHistory } from "./doc-history.js";
import { isHistoricalDocument } from "../../repo/document-kinds.js";
import { type Document, formatOf, isProse } from "./documents.js";
import { gate } from "./gate/gate.js";
import { saveSearches } from "./judge/living-names.js";
import { doubtsOf, observationsOf } from "./observations.js";
import { claimsOf, readMentions, readsAsRecord } from "./read/claims.js";
import { Tree } from "./tree.js";
import { eachInTurns } from "./turns.js";
import { unreadKinds } from "./unread-kinds.js";

const JUDGEMENT: Gap = {
  message: "Whether the prose still describes the code and its conventions takes judgement.",
  needsJudgement: true,
};

export const check: Check = async (context) => {
  const { repo, signal, stateFolder } = context;
  // The files are listed first, since nothing can be read until they are.
  const listing = Tree.of(repo);
  listing.catch(() => undefined);
  const history = await repo.history();
  const gaps = history === "full" ? [] : [historyGap(history, "References other than links")];
  const past = new DocHistory(repo, history !== "none", signal, gaps, stateFolder);
  // Git reads the history while the documents are read here.
  const [outcome] = await Promise.all([
    listing.then((tree) => examine(context, tree, past)),
    past.removals(),
  ]);
  return outcome;
};

async function examine(
  { repo, rule, harness, stateFolder }: CheckContext,
  tree: Tree,
  past: DocHistory,
): Promise<Outcome> {
  const documents = documentsIn(tree, rule);
  const unread = unreadKinds(tree.files, checkScope(repo, rule, NOT_MAINTAINED));
  if (documents.length === 0) {
    const pages = unread.filter(({ path = "" }) => languageOf(path) === undefined);
    return pages.length > 0 ? ran([], { gaps: pages }) : noSubjects(rule, "documents");
  }
  past.gaps.push(...unread);
  const read = (path: string): string | undefined => tree.read(path, past.gaps);
  const cache = new ContentCache(stateFolder, (await repo.listing()).unchanged, read);
  const evidence = { tree, past, cache };
  const { claims, note } = await readAll(documents, evidence);
  const isKept = memoize(
    (path: string) =>
      rule.paths.length > 0 || !fileKinds(repo).isAny(path, NOT_MAINTAINED, read(path)),
  );
  const byKind = groupBy(claims, ({ kind }) => kind);
  const judged = await Promise.all(
    KINDS.map(async ([name, kind]) => {
      const own = byKind.get(name);
      const all = own ? await kind.judge(own, evidence) : [];
      // The text shows more generated and copied files than the path did.
      return { kind, candidates: all.filter(({ claim }) => isKept(claim.document.path)) };
    }),
  );
  const mayBeEmpty = archivingFolders(repo, harness?.rules ?? []).map((path) => `path ${path}`);
  const candidates = (await gate(judged, claims, evidence)).filter(
    ({ kind, subject }) => kind !== "stale-path" || !mayBeEmpty.includes(subject),
  );
  cache.save();
  saveSearches(tree);
  const sampling = samplingNote(
    (await past.log())?.mainline ?? [],
    "identifiers, scripts and targets",
  );
  const gaps = [...new Map(past.gaps.map((gap) => [gap.message, gap])).values()];
  return ran(observationsOf(candidates, repo, harness?.path), {
    gaps: rule.enforcement === "agent" ? [...gaps, JUDGEMENT] : gaps,
    notes: sampling ? [note, `${sampling} Paths were looked for in every commit.`] : [note],
    doubtful: doubtsOf(candidates),
  });
}

/** A symbolic link stands for its target, so that nothing is reported twice. */
function documentsIn({ files, modes, repo }: Tree, rule: Rule): Document[] {
  const inScope = checkScope(repo, rule, NOT_MAINTAINED);
  const isExcluded = pathMatcher(rule.exclude);
  const documents = new Map<string, Document>();
  for (const file of files) {
    const format = formatOf(file);
    if (format === undefined || !inScope(file)) continue;
    const mayBeLink = (modes.get(file) ?? "120000") === "120000";
    const path = mayBeLink ? repo.realPath(file) : file;
    if (path !== undefined && !isExcluded(path)) documents.set(path, { path, format });
  }
  return [...documents.values()];
}

async function readAll(
  documents: readonly Document[],
  { past: { signal }, cache }: Evidence,
): Promise<{ claims: (Claim & { kind: string })[]; note: string }> {
  const claims: (Claim & { kind: string })[][] = [];
  const read = { pages: 0, sources: 0, records: 0 };
  /** For how many more characters the settings may be kept, which saves reading a document twice. */
  let room = 3_000_000;
  await eachInTurns(documents, signal, (document) => {
    const isPage = isProse(document.format);
    let settings: Setting[] | undefined;
    const mentions =
      isPage && isHistoricalDocument(document.path)
        ? "record"
        : cache.get("claims", document.path, (text) => {
            if (isPage && readsAsRecord(text)) return "record";
            const found = readMentions(document, text);
            if (found.mentions.length > 0 && (room -= text.length) > 0) settings = found.settings;
            return found.mentions;
          });
    if (mentions === "record") read.records++;
    else if (mentions) {
      read[isPage ? "pages" : "sources"]++;
      if (mentions.length > 0) claims.push(claimsOf(document, mentions, cache, settings));
    }
  });
  const passed = ` Passed over ${count(read.records, "historical document")}, such as changelogs and plans.`;
  const note = `Read ${count(read.pages, "document")} and the doc comments of ${count(read.sources, "source file")}.`;
  return { claims: claims.flat(), note: note + (read.records > 0 ? passed : "") };
}
