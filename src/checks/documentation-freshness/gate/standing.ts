import { groupBy, memoize, once } from "../../../domain/collections.js";
import { folderOf, foldersAbove, nameOf } from "../../../domain/paths.js";
import { isHistoricalDocument, isInstructions, isPage } from "../../../repo/document-kinds.js";
import { fileKinds } from "../../../repo/file-kinds.js";
import type { Change } from "../../../repo/history/log.js";
import { versionsOf } from "../../../repo/history/versions.js";
import { isMigration, retiredFolderOf } from "../../../repo/path-kinds.js";
import { copySign } from "../../shared/copied-code.js";
import type { Candidate } from "../candidate.js";
import type { Claim } from "../claim.js";
import type { Evidence } from "../claim-kind.js";
import { type Document, isProse } from "../documents.js";
import { isLeftOutOfBook, navigation, olderManuals, translationOf } from "../site/navigation.js";
import type { Tree } from "../tree.js";
import { generatedFolders } from "./generated.js";
import { mirrorsOf } from "./mirrors.js";
import { type OwnWords, ownWordsOf, saysRetired } from "./own-words.js";
import { Upkeep } from "./upkeep.js";

/** Whether a document speaks of the present. */
export interface Standing {
  /** Why it may not. */
  doubt?: string;
  /** The document or folder that the doubt is about. */
  group?: string;
}

const ENTRY =
  /^(readme|index|contributing|security|support|install(ation)?|develop(ment|ing)|hacking|architecture|releas(e|ing)|testing)([-_.][a-z]{2}([-_]\w+)?)?\.\w+$/i;
const MANUAL = /^(docs?|documentation)?$/;
const STANDING_ORDERS =
  /^(readme|contributing)\.\w+$|(^|\/)(AGENTS|CLAUDE|GEMINI|HARNESS|SKILL)\.md$/i;
/** A copy that was set aside, as `guide.bak/` or `README_OLD.md`. "Backup" by itself is as often a feature. */
const SET_ASIDE = /^.*?(?:\w[-_.](?:bak|old|orig)|\.backup)(?:\/|\.\w+$)/i;
const ONE_PLAN = /^(?:.*\/)?docs?\/(?:\w+[-_]){2,}plan\//i;
const ONE_TICKET = /^(?:.*\/)?(?:issue|pr|bug|ticket)[-_]?\d{2,}(?:[-_][^/]*)?(?:\/|\.\w+$)/i;

