import { printable } from "../domain/text.js";

/** What a patch says of itself, in lines before the first diff, which `git apply` passes over. */
export interface PatchHeader {
  /** The ids of the rules that it fixes. */
  rules: string[];
  /** The models and agents that wrote part of it. */
  models: string[];
}

const RULE = "Harness-GC-Rule: ";
const MODEL = "Harness-GC-Model: ";

export function withHeader(diff: Buffer, { rules, models }: PatchHeader): Buffer {
  const lines = [...rules.map((id) => RULE + id), ...models.map((name) => MODEL + name)];
  return Buffer.concat([Buffer.from(`${lines.map(printable).join("\n")}\n\n`), diff]);
}

export function readHeader(patch: Buffer): PatchHeader {
  const lines =
    patch
      .toString("utf8", 0, 65_536)
      .split(/^(?:diff --git|---) /m, 1)[0]
      ?.split("\n") ?? [];
  const values = (label: string): string[] =>
    lines.filter((line) => line.startsWith(label)).map((line) => line.slice(label.length).trim());
  return { rules: values(RULE), models: values(MODEL) };
}
