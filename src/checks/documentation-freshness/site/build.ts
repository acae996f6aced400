import { memoizeWeakly } from "../../../domain/collections.js";
import { anyOf } from "../../../domain/text.js";
import type { Tree } from "../tree.js";

const BUILDS = anyOf([
  /^\.github\/workflows\/|^[^/]+\.(json|ya?ml)$/,
  /(^|\/)(Makefile|justfile|Rakefile|Doxyfile(\.in)?|[^/]*\.(sh|toml))$/,
  /(^|\/)(scripts?|tools|hack|bin|\.vitepress\/\w+|(docs?|website|site)(\/(src\/)?(_?plugins|hooks|_ext|remark))?)\/[^/]+\.(py|rb|[cm]?[jt]s)$/,
]);

/** The scripts and settings that may make pages, copy them or add headings to them, as one text. */
export const buildText = memoizeWeakly((tree: Tree): string => {
  const files = tree.files.filter((file) => BUILDS.test(file) && !file.includes("lock"));
  return [
    ...tree.sites.map(({ settings }) => settings),
    ...files.map((file) => tree.read(file, [])),
  ].join("\n");
});

/** Whether a line of `scripts` says that it generates the file, or sends output or a copy to it. */
export function isOutputOf(scripts: string, path: string): boolean {
  const name = path.replace(/[^\w/-]/g, "\\$&");
  const verb = String.raw`\b[gG]enerat(e|es|ing) (the )?|[^-=\w]> ?|(-o|--out\w*)[ =]|\bwrite\w*\(|\b(cp|ln) (-\S+ )*\S+ `;
  return new RegExp(String.raw`(${verb})["'\x60]?(\./)?${name}(?![\w.])`).test(scripts);
}
