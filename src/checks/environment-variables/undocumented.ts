import { groupBy, unique } from "../../domain/collections.js";
import type { Gap } from "../../domain/outcome.js";
import { folderOf } from "../../domain/paths.js";
import { WordSet } from "../../domain/word-set.js";
import { lastLeft } from "../../repo/history/literals.js";
import { isMigration } from "../../repo/path-kinds.js";
import type { CheckContext } from "../check.js";
import { orphanedAmong } from "../orphaned-code/files.js";
import { historyGap } from "../shared/coverage.js";
import { eachFileText } from "../shared/text-files.js";
import { isEnvExample } from "./examples.js";
import { familyOf, isCredential, type Read, setsIn } from "./reads.js";
import { servicesIn } from "./services.js";
import { pagesNaming } from "./unread.js";

const TOOLING =
  /(?:^|\/)(?:\.[\w-]+|scripts?|tools|docs?|evals?|bench\w*|migrations|(?:tests?|e2e)[-_]\w+)\/|(?:^|\/)(?:[\w.-]+\.(?:config|setup)\.[\w.]+|mocks?\.\w+|setup\.py|build\.rs)$/;
const LAUNCHER =
  /(?:^|\/)(?:package\.json|Makefile|Dockerfile[\w.-]*|[\w.-]*compose[\w.-]*\.ya?ml|workflows\/[^/]+\.ya?ml|[^/]+\.(?:sh|toml|tf)|\.env(?:\.(?:development|production))?)$/;

/** How much of the other variables an example must list before it is held to each standard. */
const SHARE = { keptUp: 0.5, nearlyAll: 0.75 };
/** A few optional variables that an example lacks are oversights. More show that it leaves such ones out. */
const FEW = 5;

export interface Survey {
  /** Of every variable, listed or not. */
  reads: Read[];
  listed: ReadonlySet<string>;
  /** The source files that may set a variable. */
  texts: string[];
  exampleFor: (path: string) => string | undefined;
  isShortList: (example: string | undefined) => boolean;
  isNew: () => Promise<boolean>;
}

/** A read of a variable that no example lists, with the proof that it belongs there or the reason to doubt it. */
export type Undocumented = Read & ({ evidence: string } | { why: string });

