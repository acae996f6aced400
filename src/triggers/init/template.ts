import { STAMP, templateText } from "../../checks/harness-assets/assets.js";
import { foldSpace } from "../../domain/text.js";
import { digest } from "../../state/home.js";

/** By name: text for an `#@insert name` line, or whether to keep the lines from `#@if name` to `#@end`. */
type Values = Record<string, string | boolean | undefined>;

export function fill(template: string, values: Values): string {
  let isKept = true;
  const lines = templateText(template).split("\n");
  return lines
    .flatMap((line) => {
      const [, indent, directive, name = ""] = /^( *)#@(if|end|insert) ?(\S*)$/.exec(line) ?? [];
      if (directive === "if" || directive === "end") {
        isKept = directive === "end" || Boolean(values[name]);
        return [];
      }
      if (!isKept) return [];
      if (!directive) return [line];
      const inserted = String(values[name] || "").trimEnd();
      return inserted ? inserted.split("\n").map((each) => each && indent + each) : [];
    })
    .join("\n");
}

/** Adds to the stamp a checksum of `ours`: the part of the text that is not the user's to edit. */
export function sealed(text: string, ours = text): string {
  return text.replace(STAMP, `harness-gc template $1 (${checksum(ours)})`);
}

/** Whether this part of a file is still as `init` wrote it, so that replacing it loses nothing. */
export function isUnedited(ours: string): boolean {
  return STAMP.exec(ours)?.[2] === checksum(ours);
}

/** Whether the file says the same as `text`, however the team's formatter has laid it out. */
export function saysTheSame(existing: string | undefined, text: string): boolean {
  return existing !== undefined && withoutStyle(existing) === withoutStyle(text);
}

function checksum(text: string): string {
  return digest(withoutStyle(text.replace(STAMP, ""))).slice(0, 8);
}

function withoutStyle(text: string): string {
  return foldSpace(text).replaceAll("'", '"');
}
