import { folderOf, nameOf } from "../../../domain/paths.js";
import type { Claim } from "../claim.js";
import { formatOf, isProse } from "../documents.js";
import { withoutText } from "../read/samples.js";
import { withoutComments } from "./living-names.js";
import type { Loss } from "./losses.js";

const SHORT_TYPE = /^([A-Z][a-z]+){1,2}$/;
const SHORT_PRIVATE = /^_[a-z]+(_[a-z]+|[A-Z][a-z]+)?$/;

/** Why a comment may mean something else than the declaration that was lost. `text` is the comment's file. */
export function doubtInComment(
  { document }: Claim,
  { name, path, source }: Loss,
  text: string,
): string | undefined {
  if (isProse(document.format)) return undefined;
  // The search for living names passes over a manual's folder, which may hold source too.
  const code = withoutText(withoutComments(document.path, text));
  if (code.match(/(?<![\w.])\w+/g)?.includes(name)) return "its own file has one of that name";
  const folder = folderOf(document.path);
  if (folder === folderOf(path)) return undefined;
  const lower = name.toLowerCase();
  if (document.format === "go" && nameOf(folder) === lower && !path.includes(lower))
    return "it is the name of the comment's own package";
  // Many systems have a type or a private helper of any one short name.
  const isCommon = SHORT_TYPE.test(name)
    ? /\b(struct|class|enum|interface|trait|type) /.test(source) && !text.includes(`[\`${name}\`]`)
    : SHORT_PRIVATE.test(name) && !text.includes(`${nameOf(path).replace(/\..*/, "")}.`);
  return isCommon
    ? "the comment is far from its declaration, and may mean another system's"
    : undefined;
}

/** Whether a key stood only in a sample of JSON within a template string. `code` is the file that last had it. */
export function wasOnlyShown({ kind, name, path, source }: Loss, code: string): boolean {
  if (kind !== "key" || !source.startsWith(`"${name}"`) || formatOf(path) !== "javascript")
    return false;
  return code.split(/(?<!\\)`/).every((part, at) => at % 2 === 1 || !part.includes(name));
}
