import { jsonText } from "../domain/json.js";
import { printable } from "../domain/text.js";

/** Text that a GitHub Actions log shows and does not obey: it acts on `::` at a line's start and on `##[` anywhere. */
export function withoutWorkflowCommands(text: string): string {
  return text.replace(/^([^\S\n]*)::/gm, "$1\\::").replaceAll("##[", "##\\[");
}

/** Lines that are safe on a terminal and in a CI log. */
export function plainLines(text: string): string[] {
  return withoutWorkflowCommands(text.split("\n").map(printable).join("\n")).split("\n");
}

/** JSON that parses to the same data, with nothing in it that a terminal or a CI log would act on. */
export function inertJson(data: unknown): string {
  return jsonText(data).replace(
    /[\x7f-\x9f\u2028-\u202e\u2066-\u2069]|(?<=##)\[/g,
    (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}
