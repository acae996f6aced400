import { anyOf } from "../../../domain/text.js";
import type { Tree } from "../tree.js";

const BUILDS = anyOf([
  /^\.github\/workflows\/|^[^/]+\.(json|ya?ml)$/,
  /(^|\/)(Makefile|justfile|Rakefile|[^/]*\.(sh|toml))$/,
  /(^|\/)(scripts?|tools|hack|bin|\.vitepress\/\w+|(docs?|website|site)\/(src\/)?(_?plugins|hooks|_ext|remark))\/[^/]+\.(py|rb|[cm]?[jt]s)$/,
]);

/** The scripts and settings that may make pages, copy them or add headings to them, as one text. */
export function buildText(tree: Tree): string {
  const files = tree.files.filter((file) => BUILDS.test(file) && !file.includes("lock"));
  return [
    ...tree.sites.map(({ settings }) => settings),
    ...files.map((file) => tree.read(file, [])),
  ].join("\n");
}
