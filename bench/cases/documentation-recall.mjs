import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, renameSync, rmSync } from "node:fs";
import { dirname, join, posix } from "node:path";
import { copyAt, findClone, findingsIn } from "../documentation.mjs";
import { run } from "../measure.mjs";

const REPOSITORY = "Habitat-Thinking/ai-literacy-superpowers";
const SEED = "1";
const COUNT = 100;
const HISTORICAL =
  /(^|\/)(CHANGELOG|REFLECTION_LOG)|\d{4}-\d\d-\d\d|(^|\/)(docs\/superpowers|reflections|fixtures)\//;

/** Each tracked file that a living page names in a span or a link, with those pages. It shares no code with the check. */
function referencedFiles(root) {
  const tracked = new Set(run("git", ["ls-files", "-z"], { cwd: root }).stdout.split("\0"));
  const pagesOf = new Map();
  for (const page of [...tracked].filter(
    (path) => path.endsWith(".md") && !HISTORICAL.test(path),
  )) {
    const prose = readFileSync(join(root, page), "utf8").replace(/^ *(`{3,})[^]*?^ *\1/gm, "");
    for (const [, span, link] of prose.matchAll(/`([\w.-]+\/[\w./-]+)`|\]\(([\w./-]+)[#)]/g)) {
      const path = span ?? posix.join(posix.dirname(page), link);
      if (tracked.has(path) && path !== page)
        pagesOf.set(path, [...(pagesOf.get(path) ?? []), page]);
    }
  }
  return pagesOf;
}

/** Files in seeded order, such that each keeps a page that names it. */
function choose(pagesOf) {
  const rank = (path) =>
    createHash("sha256")
      .update(SEED + path)
      .digest("hex");
  const [chosen, kept] = [new Set(), new Set()];
  for (const path of [...pagesOf.keys()].sort((a, b) => rank(a).localeCompare(rank(b)))) {
    const page = pagesOf.get(path).find((one) => !chosen.has(one));
    if (chosen.size === COUNT || kept.has(path) || !page) continue;
    chosen.add(path);
    kept.add(page);
  }
  return [...chosen];
}

export default function* documentationRecall({ repos }) {
  const name = `documentation, found of ${COUNT} files deleted or moved in ${REPOSITORY}`;
  const { root, skipped } = findClone(repos, REPOSITORY);
  if (skipped) return yield { name, skipped };

  const cwd = copyAt(root);
  const chosen = choose(referencedFiles(cwd));
  if (chosen.length < COUNT) throw new Error(`Only ${chosen.length} referenced files were found.`);
  chosen.forEach((path, index) => {
    if (index % 2 === 0) return rmSync(join(cwd, path));
    const place = join(cwd, "relocated", String(index), posix.basename(path));
    mkdirSync(dirname(place), { recursive: true });
    renameSync(join(cwd, path), place);
  });
  const identity = ["-c", "user.name=Bench", "-c", "user.email=bench@example.invalid"];
  run("git", ["add", "-A"], { cwd });
  run("git", [...identity, "commit", "-qm", "Delete and move files"], { cwd });

  const messages = findingsIn(cwd).map(({ message }) => message);
  const missed = chosen.filter((path) => !messages.some((one) => one.startsWith(`\`${path}\``)));
  const detail = missed.length > 0 ? `missed ${missed.join(", ")}` : undefined;
  yield { name, value: COUNT - missed.length, atLeast: 95, detail };
}
