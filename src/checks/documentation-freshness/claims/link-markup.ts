import { folderOf, nameOf } from "../../../domain/paths.js";
import { isFragment, isTemplate } from "../../../repo/document-kinds.js";
import type { Candidate } from "../candidate.js";
import type { Claim } from "../claim.js";
import type { ClaimKind } from "../claim-kind.js";
import { slugsIn } from "../judge/broken-anchors.js";
import { readdressed } from "../judge/spelling.js";
import { outlineOf } from "../read/anchors.js";
import { frontMatterOf } from "../read/blocks.js";
import { locate } from "../read/words.js";
import { resolveFrom, type Tree } from "../tree.js";

export interface Facts {
  /** It is the label of `[text][label]`, and not an address with a space. */
  isLabel?: boolean;
}

/** Brackets after a word or beside more brackets are an index, a pattern or a list of tags. */
const REFERENCE =
  /(?<=^|[\s(*_])\[(?=[^\]]*[\p{L}\uE000]{2})[^[\]]{2,200}\]\[([#\p{L}\d][\p{L}\d ./#_-]{0,80})\](?![[(\w])/dgu;
const SPACED =
  /\]\((?=[^()\n]* )(#[\p{L}\d][\p{L}\d ._-]*[\p{L}\d]|[\w./][\w ./-]*\.(?:md|png|jpe?g|gif|svg|pdf)(?:#[\w-]+)?)\)/dgu;
/** What brings in text, and perhaps definitions, from another file. */
const INCLUDES = /\{\{ *[#<%]|\{%|--8<--|@include|\{!|\{include\}/;

/** What is written as a Markdown link is shown as one: its label is defined, and its address has no space. */
export const linkMarkup: ClaimKind<Facts> = {
  isLink: true,
  read: {
    prose(prose, { format }) {
      if (format !== "markdown" || !prose.includes("]")) return [];
      const labels = prose.includes("][")
        ? locate(prose, REFERENCE, (text) => ({ text, name: keyOf(text), isLabel: true }))
        : [];
      return [...labels, ...locate(prose, SPACED, (text) => ({ text, name: text }))];
    },
  },
  judge(claims, { tree, cache }) {
    const broken = claims.flatMap((claim) => {
      if (!claim.isLabel) return spaced(claim, tree) ?? [];
      const defined = cache.get("link labels", claim.document.path, labelsIn) ?? [];
      return defined.includes(claim.name) ? [] : (undefinedLabel(claim, defined, tree) ?? []);
    });
    return Promise.resolve(broken);
  },
};

function keyOf(label: string): string {
  return label.trim().replace(/\s+/g, " ").toLowerCase();
}

function labelsIn(text: string): string[] {
  return [...text.matchAll(/\[([^[\]]{1,300})\]:/g)].map(([, label = ""]) => keyOf(label));
}

function undefinedLabel(claim: Claim, defined: string[], tree: Tree): Candidate | undefined {
  const { name, text, document } = claim;
  const site = tree.siteAround(document.path);
  // These take a label for a heading or an object of the code, on any page.
  const isResolved = /mkdocstrings|autorefs|auto_append|INHERIT/.test(site?.settings ?? "");
  const isPart = isTemplate(document.path) || isFragment(document.path);
  const page = tree.read(document.path, []) ?? "";
  if (isResolved || isPart || /\w\.\w/.test(name) || INCLUDES.test(page)) return undefined;
  const isLink = defined.length > 0 || /^#[a-z]|[a-z]-[a-z]/.test(text);
  // Pandoc and others take a heading's title for a label.
  const isHeading = outlineOf(page, document.path).headings.some(
    ({ title }) => keyOf(title) === name,
  );
  if (!isLink || (isHeading && site)) return undefined;
  return {
    claim,
    kind: "broken-link",
    subject: `link label ${name}`,
    message: `The link label \`[${text}]\` is not defined, so the link is shown as plain text.`,
    remedy: `Add a line \`[${text}]: ADDRESS\`, or write the address in parentheses.`,
    evidence: `No line of ${document.path} defines [${text}].`,
  };
}

function spaced(claim: Claim, tree: Tree): Candidate | undefined {
  const { text, document } = claim;
  const page = tree.read(document.path, []) ?? "";
  const site = tree.siteAround(document.path);
  // Python-Markdown, kramdown and some others allow the space.
  const isStrict = site
    ? /^(vitepress|docusaurus|starlight|mdbook)$/.test(site.generator)
    : !/^(title|layout):/m.test(frontMatterOf(page)) && !isTemplate(nameOf(document.path));
  if (!isStrict) return undefined;
  const slug = text.toLowerCase().replaceAll(" ", "-");
  const address = text.startsWith("#") ? slug : text.replaceAll(" ", "%20");
  const works = text.startsWith("#")
    ? slugsIn(outlineOf(page, document.path), "github").includes(slug.slice(1))
    : tree.has(resolveFrom(folderOf(document.path), text.replace(/#.*/, "")) ?? "\0");
  return {
    claim,
    kind: "broken-link",
    subject: `address ${text}`,
    message: `The address \`${text}\` has a space, so the link is shown as plain text.`,
    remedy: works
      ? `Change it to \`${address}\`.`
      : "Write the address that is meant, without spaces.",
    evidence: "Markdown ends an address at its first space.",
    ...(works && readdressed(claim, address, tree)),
  };
}
