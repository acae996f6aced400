import { groupBy, unique } from "../../domain/collections.js";
import { listSome } from "../../domain/text.js";
import { joined } from "../../domain/paths.js";
import type { ContractRule, RuleOf } from "./contract-schema.js";
import type { Layout, PathTest } from "./layout.js";

export interface Comparison {
  before: Layout;
  after: Layout;
  paths: readonly string[];
}

export function added<T>(before: readonly T[], after: readonly T[]): T[] {
  return after.filter((item) => !before.includes(item));
}

/** What a later rule lets through that an earlier one of its kind did not, each as a clause. */
export function looserRule(
  earlier: ContractRule,
  later: ContractRule,
  comparison: Comparison,
): string[] {
  const { before, after } = comparison;
  const freesTypes =
    "allowTypeOnly" in earlier &&
    "allowTypeOnly" in later &&
    later.allowTypeOnly &&
    !earlier.allowTypeOnly;
  return [
    ...clause(
      "no longer covers",
      dropped(before.boundBy(earlier), after.boundBy(later), comparison),
    ),
    ...(freesTypes ? ["now allows type-only imports"] : []),
    ...looserSettings(earlier, later, comparison),
  ];
}

function looserSettings(
  earlier: ContractRule,
  later: ContractRule,
  comparison: Comparison,
): string[] {
  const { before, after } = comparison;
  const like = <Rule extends ContractRule>(rule: Rule): Rule => ({ ...rule, ...later });
  switch (earlier.kind) {
    case "complete-assignment":
    case "acyclic-files":
      return [];
    case "forbidden-dependency": {
      const [was, is] = [before.select(earlier.target), after.select(like(earlier).target)];
      const bound = before.boundBy(earlier);
      // A file that joins the target may import the rest of it.
      const joinedTarget = comparison.paths.filter((path) => bound(path) && is(path) && !was(path));
      return [
        ...clause("no longer guards", dropped(was, is, comparison)),
        ...clause("no longer covers", joinedTarget),
      ];
    }
    case "sibling-isolation":
      return mergedMembers(earlier, like(earlier), comparison);
    case "layer-order":
      return reorderedLayers(earlier, like(earlier), comparison);
    case "external-dependency-scope":
      return clause("no longer limits", added(like(earlier).dependency, earlier.dependency));
    case "root-layout":
      if (joined(earlier.root) !== joined(like(earlier).root)) return ["has another root"];
      return clause("now allows", added(earlier.allowedChildren, like(earlier).allowedChildren));
    case "type-placement": {
      const { typeKinds, names } = like(earlier);
      const lostNames = names.includes("*") ? [] : added(names, earlier.names);
      return clause("no longer places", [...added(typeKinds, earlier.typeKinds), ...lostNames]);
    }
    case "forbidden-construct":
      return clause("no longer forbids", added(like(earlier).constructs, earlier.constructs));
    case "max-file-lines": {
      const { maxLines } = like(earlier);
      return maxLines > earlier.maxLines
        ? [`allows ${maxLines} lines, up from ${earlier.maxLines}`]
        : [];
    }
  }
}

function mergedMembers(
  earlier: RuleOf<"sibling-isolation">,
  later: RuleOf<"sibling-isolation">,
  { before, after, paths }: Comparison,
): string[] {
  const [was, is] = [before.memberFinder(earlier), after.memberFinder(later)];
  const merged = [...groupBy(paths.filter(was), is)].flatMap(([member, files]) => {
    const members = unique(files.flatMap((path) => was(path) ?? []));
    return member === undefined || members.length > 1 ? members : [];
  });
  return clause("no longer isolates", merged);
}

function reorderedLayers(
  earlier: RuleOf<"layer-order">,
  later: RuleOf<"layer-order">,
  { before, after, paths }: Comparison,
): string[] {
  const [was, is] = [before.layerFinder(earlier), after.layerFinder(later)];
  const places = earlier.layers.map((_, layer) =>
    unique(paths.filter((path) => was(path) === layer).map(is)),
  );
  const moved = earlier.layers.filter((_, layer) => {
    const below = places
      .slice(layer + 1)
      .flat()
      .filter((place) => place !== -1);
    return places[layer]?.some((place) => place === -1 || below.some((lower) => lower <= place));
  });
  return clause("no longer keeps lower layers from importing", moved.flat());
}

function dropped(was: PathTest, is: PathTest, { paths }: Comparison): string[] {
  return paths.filter((path) => was(path) && !is(path));
}

function clause(verb: string, items: readonly string[]): string[] {
  return items.length > 0 ? [`${verb} ${listSome(items, 3)}`] : [];
}
