import { execFileSync } from "node:child_process";

/** Adds over a hundred empty commits to main. */
export function lengthenHistory(root: string): void {
  const commit =
    "commit refs/heads/main\ncommitter T <t@example.invalid> 1767300000 +0000\ndata 0\n";
  execFileSync("git", ["fast-import", "--quiet"], {
    cwd: root,
    input: `${commit}from refs/heads/main^0\n${commit.repeat(100)}`,
  });
}
