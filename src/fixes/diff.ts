import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { git, gitBytes } from "../repo/git.js";
import { inScratchFolder } from "../state/scratch.js";
import { type FileChange, reversed, writeChanges } from "./file-change.js";

// The user's diff settings and filters would make a patch that `git apply` cannot take.
const PLAIN = {
  env: { GIT_CONFIG_GLOBAL: "/dev/null", GIT_CONFIG_NOSYSTEM: "1", GIT_ATTR_NOSYSTEM: "1" },
};

/** The changes as a patch for `git apply`. */
export function patchOf(changes: readonly FileChange[]): Promise<Buffer> {
  return inScratchFolder("diff", async (folder) => {
    await git(folder, ["init", "--quiet", "--template="], PLAIN);
    // A .gitattributes among the changes must not convert the others.
    mkdirSync(join(folder, ".git/info"));
    writeFileSync(join(folder, ".git/info/attributes"), "* -text -ident !working-tree-encoding\n");
    const trees: string[] = [];
    for (const side of [reversed(changes), changes]) {
      writeChanges(folder, side);
      await git(folder, ["add", "--all", "--force"], PLAIN);
      trees.push((await git(folder, ["write-tree"], PLAIN)).trim());
    }
    return gitBytes(folder, ["diff-tree", "-p", "--binary", "-M100%", ...trees], PLAIN);
  });
}
