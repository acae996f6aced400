import { fileURLToPath } from "node:url";
import type { Severity } from "../../domain/finding.js";
import { isObject } from "../../domain/json.js";
import { clip, foldSpace } from "../../domain/text.js";
import { embeddedJson } from "./json-report.js";
import type { Located } from "./located.js";
import type { Places } from "./places.js";

const SEVERITY_OF_LEVEL = new Map<unknown, Severity>([
  ["error", "error"],
  ["note", "info"],
]);

/** The results of a SARIF log, which may follow a launcher's banner. */
export function sarifFindings(output: string, places: Places): Located[] | undefined {
  const runs = at(logIn(output), "runs");
  return Array.isArray(runs) ? runs.flatMap((run) => resultsOf(run, places)) : undefined;
}

const SARIF_START =
  /^\{[^[]{0,500}?(?:"\$schema"\s*:\s*"[^"]{0,200}sarif|"runs"\s*:\s*\[\s*\{\s*"(?:tool|results|invocations)"|"version"\s*:\s*"2\.1\.0"\s*,\s*"runs")/m;

/** Whether the output starts a SARIF log that cannot be read to its end. */
export function isBrokenSarif(output: string): boolean {
  return SARIF_START.test(output) && !Array.isArray(at(logIn(output), "runs"));
}

/** Whether a SARIF log says that its tool did not finish. */
export function sarifSaysFailed(output: string): boolean {
  return listAt(logIn(output), "runs")
    .flatMap((run) => listAt(run, "invocations"))
    .some((invocation) => at(invocation, "executionSuccessful") === false);
}

function logIn(output: string): unknown {
  return output.includes('"runs"') ? embeddedJson(output) : undefined;
}

function resultsOf(run: unknown, places: Places): Located[] {
  const tools = [at(run, "tool", "driver"), ...listAt(at(run, "tool"), "extensions")];
  const rules = new Map(
    tools.flatMap((tool) => listAt(tool, "rules")).map((rule) => [at(rule, "id"), rule]),
  );
  return listAt(run, "results")
    .filter(
      (result) =>
        (at(result, "kind") ?? "fail") === "fail" && listAt(result, "suppressions").length === 0,
    )
    .map((result) => {
      const place = at(listAt(result, "locations")[0], "physicalLocation");
      const line = at(place, "region", "startLine");
      const words = [textAt(result, "ruleId"), textAt(result, "message", "text")];
      const index = at(result, "ruleIndex") ?? at(result, "rule", "index");
      const rule =
        rules.get(at(result, "ruleId") ?? at(result, "rule", "id")) ??
        (typeof index === "number" ? listAt(tools[0], "rules")[index] : undefined);
      return {
        path: pathIn(at(place, "artifactLocation"), run, places),
        line: typeof line === "number" && Number.isInteger(line) && line > 0 ? line : undefined,
        message:
          words.filter((word) => word !== undefined).join(": ") || "A result with no message.",
        severity: SEVERITY_OF_LEVEL.get(at(result, "level")),
        toolFingerprint: fingerprintOf(result),
        advice: helpOf(rule),
      };
    });
}

function fingerprintOf(result: unknown): string | undefined {
  const [parts] = [at(result, "fingerprints"), at(result, "partialFingerprints")]
    .map((given) => (isObject(given) ? Object.entries(given).sort() : []))
    .filter(({ length }) => length > 0);
  return parts && JSON.stringify([at(result, "ruleId"), parts]);
}

function helpOf(rule: unknown): string | undefined {
  const [text = ""] = ["help", "fullDescription"]
    .flatMap((key) => [textAt(rule, key, "text"), textAt(rule, key, "markdown")])
    .filter((given) => given?.trim());
  const link = textAt(rule, "helpUri");
  const help = clip(foldSpace(text), 500);
  if (!link) return help || undefined;
  return `${help}${/[^.!?:…。]$/.test(help) ? "." : ""} See ${link}`.trim();
}

/** A base that is not here, such as a container's folder, is taken for the root. */
function pathIn(location: unknown, run: unknown, places: Places): string | undefined {
  const uri = textAt(location, "uri");
  if (uri === undefined) return undefined;
  const base = textAt(run, "originalUriBaseIds", textAt(location, "uriBaseId") ?? "", "uri");
  return (base && places.existing(`${pathOf(base)}/${pathOf(uri)}`)) || pathOf(uri);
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

function textAt(value: unknown, ...keys: string[]): string | undefined {
  const text = at(value, ...keys);
  return typeof text === "string" ? text : undefined;
}
