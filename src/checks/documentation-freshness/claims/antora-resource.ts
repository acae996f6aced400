import { folderOf, joined, nameOf } from "../../../domain/paths.js";
import type { Mention } from "../claim.js";
import type { ClaimKind } from "../claim-kind.js";
import type { Document } from "../documents.js";
import { judgeMissingPaths } from "../judge/missing-paths.js";
import type { MissingPath } from "../judge/path-facts.js";
import { locate } from "../read/words.js";
import { buildText } from "../site/build.js";
import type { Tree } from "../tree.js";

/** An id that names a version or a component may be another repository's, and is not read. */
const RESOURCE =
  /(?<!\\)\b(?:xref:(?=[^\s[]*(?:\.adoc|\$))|include::(?=[^\s[]*\$))((?:[\w-]+:)?(?:[a-z]+\$)?[\w./-]+)(?=[#[])/dg;
const PARTS = /^(?:([\w-]+):)?(?:([a-z]+)\$)?(.+)/;
const IN_MODULE = /^(.*?)\/?\bmodules\/([^/]+)\/(?:pages\/|partials\/|nav)/;

function read(text: string, { format }: Document): Mention[] {
  return format === "asciidoc" ? locate(text, RESOURCE, (name) => ({ text: name, name })) : [];
}

interface Resource {
  path: string;
  /** The folder of its family, such as a module's pages. */
  base: string;
  component: string;
  name: string;
}

/** The file that an id names, as seen from `page`. Undefined outside an Antora module. */
export function resourceAt(id: string, page: string, tree: Tree): Resource | undefined {
  const [, component, own = ""] = IN_MODULE.exec(page) ?? [];
  if (component === undefined || !tree.has(joined(component, "antora.yml"))) return undefined;
  const [, module = own, family = "page", name = ""] = PARTS.exec(id) ?? [];
  const base = joined(component, `modules/${module}/${family}s`);
  const path = joined(name.startsWith("./") ? folderOf(page) : base, name);
  return { path, base, component, name };
}

/** Antora's `xref:module:page.adoc[]` and `include::example$file[]` name a file of a module. */
export const antoraResource: ClaimKind = {
  isLink: true,
  read: {
    prose: read,
    // A listing shows a reference as text, and still takes in what it includes.
    code: (text, _, document) => read(text.replaceAll("xref:", "     "), document),
  },
  async judge(claims, { tree, past }) {
    const { files } = await past.removals();
    const missing = claims.flatMap((claim): MissingPath | [] => {
      const resource = resourceAt(claim.name, claim.document.path, tree);
      if (!resource) return [];
      const { path, base, component, name } = resource;
      const inComponent = base.split("/").slice(-3).join("/");
      // A component may have several folders, here or in other repositories.
      if (tree.has(path) || !tree.has(base) || tree.endingIn(`${inComponent}/${name}`).length > 0)
        return [];
      if (base.endsWith("/pages") && isAlias(name, component, tree)) return [];
      const namesakes = tree.endingIn(nameOf(name)).filter((one) => one.startsWith(`${base}/`));
      const hint = namesakes.length === 1 ? `, perhaps ${namesakes[0]}` : "";
      const settings = tree.read(joined(component, "antora.yml"), []) ?? "";
      const doubt =
        (namesakes.length === 0 && /\bcollector:/.test(settings)) || buildText(tree).includes(path)
          ? "the site's build may make it"
          : claim.document.path.includes("/partials/")
            ? "it may work where the page is included"
            : undefined;
      const neverTrue = {
        message: `The reference to \`${claim.text}\` leads nowhere.`,
        remedy: `Name the file that is meant${hint}, or remove the reference.`,
        evidence: `It resolves to ${path}, which is not in the repository.`,
        doubt,
      };
      const prefix = claim.text.slice(0, -name.length);
      const link = { claim, name, anchor: "", base, path, page: undefined, prefix };
      return { claim, link, path, base, commit: files.get(path), doubt, neverTrue };
    });
    return judgeMissingPaths(missing, tree, past);
  },
};

/** A page may keep its former ids. */
function isAlias(name: string, component: string, tree: Tree): boolean {
  const stem = name.replace(/^\.\/|\.adoc$/g, "");
  return tree.files
    .filter((file) => file.startsWith(component) && file.endsWith(".adoc"))
    .some((file) =>
      /^:page-aliases:(.*\\\n)*.*/m.exec(tree.read(file, []) ?? "")?.[0].includes(stem),
    );
}
