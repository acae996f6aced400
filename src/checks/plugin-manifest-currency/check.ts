import { findNodeAtLocation, parseTree } from "jsonc-parser";
import { groupBy } from "../../domain/collections.js";
import type { Observation } from "../../domain/finding.js";
import { isWithin } from "../../domain/globs.js";
import { type Gap, ran } from "../../domain/outcome.js";
import { folderOf, foldersAbove, joined } from "../../domain/paths.js";
import { count, lineAt } from "../../domain/text.js";
import { checkScope, NOT_MAINTAINED } from "../../repo/file-kinds.js";
import type { Repo } from "../../repo/repo.js";
import type { Check } from "../check.js";
import { noSubjects } from "../shared/coverage.js";
import { type Listing, listingsOf, manifestOf, whyUnused } from "./listings.js";

const MANIFEST = /(?:^|\/)\.claude-plugin\/(plugin|marketplace)\.json$/;
const NUMBERS = "two three four five six seven eight nine ten eleven twelve".split(" ");
const COUNTED = new RegExp(
  String.raw`(?<!(?:over|than|about|around|to|nearly|least|for|across|(?:skill|agent|command) with|(?:run|spawn|launch|dispatch|use|support)(?:e?s)?) |[\w.~+-])(\d{1,4}|${NUMBERS.join("|")}) ((?:[a-z-]+ )?)(skill|agent|command)(?:s|(?<=\b1 \w+)(?=[,.]|$| and))\b`,
  "gi",
);
const SAME_SET = /^(?:|slash |custom |speciali[sz]ed |total )$/i;
const SUBMODULE = "160000";
const ABSENT = "Part of the plugin comes from a build or a submodule, which is not here.";
const PLACES = ["commands", "agents", "skills", "hooks", "mcpServers"];

export const check: Check = async ({ repo, rule }) => {
  const files = await repo.files();
  const inScope = checkScope(repo, rule, [...NOT_MAINTAINED, "test"]);
  const manifests = files.filter((path) => MANIFEST.test(path) && inScope(path));
  if (manifests.length === 0) return noSubjects(rule, ".claude-plugin/plugin.json");
  const gaps: Gap[] = [];
  const listings = listingsOf(repo, manifests, gaps);
  const observations: Observation[] = [];
  const doubted: (Observation & { why: string })[] = [];
  for (const listing of listings) {
    const own = manifestOf(listing, listings);
    const missing = missingPlaces(listing, repo);
    const isAbsent = await mayBeAbsent(repo, [...missing.keys()]);
    const why = whyUnused(listing, listings) ?? (isAbsent ? ABSENT : undefined);
    const found = missing.has(listing.root)
      ? [...missing.values()]
      : [...missing.values(), ...otherVersion(listing, own), ...wrongCounts(listing, own, files)];
    if (why) doubted.push(...found.map((it) => ({ ...it, why })));
    else observations.push(...found);
  }
  const doubtful = [...groupBy(doubted, ({ path, why }) => `${path} ${why}`).values()].flatMap(
    (all) =>
      all
        .slice(0, 1)
        .map(({ path, line, message, why }) => ({ path, line, message, why, count: all.length })),
  );
  gaps.push({
    message: "Whether descriptions and keywords still fit the plugin.",
    needsJudgement: true,
  });
  return ran(observations, {
    gaps,
    doubtful,
    notes: [`Read ${count(manifests.length, "manifest")}.`],
  });
};

function finding(
  { path, text, keys, root }: Listing,
  key: string,
  about: string,
  message: string,
): Observation {
  const tree = parseTree(text);
  const node = tree && findNodeAtLocation(tree, [...keys, key]);
  const line = node && lineAt(text, node.offset);
  return { subject: `${root} ${about}`, path, line, message, remedy: `Correct "${key}".` };
}

