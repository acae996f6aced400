import { shellNodes, simpleCommands } from "../domain/shell.js";
import type { Repo } from "../repo/repo.js";
import { readOrNote } from "../repo/unread.js";
import { namedScripts } from "../trust/scripts.js";
import { knownTool } from "./known-tools.js";
import { endingOf } from "./shape.js";

const OWN_MARKER = /\bharnessGc\\?["']?\s*[:=]/;
const ASKS_FOR_SARIF = / (?:--sarif|(?:-f|--[\w-]*(?:format|reporter))[ =]sarif)(?: |$)/i;
const WRITES_TO_FILE = / (?:-o|--output(?:-file)?|--report-path)[ =]/;
const ALWAYS_REPORTS = /^(?:knip|jscpd|vale)$/;

/** Whether a command shows that it prints a report, whose findings count whatever the exit code. It runs nothing. */
export function printsReport(command: string, repo: Repo): boolean {
  if (losesOutput(command)) return false;
  const scripts = namedScripts(command, repo).map(
    ({ path, entry }) => entry ?? readOrNote(repo, path, []) ?? "",
  );
  return (
    [command, ...scripts].some((text) => OWN_MARKER.test(text)) ||
    simpleCommands(command).some((words) => {
      const line = words.join(" ");
      const reports = ASKS_FOR_SARIF.test(line) || ALWAYS_REPORTS.test(knownTool(words) ?? "");
      return reports && !WRITES_TO_FILE.test(line);
    })
  );
}

function losesOutput(command: string): boolean {
  const [last = ""] = endingOf(command).stages.at(-1)?.words ?? [];
  return (
    /^(?:wc|[ef]?grep|rg|head|tail|cut|sort)$/.test(last) ||
    shellNodes(command).some(
      (node) =>
        node.type === "Redirect" &&
        /^&?>>?$/.test(node.operator) &&
        (node.descriptor?.type !== "FileDescriptor" || node.descriptor.value === 1),
    )
  );
}
