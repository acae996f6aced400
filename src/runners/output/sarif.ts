import { fileURLToPath } from "node:url";
import type { Severity } from "../../domain/finding.js";
import { isObject } from "../../domain/json.js";
import type { Located } from "./located.js";

const SEVERITY_OF_LEVEL = new Map<unknown, Severity>([
  ["error", "error"],
  ["note", "info"],
]);

/** The results of a SARIF log, which may follow a launcher's banner. */
export function sarifFindings(output: string): Located[] | undefined {
  const runs = at(logIn(output), "runs");
  if (!Array.isArray(runs)) return undefined;
  return runs
    .flatMap((run) => listAt(run, "results"))
    .filter(
      (result) =>
        (at(result, "kind") ?? "fail") === "fail" && listAt(result, "suppressions").length === 0,
    )
    .map(toLocated);
}

/** Whether a SARIF log says that its tool did not finish. */
export function sarifSaysFailed(output: string): boolean {
  return listAt(logIn(output), "runs")
    .flatMap((run) => listAt(run, "invocations"))
    .some((invocation) => at(invocation, "executionSuccessful") === false);
}

function logIn(output: string): unknown {
  if (!output.includes('"runs"')) return undefined;
  try {
    return JSON.parse(output.slice(output.search(/^\{/m), output.lastIndexOf("}") + 1));
  } catch {
    return undefined;
  }
}

function toLocated(result: unknown): Located {
  const place = at(listAt(result, "locations")[0], "physicalLocation");
  const [uri, line] = [at(place, "artifactLocation", "uri"), at(place, "region", "startLine")];
  const words = [at(result, "ruleId"), at(result, "message", "text")];
  return {
    path: typeof uri === "string" ? pathOf(uri) : undefined,
    line: typeof line === "number" && Number.isInteger(line) && line > 0 ? line : undefined,
    message:
      words.filter((word) => typeof word === "string").join(": ") || "A result with no message.",
    severity: SEVERITY_OF_LEVEL.get(at(result, "level")),
  };
}

function pathOf(uri: string): string {
  try {
    return uri.startsWith("file:") ? fileURLToPath(uri) : decodeURIComponent(uri);
  } catch {
    return uri;
  }
}

function at(value: unknown, ...keys: string[]): unknown {
  return keys.reduce((inner, key) => (isObject(inner) ? inner[key] : undefined), value);
}

function listAt(value: unknown, key: string): unknown[] {
  const list = at(value, key);
  return Array.isArray(list) ? list : [];
}
