import type { Finding } from "../../domain/finding.js";
import { secretMasker } from "../../domain/secrets.js";
import { count, listSome } from "../../domain/text.js";
import type { FileChange } from "../../fixes/file-change.js";
import { canParse } from "../../fixes/syntax.js";
import { languageOf } from "../../repo/languages.js";
import type { Proposal } from "./gate.js";
import { describe } from "./targets.js";

const MAX_REASONS = 50;

export const NOT_TESTED = "It is not tested: there is no Verify command.";

/** How a fix was verified, a sentence for each part. */
export function proofLines(
  rules: readonly string[],
  gone: readonly Finding[],
  changes: readonly FileChange[],
  verify: readonly string[],
): string[] {
  const written = changes.flatMap(({ path, after }) => (after ? [path] : []));
  const unparsed = written.filter((path) => languageOf(path) && !canParse(path));
  const isRerun = gone.length === 0 || gone.some(({ source }) => source !== "agent");
  return [
    ...(isRerun
      ? rules.map((name) => `The rule "${name}" ran again in a copy, and found nothing new.`)
      : []),
    ...(gone.some(({ source }) => source === "agent")
      ? ["What a model had quoted is gone. The model was not asked again."]
      : []),
    ...(written.some(canParse) ? ["No edited file stopped parsing."] : []),
    ...(unparsed.length > 0 ? [`There is no parser for ${listSome(unparsed)}.`] : []),
    ...(verify.length > 0
      ? verify.map((command) => `\`${command}\` passed before and after.`)
      : [NOT_TESTED]),
  ];
}

export function authorLine(model: string | undefined): string {
  return model ? `A model wrote it (${model}).` : "No model wrote it.";
}

export function proposalOf(
  fix: {
    title: string;
    gone: readonly Finding[];
    reason: string;
    changes: FileChange[];
    proof: string[];
  },
  env: NodeJS.ProcessEnv,
): Proposal {
  const { title, gone, reason, changes, proof } = fix;
  const mask = secretMasker(env);
  const more =
    gone.length > MAX_REASONS ? [`And ${count(gone.length - MAX_REASONS, "more finding")}.`] : [];
  const reasons =
    gone.length > 0 ? [...gone.slice(0, MAX_REASONS).map(describe), ...more] : [reason];
  return { title, reasons: reasons.map(mask), proof: proof.map(mask), changes };
}