/** Judges each document from the repository: what it is, what it says of itself, what leads to it, and who keeps it up. */
export async function standingsOf(
  candidates: readonly Candidate[],
  claims: readonly Claim[],
  { tree, past, cache }: Evidence,
): Promise<Map<string, Standing>> {
  const isListed = navigation(tree);
  const isMirror = mirrorsOf(tree);
  const olderManualOf = olderManuals(tree);
  const generatedFolderOf = generatedFolders(tree);
  const whyCopy = await tree.repo.shared(copySign);
  const isEntry = (path: string): boolean => ENTRY.test(nameOf(path)) || isInstructions(path);
  const wordsOf = (path: string): OwnWords =>
    cache.get("own words", path, (text) => ownWordsOf(text, path)) ?? { workSigns: 0 };

  // The root and the manual's own folder hold pages of every sort.
  const holdsWork = memoize((folder: string): boolean => {
    const pages = MANUAL.test(folder) ? [] : tree.filesIn(folder).filter(isPage);
    const isWork = (page: string): boolean =>
      isHistoricalDocument(page) || wordsOf(page).workSigns >= 2;
    return pages.length >= 5 && pages.filter(isWork).length * 2 > pages.length;
  });

  const isRetired = once(() => saysRetired(tree.read("README.md", []) ?? ""));

  /** Undefined where it takes history to tell. */
  const atSight = ({ path, format }: Document): Standing | undefined => {
    const doubtful = (doubt: string, group = path): Standing => ({ doubt, group });
    if (isRetired())
      return doubtful("the README says that the repository is no longer kept", "README.md");
    // A site keeps the licence of the template that it was started from.
    if (whyCopy(path, "") && !tree.siteOf(path))
      return doubtful(
        "its folder has another's licence, so it may be a copy",
        `${folderOf(path)}/`,
      );
    const client = generatedFolderOf(path);
    if (client !== undefined)
      return doubtful("a tool writes it, and would undo a fix", `${client || "."}/`);
    if (/^llms([-_.]\w+)*\.\w+$/.test(nameOf(path)))
      return doubtful("it is a site's pages joined into one, so a tool may write it");
    if (!isProse(format) && isMigration(path))
      return doubtful("a migration's comments tell of the code of its day");
    if (!isProse(format))
      return fileKinds(tree.repo).of(path) === "test"
        ? doubtful("a test's comments often tell of the code that it was written against")
        : {};
    const evaluation = /^(.*\/)?evals?\/(?=.*\/)/.exec(path)?.[0];
    if (evaluation) return doubtful("it may be the input of an evaluation", evaluation);
    const [copy, ticket] = [SET_ASIDE.exec(path)?.[0], ONE_TICKET.exec(path)?.[0]];
    if (copy) return doubtful("its name says that it is an old copy", copy);
    if (ticket) return doubtful("it was written for one issue", ticket);
    if (STANDING_ORDERS.test(path)) return {};
    const plan = ONE_PLAN.exec(path)?.[0];
    if (plan) return doubtful("it is part of a plan", plan);
    const retired = retiredFolderOf(path);
    if (retired && !isInstructions(path))
      return doubtful("its folder's name says that it is not current", retired);
    const [manual, translation] = [olderManualOf(path), translationOf(path, tree)];
    if (manual) return doubtful("it is the manual of an older version", manual);
    if (translation)
      return doubtful("a translation service writes it, and would undo a fix", translation);
    if (isLeftOutOfBook(path, tree))
      return doubtful("the book's summary leaves it out, so it is not built");
    const { status, date, isCalledWork, isGenerated, isFromStarter } = wordsOf(path);
    if (isGenerated) return doubtful("a tool writes it, and would undo a fix");
    if (isMirror(folderOf(path)))
      return doubtful(
        "its folder repeats the site's pages, so a tool may write it",
        `${folderOf(path)}/`,
      );
    if (status) return doubtful(status, `${folderOf(path)}/`);
    if (isListed(path)) return {};
    if (date) return doubtful(date, `${folderOf(path)}/`);
    if (isEntry(path)) return isFromStarter ? undefined : {};
    if (isCalledWork) return doubtful("it reads as a report or a plan");
    if (holdsWork(folderOf(path)))
      return doubtful("most pages beside it are reports or plans", `${folderOf(path)}/`);
    const closed = foldersAbove(path).find(
      (folder) =>
        folder !== "" && tree.has(`${folder}/README.md`) && wordsOf(`${folder}/README.md`).status,
    );
    if (closed) return doubtful("its folder's README says that it is not current", `${closed}/`);
    return isInSeries(path, tree)
      ? doubtful("each piece of work has a page of that name", `${folderOf(folderOf(path))}/`)
      : undefined;
  };

  const byDocument = groupBy(candidates, ({ claim }) => claim.document);
  const standings = new Map(
    [...byDocument.keys()].map((document) => [document.path, atSight(document)]),
  );
  const broken = new Map(
    [...byDocument].map(([{ path }, own]) => [
      path,
      new Set(own.map(({ subject }) => subject)).size,
    ]),
  );
  const open = [...standings.keys()].filter((path) => !standings.get(path));
  const log = open.length > 0 ? await past.log() : undefined;
  const upkeep = log && new Upkeep(log, tree);
  const versions =
    log && (await past.ask("How documents are kept up", () => versionsOf(past, open)));
  const byName = once(() =>
    groupBy(
      claims.filter(({ name }) => /\.(md|rst|adoc)/.test(name)),
      ({ name }) => nameOf(name.replace(/[?#].*/, "")),
    ),
  );
  const leadsOn = memoize(
    (path: string) =>
      isEntry(path) || isListed(path) || upkeep?.isKeptUp(log?.changesTo(path) ?? []),
  );

  for (const path of open) {
    const changes = versions?.get(path) ?? [];
    const referrers =
      byName()
        .get(nameOf(path))
        ?.map(({ document }) => document.path) ?? [];
    // The files beside a skill are its parts, whether it links to them or not.
    const isPart = tree.skillOf(path) !== undefined;
    const isReached = isPart || referrers.some((other) => other !== path && leadsOn(other));
    const facts = { ...wordsOf(path), isReached, broken: broken.get(path) ?? 0 };
    standings.set(path, fromUpkeep(path, changes, facts, upkeep));
  }
  return standings as Map<string, Standing>;
}

/** `work/02-cart/tasks.md`, beside other numbered folders that have a `tasks.md`. */
function isInSeries(path: string, tree: Tree): boolean {
  const isMember = (one: string): boolean =>
    folderOf(folderOf(one)) === folderOf(folderOf(path)) &&
    /^([A-Za-z]+-)?\d/.test(nameOf(folderOf(one)));
  return isMember(path) && tree.endingIn(nameOf(path)).filter(isMember).length >= 3;
}

interface Facts extends OwnWords {
  /** An entry point, a site's page or a document that is kept up refers to it. */
  isReached: boolean;
  /** How many different things it names that are gone. */
  broken: number;
}

function fromUpkeep(
  path: string,
  changes: readonly Change[],
  facts: Facts,
  upkeep: Upkeep | undefined,
): Standing {
  const { isReached, workSigns, broken } = facts;
  const isKeptUp = upkeep?.isKeptUp(changes) ?? false;
  if (workSigns >= 3 && !(isKeptUp && isReached))
    return { doubt: "it reads as a report or a plan", group: path };
  if (isKeptUp || !upkeep) return {};
  if (facts.isFromStarter)
    return { doubt: "a starter kit wrote it, and nobody has kept it up", group: path };
  const folder = folderOf(path);
  // The root and the manual's own folder hold pages of every sort, and current pages seldom lead to a note.
  const signsNeeded = Number(MANUAL.test(folder)) + Number(isReached);
  const isAmongNotes = upkeep.isCrowd(folder) && workSigns >= signsNeeded;
  if (isAmongNotes)
    return { doubt: "it is one of a crowd of notes that were written once", group: `${folder}/` };
  const isLeft = !isReached && !upkeep.isYoung(changes) && (workSigns > 0 || broken >= 3);
  return isLeft ? { doubt: "nothing leads to it, and nobody has kept it up", group: path } : {};
}
