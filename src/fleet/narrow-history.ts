import { OWN_REPLACEMENTS } from "../repo/git-settings.js";
import { git, splitNul } from "../repo/git.js";

/**
 * Makes a throwaway clone show one folder as if it had always been the root. Each commit that touched
 * the folder gets a replacement, so findings still name commits that the real repository has.
 */
export async function narrowHistory(clone: string, folder: string): Promise<void> {
  const log = [
    "log",
    "-z",
    "--first-parent",
    "--date=raw",
    "--format=%H%n%an <%ae> %ad%n%cn <%ce> %cd%n%B",
  ];
  const [[head = ""], touching] = await Promise.all([
    git(clone, [...log, "-1"]).then(splitNul),
    git(clone, [...log, "--", `:(literal)${folder}`]).then(splitNul),
  ]);
  const commits = [...new Set([head, ...touching])].map((entry) => {
    const [hash = "", author, committer, ...message] = entry.split("\n");
    return { hash, author, committer, message: message.join("\n") };
  });
  const input = commits.map(({ hash }) => `${hash}:${folder}\n`).join("");
  const trees = (await git(clone, ["cat-file", "--batch-check"], { input })).split("\n");
  const stream = commits.flatMap(({ hash, author, committer, message }, index) => {
    const parent = commits[index + 1]?.hash;
    const tree = /^([0-9a-f]+) tree /.exec(trees[index] ?? "")?.[1];
    return [
      `commit refs/replace/${hash}`,
      `author ${author}`,
      `committer ${committer}`,
      `data ${Buffer.byteLength(message)}\n${message}`,
      ...(parent ? [`from ${parent}`] : []),
      tree ? `M 040000 ${tree} ""\n` : "deleteall\n",
      // A rule's commands read the first ref, and built-in checks this one.
      `reset ${OWN_REPLACEMENTS}${hash}\nfrom refs/replace/${hash}\n`,
    ];
  });
  const importing = ["fast-import", "--quiet", "--date-format=raw-permissive"];
  await git(clone, importing, { input: stream.join("\n") });
}
