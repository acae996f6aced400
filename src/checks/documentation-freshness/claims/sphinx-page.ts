import { once } from "../../../domain/collections.js";
import { folderOf, joined, nameOf } from "../../../domain/paths.js";
import type { Candidate } from "../candidate.js";
import type { ClaimKind } from "../claim-kind.js";

/** Sphinx's `:doc:` counts from its page's folder. One that leads to a page only from the top of the site lacks its slash. */
export const sphinxPage: ClaimKind = {
  isLink: true,
  read: {
    role: (role, text) =>
      role === "doc" && /^\w[\w/-]*$/.test(text) ? [{ text, name: text }] : [],
  },
  async judge(claims, { tree, past }) {
    const { files } = await past.removals();
    const includes = once(() =>
      tree.files
        .filter((path) => /\.(rst|md)$/.test(path))
        .flatMap((path) => tree.read(path, [])?.match(/(\.\. include::|\{include\}) .*/g) ?? [])
        .join("\n"),
    );
    return claims.flatMap((claim): Candidate[] => {
      const { name, document } = claim;
      const site = document.path.endsWith(".rst") ? tree.publisherOf(document.path) : undefined;
      if (site?.generator !== "sphinx") return [];
      const [path, meant] = [joined(folderOf(document.path), name), joined(site.folder, name)];
      // A page that was removed is reported as a path.
      if (tree.hasModule(path) || files.has(`${path}.rst`) || !tree.has(`${meant}.rst`)) return [];
      // An included file counts from the page that takes it in.
      if (includes().includes(nameOf(document.path))) return [];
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