export async function undocumentedOf(
  context: CheckContext,
  { reads, listed, texts, exampleFor, isShortList, isNew }: Survey,
  gaps: Gap[],
): Promise<Undocumented[]> {
  const unlisted = groupBy(
    reads.filter(({ name }) => !listed.has(name)),
    ({ name }) => name,
  );
  if (unlisted.size === 0) return [];
  const isProduct = ({ path }: Read): boolean =>
    context.rule.paths.length > 0 || !(TOOLING.test(path) || isMigration(path));
  const setHere = await setByProject(context, new WordSet(unlisted.keys()), texts, gaps);
  const settings = reads.filter((it) => isProduct(it) && !it.isFallback && !setHere.has(it.name));
  const byExample = groupBy(settings, ({ path }) => exampleFor(path));
  const byFile = groupBy(settings, ({ path }) => path);
  const byFolder = groupBy(settings, ({ path }) => folderOf(path));
  const services = servicesIn(await context.repo.files());
  const byService = groupBy(settings, ({ path }) => services.of(path));
  const isCovered = ({ path, name }: Read): boolean => {
    const service = services.of(path);
    if (service === "" || exampleFor(path)?.startsWith(`${service}/`)) return true;
    const others = unique(byService.get(service)?.map((it) => it.name) ?? []).filter(
      (it) => it !== name,
    );
    const kept = others.filter((it) => listed.has(it)).length;
    // Where services have examples of their own, a shared one must clearly be this one's.
    return services.hasNeighbourWithExample(service)
      ? kept > FEW && kept >= others.length * SHARE.nearlyAll
      : kept >= Math.max(1, others.length * SHARE.keptUp);
  };
  const { removed, gap } = await onceListed(context, [...unlisted.keys()]);
  const lacking = settings.filter(({ name }) => !listed.has(name));
  const isInShortList = ({ path }: Read): boolean => isShortList(exampleFor(path));
  const toLookUp = lacking.filter((it) => isInShortList(it) || isCredential(it.name));
  const guides = await pagesNaming(context, unique(toLookUp.map(({ name }) => name)));
  const isPlain = lacking.some(isInShortList) && (await isNew());

  const verdicts = [...unlisted].map(([name, all]): Undocumented => {
    const places = all.filter(isProduct);
    const covered = places.find(isCovered);
    const [first] = (covered ? [covered] : [...places, ...all]) as [Read];
    const doubt = [
      setHere.has(name) && "The project sets it itself.",
      places.length === 0 && "Only the project's own tooling reads it.",
      !covered && "It is read by a service that the example may not be for.",
      places.some(({ isFallback }) => isFallback) && "It is another name for a variable.",
      removed.has(name) && "It was taken out of the example, perhaps on purpose.",
    ].find(Boolean);
    if (doubt) return { ...first, why: doubt };

    const example = exampleFor(first.path);
    const names = unique(byExample.get(example)?.map((it) => it.name) ?? []);
    const kept = names.filter((it) => listed.has(it)).length;
    const upkeep = `${example} lists ${kept} of the ${names.length} variables that the code reads`;
    const share = kept / Math.max(1, names.length - 1);
    const isShort = isShortList(example);
    // However far a short example has drifted, it is the only list, unless the documents
    // have another, or the program has many options that it leaves out.
    const options = (byExample.get(example) ?? []).filter(
      (it) => it.isOptional && !listed.has(it.name),
    );
    const isOnlyList =
      isShort &&
      unique(options.map((it) => it.name)).length <= FEW &&
      !names.some((it) => guides.has(it));
    if (share < SHARE.keptUp && !isOnlyList)
      return { ...first, why: `${upkeep}, so it may not be meant to be complete.` };
    if (places.some(({ isOptional }) => isOptional))
      return { ...first, why: "The code does without it, so it may be left out on purpose." };
    const kin = places
      .flatMap(({ path }) => byFile.get(path) ?? [])
      .filter((it) => listed.has(it.name) && familyOf(it.name) === familyOf(name));
    const near = unique(byFolder.get(folderOf(first.path))?.map((it) => it.name) ?? []);
    if (near.length > 2 && near.length < names.length && !near.some((it) => listed.has(it)))
      return { ...first, why: "The example leaves out all that this folder reads." };
    const belongs = isShort || kin.length > 0 || share >= SHARE.nearlyAll;
    if (belongs && places.some(({ isRequired }) => isRequired))
      return { ...first, evidence: `The code takes it to be set, and ${upkeep}.` };
    if (isShort && (isPlain || isCredential(name)) && !places.some(({ isArgument }) => isArgument))
      return { ...first, evidence: `No default is given where it is read, and ${upkeep}.` };
    return isCredential(name) && guides.has(name) && kin[0] && share >= SHARE.nearlyAll
      ? { ...first, evidence: `A document names it, and ${upkeep}, with ${kin[0].name}.` }
      : { ...first, why: "Nothing shows that the code fails without it." };
  });
  const proved = verdicts.filter((it) => "evidence" in it);
  if (gap && proved.length > 0) gaps.push({ ...gap, kind: "undocumented-variable" });
  const readersOf = ({ name }: Read): string[] =>
    (unlisted.get(name) ?? []).filter(isProduct).map(({ path }) => path);
  const orphaned = await orphanedAmong(context, proved.flatMap(readersOf), gaps);
  return verdicts.map((it) =>
    "evidence" in it && readersOf(it).every((path) => orphaned.has(path))
      ? { ...it, why: "Its file has lost its last import, and nothing else runs it." }
      : it,
  );
}

async function setByProject(
  context: CheckContext,
  names: WordSet,
  sources: readonly string[],
  gaps: Gap[],
): Promise<Set<string>> {
  const texts = [...sources];
  const launchers = (await context.repo.files()).filter((path) => LAUNCHER.test(path));
  for await (const { text } of eachFileText(context, launchers, gaps)) texts.push(text);
  return new Set(
    texts.filter((text) => names.findIn(Buffer.from(text)).length > 0).flatMap(setsIn),
  );
}

async function onceListed(
  context: CheckContext,
  names: string[],
): Promise<{ removed: Set<string>; gap?: Gap }> {
  const what = "Whether a variable was taken out of the example";
  const history = await context.repo.history();
  if (history === "none") return { removed: new Set() };
  if (history === "shallow") return { removed: new Set(), gap: historyGap(history, what) };
  const search = { name: "env-examples", covers: isEnvExample };
  const { losses, isComplete } = await lastLeft(context, names, search);
  const message = `${what} could not be checked: this clone lacks old versions of it.`;
  return {
    removed: new Set(losses.map(({ key }) => key)),
    gap: isComplete ? undefined : { message },
  };
}
