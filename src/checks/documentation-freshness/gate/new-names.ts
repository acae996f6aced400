import { groupBy } from "../../../domain/collections.js";
import { remembered } from "../../../repo/history/cache.js";
import { textsAt } from "../../../repo/history/contents.js";
import { UNCOMMITTED } from "../../../repo/history/context.js";
import { parsePackageJson } from "../../../repo/package-json.js";
import type { Candidate } from "../candidate.js";
import type { Evidence } from "../claim-kind.js";
import { withoutComments } from "../judge/living-names.js";

interface NewName {
  now: string | undefined;
  /** What a package script ran when it was renamed. */
  command?: unknown;
}

/** The name that each removed script, target or identifier got instead, where its commit shows exactly one and the file still has it. */
export async function newNames(
  candidates: readonly Candidate[],
  { tree, past }: Evidence,
): Promise<Map<Candidate, string>> {
  const asked = groupBy(
    candidates.filter(
      ({ commit, definedIn, replacement }) => commit && definedIn && replacement === undefined,
    ),
    ({ commit, definedIn, claim }) => JSON.stringify([commit, definedIn, claim.name]),
  );
  const find = async (ids: string[]): Promise<[string, NewName][]> => {
    const questions = ids.map((id) => {
      const [commit, path, name] = JSON.parse(id) as [string, string, string];
      const isPending = commit === UNCOMMITTED;
      return {
        id,
        path,
        name,
        before: isPending ? `HEAD:${path}` : `${commit}^:${path}`,
        after: isPending ? undefined : `${commit}:${path}`,
      };
    });
    const texts = await textsAt(
      past,
      questions.flatMap(({ before, after }) => (after ? [before, after] : before)),
    );
    return questions.map(({ id, path, name, before, after }) => {
      const [old = "", next = ""] = [
        texts.get(before),
        after ? texts.get(after) : tree.read(path, []),
      ];
      if (!path.endsWith(".json")) return [id, { now: renamedInCode(name, old, next) }];
      return [id, { now: renamedScript(name, old, next), command: scriptsOf(old)[name] }];
    });
  };
  const ids = groupBy(asked.keys(), (id) => id.startsWith(`["${UNCOMMITTED}"`));
  const answers = await past.ask("New names", async () => [
    ...(await remembered(past, { name: "new-names" }, ids.get(false) ?? [], find)),
    ...(await find(ids.get(true) ?? [])),
  ]);
  return new Map(
    answers?.flatMap(([id, { now, command }]) => {
      const same = asked.get(id) ?? [];
      if (now === undefined) return [];
      const path = same[0]?.definedIn ?? "";
      const text = withoutComments(path, tree.read(path, []) ?? "");
      // A script may have been given another job since.
      const isKept = command ? scriptsOf(text)[now] === command : whole(now).test(text);
      return isKept ? same.map((one) => [one, now] as const) : [];
    }),
  );
}

function escaped(text: string): string {
  return text.replace(/[^\w\s]/g, "\\$&");
}

function whole(name: string): RegExp {
  return new RegExp(`(?<![\\w-])${escaped(name)}(?![\\w-])`);
}

function scriptsOf(manifest: string): Record<string, unknown> {
  return { ...(parsePackageJson(manifest)?.scripts as object | undefined) };
}

/** The one new script that runs the same command. */
function renamedScript(name: string, before: string, after: string): string | undefined {
  const [old, next] = [scriptsOf(before), scriptsOf(after)];
  const [now, another] = Object.keys(next).filter(
    (key) => !(key in old) && next[key] === old[name],
  );
  return another === undefined ? now : undefined;
}

/** The one new name that stands where the old one did, on a line that is otherwise the same and before the same next line. */
function renamedInCode(name: string, before: string, after: string): string | undefined {
  const linesOf = (text: string): string[] =>
    text
      .split("\n")
      .map((line) => line.trim())
      .filter((line) => line !== "" && line.length < 400);
  const [old, next, isName] = [linesOf(before), linesOf(after), whole(name)];
  const found = new Set<string>();
  for (const [at, line] of old.entries()) {
    if (!isName.test(line) || /^(\/\/|\/?\*|# )/.test(line)) continue;
    const [start = "", ...rest] = line.split(isName).map(escaped);
    const pattern = new RegExp(`^${start}([\\w:-]+)${rest.join("\\1")}$`);
    for (const [place, other] of next.entries()) {
      const now = pattern.exec(other)?.[1];
      if (now === undefined || whole(now).test(before)) continue;
      const isSame = (step: number): boolean =>
        old[at + step]?.split(isName).join(now) === next[place + step];
      // An entry of a list has the same neighbours as an unrelated entry that took its place.
      const isTelling =
        line.length - name.length > 8 || (old[at + 1]?.length ?? 0) > 8 || /[{:]$/.test(line);
      if (
        isTelling &&
        isSame(1) &&
        (isSame(2) || isSame(-1)) &&
        /\w|:$/.test(line.replace(name, ""))
      )
        found.add(now);
    }
  }
  return found.size === 1 ? [...found][0] : undefined;
}
