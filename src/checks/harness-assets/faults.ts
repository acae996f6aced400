import type { Observation } from "../../domain/finding.js";
import { lineAt } from "../../domain/text.js";
import { type Asset, STAMP, versionsBehind } from "./assets.js";

const RENEW = "Run `harness-gc init`, which says how to go on if you have edited the file.";

export function missing({ name, path }: Asset, evidence: string): Observation {
  return {
    subject: "missing",
    kind: "missing-asset",
    path,
    message: `The harness-gc ${name} is missing.`,
    evidence,
    remedy: `Run \`harness-gc init\`. If you do without it, add ${path} to this rule's Exclude.`,
  };
}

export function switchedOff({ name, path }: Asset, why: string, remedy: string): Observation {
  return {
    subject: "switched-off",
    kind: "disabled-asset",
    path,
    severity: "error",
    message: `The harness-gc ${name} is switched off: ${why}.`,
    remedy,
  };
}

export function behind({ name, path }: Asset, subject: string, why: string): Observation {
  const message = `The harness-gc ${name} has fallen behind: ${why}.`;
  return { subject, kind: "outdated-asset", path, message, remedy: RENEW };
}

/** A finding if `text`, the asset's file, names an older template than this program's. */
export function fromOlderTemplate(asset: Asset, text: string): Observation[] {
  const stamp = STAMP.exec(text);
  const lag = versionsBehind(asset, text) ?? 0;
  if (!stamp || lag <= 0) return [];
  const why = `it is from template ${stamp[1]}, and the current one is ${Number(stamp[1]) + lag}`;
  return [{ ...behind(asset, "older-template", why), line: lineAt(text, stamp.index) }];
}
