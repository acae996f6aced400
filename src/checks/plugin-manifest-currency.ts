import { findNodeAtLocation, type JSONPath, parseTree } from "jsonc-parser";
import { groupBy } from "../domain/collections.js";
import { InputError } from "../domain/errors.js";
import type { Observation } from "../domain/finding.js";
import { isWithin } from "../domain/globs.js";
import { isObject, parseJson } from "../domain/json.js";
import { type Gap, ran } from "../domain/outcome.js";
import { folderOf, joined } from "../domain/paths.js";
import { count, lineAt } from "../domain/text.js";
import { checkScope, NOT_MAINTAINED } from "../repo/file-kinds.js";
import type { Repo } from "../repo/repo.js";
import type { Check } from "./check.js";
import { noSubjects, readOrNote } from "./shared/coverage.js";

const MANIFEST = /(?:^|\/)\.claude-plugin\/(plugin|marketplace)\.json$/;
const NUMBERS = "two three four five six seven eight nine ten eleven twelve".split(" ");
const COUNTED = new RegExp(
  String.raw`(?<!(?:over|than|about|around|to|nearly|least|(?:run|spawn|launch|dispatch|use)(?:e?s)?) |[\w.~+-])(\d{1,4}|${NUMBERS.join("|")}) ((?:[a-z-]+ )?)(skill|agent|command)(?:s|(?<=\b1 \w+)(?=[,.]|$| and))\b`,
  "gi",
);
const SAME_SET = /^(?:|slash |custom |speciali[sz]ed |total )$/i;
const PLACES = ["commands", "agents", "skills", "hooks", "mcpServers"];

/** One object of a manifest that describes the plugin in `root`. */
interface Listing {
  path: string;
  text: string;
  keys: JSONPath;
  data: Record<string, unknown>;
  root: string;
}

export const check: Check = async ({ repo, rule }) => {
  const files = await repo.files();
  const inScope = checkScope(repo, rule, NOT_MAINTAINED);
  const manifests = files.filter((path) => MANIFEST.test(path) && inScope(path));
  if (manifests.length === 0) return noSubjects(rule, ".claude-plugin/plugin.json");
  const gaps: Gap[] = [];
  const listings = manifests.flatMap((path) => listingsIn(repo, path, gaps));
  const found = listings.flatMap((listing) => {
    const own = listings.find(({ root, keys }) => root === listing.root && keys.length === 0);
    if (listing.root !== "" && !repo.kindOf(listing.root)) {
      return finding(
        listing,
        "source",
        "source",
        `The plugin's source, ${listing.root}, does not exist.`,
      );
    }
    return [
      ...missingPlaces(listing, repo),
      ...otherVersion(listing, own),
      ...wrongCounts(listing, own, files),
    ];
  });
  // Claude Code reads the marketplace at the root. One inside a plugin that it lists came with that plugin.
  const listed = listings.filter(({ keys, root }) => keys.length > 0 && root !== "");
  const isUnread = ({ path = "" }: Observation): boolean =>
    path.endsWith("marketplace.json") &&
    listed.some((it) => it.path !== path && isWithin(path, it.root));
  const observations = found.filter((it) => !isUnread(it));
  const doubtful = [...groupBy(found.filter(isUnread), ({ path }) => path)].map(([path, all]) => ({
    path,
    line: all[0]?.line,
    count: all.length,
    message: all[0]?.message ?? "",
    why: "This marketplace is inside a plugin that another lists, so it may not be used.",
  }));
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

function listingsIn(repo: Repo, path: string, gaps: Gap[]): Listing[] {
  const text = readOrNote(repo, path, gaps);
  if (text === undefined) return [];
  let data: unknown;
  try {
    data = parseJson(text, path);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    gaps.push({ path, message: error.message });
  }
  if (!isObject(data)) return [];
  const root = folderOf(folderOf(path));
  if (path.endsWith("plugin.json")) return [{ path, text, keys: [], data, root }];
  const base = isObject(data.metadata) ? data.metadata.pluginRoot : undefined;
  return (Array.isArray(data.plugins) ? data.plugins : []).flatMap((entry: unknown, index) => {
    if (!isObject(entry) || typeof entry.source !== "string" || entry.source.includes(":"))
      return [];
    const folders = [
      joined(root, typeof base === "string" ? base : "", entry.source),
      joined(root, entry.source),
    ];
    const folder = folders.find((it) => repo.kindOf(it)) ?? joined(root, entry.source);
    return { path, text, keys: ["plugins", index], data: entry, root: folder };
  });
}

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

function missingPlaces(listing: Listing, repo: Repo): Observation[] {
  return PLACES.flatMap((key) =>
    [listing.data[key]]
      .flat()
      .filter((place): place is string => typeof place === "string" && /^\.\/[^*$]*$/.test(place))
      .filter((place) => !repo.kindOf(joined(listing.root, place)))
      .map((place) =>
        finding(listing, key, place, `"${key}" names ${place}, which does not exist.`),
      ),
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
    // They may be kept in another folder, behind a link, or in the manifest itself.
    const isUncounted =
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
