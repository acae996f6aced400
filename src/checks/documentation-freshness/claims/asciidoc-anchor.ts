import { memoize, once } from "../../../domain/collections.js";
import { folderOf } from "../../../domain/paths.js";
import { nearest } from "../../../domain/suggest.js";
import { isFragment, isTemplate } from "../../../repo/document-kinds.js";
import { type Candidate, inCommit, showCommand } from "../candidate.js";
import type { ClaimKind } from "../claim-kind.js";
import { formatOf } from "../documents.js";
import { lostHeadings } from "../judge/lost-headings.js";
import { type Outline, outlineOf } from "../read/anchors.js";
import { includersOf } from "../site/includes.js";
import { letters } from "../site/slugs.js";
import { resolveFrom } from "../tree.js";
import { resourceAt } from "./antora-resource.js";

/** AsciiDoc's `<<id>>` and `xref:page.adoc#id[]` name an id that the page has. */
export const asciidocAnchor: ClaimKind = {
  isLink: true,
  read: {
    role: (role, text) =>
      role === "id" ? [{ text, name: text.includes("#") ? text : `#${text}` }] : [],
  },
  async judge(claims, { tree, past, cache }) {
    const outlineAt = memoize((page: string) =>
      formatOf(page) === "asciidoc" && tree.has(page)
        ? cache.get("outline", page, outlineOf)
        : undefined,
    );
    const outlines = once(() => tree.files.flatMap((file) => outlineAt(file) ?? []));
    const broken = claims.flatMap((claim) => {
      const [target = "", id = ""] = claim.name.split("#");
      const { path } = claim.document;
      const file = target.replace(/(\.adoc)?$/, ".adoc");
      const page =
        target === ""
          ? path
          : (resourceAt(file, path, tree)?.path ?? resolveFrom(folderOf(path), file) ?? "");
      const now = outlineAt(page);
      const findIn = (outline: Outline): number | undefined => indexIn(outline, id);
      if (!now || findIn(now) !== undefined) return [];
      // The pages that are joined into one share their ids.
      const isJoined =
        now.additions.length > 0 || isFragment(page) || includersOf(page, tree).length > 0;
      if (isJoined && outlines().some((one) => findIn(one) !== undefined)) return [];
      return { claim, id, page, now, findIn, key: encodeURIComponent(id) };
    });
    const lost = await lostHeadings(broken, past);
    return broken.map((one): Candidate => {
      const { claim, id, page, now } = one;
      const where = page === claim.document.path ? "this file" : page;
      const near =
        now.ids.find((other) => `.${id}`.endsWith(`.${other}`) || other.endsWith(`.${id}`)) ??
        (id.length > 5 ? nearest(id, now.ids) : undefined);
      const neverTrue = {
        message: `Nothing in ${where} has the id \`${id}\`.`,
        remedy: `Refer to an id that ${where} has${near === undefined ? "" : `, perhaps \`${near}\``}, or remove the reference.`,
        evidence: `No heading or id in ${page} gives ${id}.`,
        crowd: `${page}#`,
        doubt:
          now.additions.length > 0 || isTemplate(page)
            ? "the page may gain headings when it is built"
            : undefined,
      };
      const found = { claim, kind: "broken-anchor", subject: `anchor ${page}#${id}`, ...neverTrue };
      const loss = lost.get(one);
      if (!loss) return found;
      return {
        ...found,
        message: `The id \`${id}\` was removed from ${where} ${inCommit(loss.commit)}.`,
        evidence: `${neverTrue.evidence} See ${showCommand(loss.commit)}.`,
        commit: loss.commit,
        neverTrue,
        doubt: loss.mayBeIncluded
          ? "the heading may now come from something that the page includes"
          : undefined,
      };
    });
  },
};

/** Attributes decide how a title is spelled as an id, and a repeated one gets a number. */
function indexIn({ headings, ids, hints }: Outline, id: string): number | undefined {
  const forms = [letters(id), letters(id.replace(/[-_]\d$/, ""))];
  const at = headings.findIndex(({ title }) => forms.includes(letters(title)));
  if (at !== -1) return at;
  const isSet = ids.includes(id.toLowerCase()) || hints.some((hint) => letters(hint) === forms[0]);
  return isSet ? -1 : undefined;
}
