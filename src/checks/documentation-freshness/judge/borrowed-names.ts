import type { Evidence } from "../claim-kind.js";
import type { Claim } from "../claim.js";
import { isForContributors } from "../documents.js";
import { importsIn } from "../read/samples.js";
import type { Loss } from "./losses.js";
import { projectOf } from "./project.js";

const TEMPLATE = /(^|\/)(templates?|stubs|skeletons?|scaffolds?)\/|\.blade\.php$/;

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
  const callee = kind === "key" ? calleeOf(name, code) : undefined;
  if (callee === undefined || !evidence.tree.read(document.path, [])?.includes(callee))
    return undefined;
  const { from = "" } = importsIn(code).find((one) => one.name === callee) ?? {};
  const [module = ""] = /^(@[^/]+\/)?[^/.]*/.exec(from) ?? [];
  const { manifests, packages } = projectOf(evidence);
  const isDependency =
    !packages.has(module) &&
    [...manifests.values()].some(({ dependencies }) => dependencies.includes(module));
  return isDependency ? `the code only passed it to the dependency ${module}` : undefined;
}

/** The function whose arguments hold `key`, going by indentation. Undefined if the code reads the key too. */
function calleeOf(key: string, code: string): string | undefined {
  if (code.includes(`.${key}`)) return undefined;
  const lines = code.split("\n");
  const at = lines.findIndex((line) => line.trimStart().startsWith(key));
  let depth = lines[at]?.search(/\S/) ?? 0;
  for (const line of lines.slice(0, at).reverse()) {
    const indent = line.search(/\S/);
    if (indent === -1 || indent >= depth) continue;
    if (!/^\s*\w+: [{[]$/.test(line)) return /(?<![\w.])(\w+)\(\{?$/.exec(line)?.[1];
    depth = indent;
  }
  return undefined;
}
