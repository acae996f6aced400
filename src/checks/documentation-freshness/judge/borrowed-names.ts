import type { Evidence } from "../claim-kind.js";
import type { Claim } from "../claim.js";
import { isForContributors } from "../documents.js";
import { importsIn } from "../read/samples.js";
import type { Loss } from "./losses.js";
import { projectOf } from "./project.js";

const TEMPLATE = /(^|[/_-])templates?\/|(^|\/)(stubs|skeletons?|scaffolds?)\/|\.blade\.php$/;

/** Why the file that lost a name may only have used it. `code` is that file as it last had it. */
export function doubtAboutBorrowed(
  { document }: Claim,
  { kind, name, path }: Loss,
  code: string,
  evidence: Evidence,
): string | undefined {
  const isCode = kind === "symbol" || kind === "key" || kind === "field";
  if (
    isCode &&
    TEMPLATE.test(path) &&
    !TEMPLATE.test(document.path) &&
    !isForContributors(document)
  )
    return "only a template for the user's own code had it";
  // A key that the project declares, or reads, is its own.
  if (kind !== "key" || code.includes(`.${name}`)) return undefined;
  const page = evidence.tree.read(document.path, []) ?? "";
  const { callee, keys } = surroundingsOf(name, code);
  const { dependencies: all, packages } = projectOf(evidence);
  const dependencies = all.filter((one) => !packages.has(one));
  const isOwn = (word: string): boolean => packages.has(word) || evidence.tree.folders.has(word);
  const section = keys.find(
    (key) =>
      !isOwn(key) &&
      page.includes(`${key}:`) &&
      dependencies.some((one) => one === key || one.startsWith(`${key}-`)),
  );
  if (section) return `the code only set it among the options of the dependency ${section}`;
  if (callee === undefined || !page.includes(callee)) return undefined;
  const [root = ""] = callee.split(".");
  const { from = "" } = importsIn(code).find((one) => one.name === root) ?? {};
  const [module = ""] = /^(@[^/]+\/)?[^/.]*/.exec(from) ?? [];
  if (dependencies.includes(module)) return `the code only passed it to the dependency ${module}`;
  const isModule = dependencies.includes(root) || new RegExp(`^import ${root}\\b`, "m").test(code);
  return isModule && !isOwn(root) ? `the code only passed it to ${callee}` : undefined;
}

/** The keys whose values hold `key`, and the function whose arguments hold those, going by indentation. */
function surroundingsOf(key: string, code: string): { keys: string[]; callee?: string } {
  const lines = code.split("\n");
  const at = lines.findIndex((line) => line.trimStart().startsWith(key));
  const keys: string[] = [];
  let depth = lines[at]?.search(/\S/) ?? 0;
  for (const line of lines.slice(0, Math.max(at, 0)).reverse()) {
    const indent = line.search(/\S/);
    if (indent === -1 || indent >= depth) continue;
    const outer = /^\s*(?:(\w+): )?[{[]$/.exec(line);
    if (!outer) return { keys, callee: /(?<![\w.])(\w[\w.]*)\(\{?$/.exec(line)?.[1] };
    if (outer[1]) keys.push(outer[1]);
    depth = indent;
  }
  return { keys };
}