/** By the path that does not exist. */
function missingPlaces(listing: Listing, repo: Repo): Map<string, Observation> {
  const { root, data } = listing;
  const isMissing = (path: string): boolean => path !== "" && !repo.kindOf(path);
  if (isMissing(root)) {
    const message = `The plugin's source, ${root}, does not exist.`;
    return new Map([[root, finding(listing, "source", "source", message)]]);
  }
  return new Map(
    PLACES.flatMap((key) =>
      [data[key]]
        .flat()
        .filter((place): place is string => typeof place === "string" && /^\.\/[^*$]*$/.test(place))
        .filter((place) => isMissing(joined(root, place)))
        .map((place): [string, Observation] => [
          joined(root, place),
          finding(listing, key, place, `"${key}" names ${place}, which does not exist.`),
        ]),
    ),
  );
}

/** Whether a build or a submodule supplies any of these paths. */
async function mayBeAbsent(repo: Repo, paths: string[]): Promise<boolean> {
  const tracked = await repo.tracked();
  const asFolders = paths.map((path) => `${path}/`);
  return (
    asFolders.flatMap(foldersAbove).some((it) => tracked.get(it) === SUBMODULE) ||
    (await repo.ignored([...paths, ...asFolders], "project")).size > 0
  );
}

function otherVersion(listing: Listing, own: Listing | undefined): Observation[] {
  const [listed, actual] = [listing.data.version, own?.data.version];
  if (typeof listed !== "string" || typeof actual !== "string" || listed === actual) return [];
  return [
    finding(
      listing,
      "version",
      "version",
      `The marketplace lists version ${listed}, and ${own?.path} has ${actual}.`,
    ),
  ];
}

function wrongCounts(
  listing: Listing,
  own: Listing | undefined,
  files: readonly string[],
): Observation[] {
  const { root, data } = listing;
  const listed = (kind: string): unknown[] =>
    [data, own?.data].flatMap((it) => it?.[`${kind}s`] ?? []);
  const present = (kind: string): string[] => {
    const places = [`${kind}s`, ...listed(kind)].map((it) => joined(root, String(it)));
    const isOne = kind === "skill" ? /(?:^|\/)SKILL\.md$/ : /(?<!\/README)\.md$/i;
    return files.filter((path) => isOne.test(path) && places.some((it) => isWithin(path, it)));
  };
  const claims = (
    typeof data.description === "string" ? [...data.description.matchAll(COUNTED)] : []
  ).map(([text, number = "", adjective = "", word = ""]) => ({
    text,
    claimed: /\d/.test(number) ? Number(number) : NUMBERS.indexOf(number.toLowerCase()) + 2,
    kind: word.toLowerCase(),
    isWhole: SAME_SET.test(adjective),
  }));
  // Beside a count of what the plugin holds, another is one too, not one of what a skill starts or offers.
  const isInventory = claims.some(({ kind }) => present(kind).length > 0);
  return claims.flatMap(({ text, claimed, kind, isWhole }) => {
    const folder = joined(root, `${kind}s`);
    const paths = present(kind);
    const actual = paths.length;
    // What lies deeper may be a template or a reference page.
    const direct = paths.filter(
      (path) => folderOf(kind === "skill" ? folderOf(path) : path) === folder,
    );
    const isListed = listed(kind).length > 0;
    // Several counts of one kind are each of a part, as "3 review agents" or a manifest's own list may be.
    const isPart = !isWhole || isListed || claims.filter((it) => it.kind === kind).length > 1;
    const fits = claimed === actual || claimed === direct.length || (claimed < actual && isPart);
    // They may be another program's, as "9 CLI commands" are, or be kept in another folder or in the manifest.
    const isUncounted =
      (!isWhole && kind !== "skill") ||
      listed(kind).some((it) => typeof it !== "string") ||
      (actual === 0 &&
        (!isInventory ||
          !isWhole ||
          files.some(
            (path) => isWithin(path, root) && `/${path}/`.includes(`/${kind}s/`, root.length),
          )));
    // A skill can be run as a command.
    if (fits || isUncounted || (kind === "command" && claimed === actual + present("skill").length))
      return [];
    const holder = isListed ? "the plugin" : `${folder}/`;
    return finding(
      listing,
      "description",
      `${kind}s`,
      `The description says "${text}", and ${holder} holds ${actual}.`,
    );
  });
}
