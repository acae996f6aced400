import { memoize, once } from "../../../domain/collections.js";
import { pathMatcher } from "../../../domain/globs.js";
import { foldersAbove, joined, nameOf } from "../../../domain/paths.js";
import type { Document } from "../documents.js";
import { isUnder, resolveFrom, type Tree } from "../tree.js";

const GUIDE = /\.(md|livemd|cheatmd)$/;
const SKILL_LOCKS = ["apm.lock.yaml", "apm.lock", "skills-lock.json"];

/** Whether ExDoc resolves a link. It puts all guides into one folder, and copies the assets beside them. */
export function resolvedByExDoc(tree: Tree): (page: string, name: string) => boolean {
  const projectAt = memoize((folder: string) => {
    const settings = tree.read(joined(folder, "mix.exs"), []) ?? "";
    const words = /\bextras\b/.test(settings) ? (settings.match(/[\w./*-]+/g) ?? []) : [];
    const guides = words.filter((word) => GUIDE.test(word)).map((word) => joined(folder, word));
    const [, one, map = ""] = /\bassets: *(?:"([^"]+)"|%\{([^}]*)\})/.exec(settings) ?? [];
    const copies = one
      ? [{ from: one, to: "assets" }]
      : [...map.matchAll(/"([^"]+)"\s*=>\s*"([^"]*)"/g)].map(([, from = "", to = ""]) => ({
          from,
          to: resolveFrom("", to) ?? to,
        }));
    return { isGuide: pathMatcher(guides), copies };
  });
  return (page, name) => {
    const folder = foldersAbove(page).find((one) => tree.has(joined(one, "mix.exs")));
    if (folder === undefined) return false;
    const { isGuide, copies } = projectAt(folder);
    // A README is read on the forge as well.
    if (!isGuide(page) || /^readme\./i.test(nameOf(page))) return false;
    if (GUIDE.test(name)) return tree.endingIn(nameOf(name)).some(isGuide);
    const served = resolveFrom("", name);
    return copies.some(
      ({ from, to }) =>
        served !== undefined &&
        isUnder(served, to) &&
        tree.has(resolveFrom(folder, `${from}/${served.slice(to.length)}`) ?? "\0"),
    );
  };
}

/** Whether a link leads out of a skill that is a package, or that a package manager installed. */
export function leavesPackagedSkill(tree: Tree): (page: string, target: string) => boolean {
  const locks = once(() =>
    SKILL_LOCKS.flatMap((lock) => (tree.has(lock) && tree.read(lock, [])) || []).join("\n"),
  );
  const isPackaged = memoize(
    (skill: string) =>
      foldersAbove(`${skill}/SKILL.md`).some((one) => one !== "" && tree.has(`${one}/apm.yml`)) ||
      (skill.startsWith(".") &&
        [` ${skill}/SKILL.md`, `"${nameOf(skill)}": {`].some((entry) => locks().includes(entry))),
  );
  return (page, target) => {
    const skill = tree.skillOf(page);
    return skill !== undefined && !isUnder(target, skill) && isPackaged(skill);
  };
}

/** Whether a generator counts the link from somewhere other than its file. */
export function isResolvedByBuild({ path, format }: Document, name: string, tree: Tree): boolean {
  // DocC has an address for each module, and no file.
  if (path.includes(".docc/")) return !/\.\w+$/.test(name);
  // Hugo serves what lies among its pages from the top of the site.
  if (name.startsWith("/"))
    return foldersAbove(path).some((one) => nameOf(one) === "content" && tree.has(one + name));
  // mkdocstrings shows a docstring on some page of the site.
  const namesakes = format === "python" ? tree.endingIn(name.replace(/^(\.\.\/)+/, "")) : [];
  return namesakes.some((one) => tree.publisherOf(one)?.settings.includes("mkdocstrings"));
}
