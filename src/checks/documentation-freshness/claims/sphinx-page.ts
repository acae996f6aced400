import { folderOf, joined } from "../../../domain/paths.js";
import type { Candidate } from "../candidate.js";
import type { ClaimKind } from "../claim-kind.js";
import { includersOf } from "../site/includes.js";

/** Sphinx's `:doc:` counts from its page's folder. One that leads to a page only from the top of the site lacks its slash. */
export const sphinxPage: ClaimKind = {
  isLink: true,
  read: {
    role: (role, text) =>
      role === "doc" && /^\w[\w/-]*$/.test(text) ? [{ text, name: text }] : [],
  },
  async judge(claims, { tree, past }) {
    const { files } = await past.removals();
    return claims.flatMap((claim): Candidate[] => {
      const { name, document } = claim;
      const site = document.path.endsWith(".rst") ? tree.publisherOf(document.path) : undefined;
      if (site?.generator !== "sphinx") return [];
      const [path, meant] = [joined(folderOf(document.path), name), joined(site.folder, name)];
      // A page that was removed is reported as a path.
      if (tree.hasModule(path) || files.has(`${path}.rst`) || !tree.has(`${meant}.rst`)) return [];
      // An included file counts from the page that takes it in.
      if (includersOf(document.path, tree).length > 0) return [];
      return [
        {
          claim,
          kind: "broken-link",
          subject: `page ${path}`,
          message: `The reference to the page \`${name}\` leads nowhere.`,
          remedy: `Change it to \`/${name}\`.`,
          evidence: `It resolves to ${path}, which is no page. From the top of the site it is ${meant}.rst.`,
          doubt: /gen-?files|autosummary|apidoc|autoapi|gallery/.test(site.settings)
            ? "the site's build may make it"
            : undefined,
        },
      ];
    });
  },
};
