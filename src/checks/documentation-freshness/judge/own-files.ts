import type { Remote } from "../../../repo/head.js";

export interface OwnFile {
  prefix: string;
  base: string;
  /** What follows the file's path. */
  after: RegExp;
  /** The `owner/name` in lower case, where it is not the remote's. It may be a former one. */
  otherName?: string;
}

const WORKFLOWS = ".github/workflows";

/** Recognises an address of a file on a repository's main branch, or of one of its workflows. */
export function ownFiles(
  remote: Remote | undefined,
  trunk = "main",
): (address: string) => OwnFile | undefined {
  const host = remote?.host.replace(/[^\w-]/g, "\\$&") ?? "(?!)";
  const repository = remote ? "([\\w.-]+/[\\w.-]+)" : "(?!)";
  const branch = `(?:refs/heads/)?(?:main|master|HEAD|${trunk.replace(/[^\w-]/g, "\\$&")})/`;
  const file = new RegExp(
    `^(?:mdc:|https?://(?:${host}/${repository}/(?:-/)?(?:blob|tree|raw|edit)|raw\\.githubusercontent\\.com/${repository})/${branch})`,
    "i",
  );
  const badge = `img\\.shields\\.io/github/actions/workflow/status/${repository}`;
  const workflow = new RegExp(
    `^https://(?:${host}/${repository}/actions/workflows|${badge})/(?=[\\w.-]+\\.ya?ml\\b)`,
    "i",
  );
  return (address) => {
    const ofFile = file.exec(address);
    const match = ofFile ?? workflow.exec(address);
    if (!match) return undefined;
    const [prefix] = match;
    const name = (match[1] ?? match[2])?.toLowerCase();
    const otherName = name === remote?.repository.toLowerCase() ? undefined : name;
    return ofFile
      ? { prefix, base: "", after: /$/, otherName }
      : { prefix, base: WORKFLOWS, after: /(?<=\.ya?ml)\b.*/, otherName };
  };
}
