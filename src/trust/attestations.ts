import { join } from "node:path";
import * as z from "zod";
import { DAY_MS, isoDay, monthsBefore } from "../domain/dates.js";
import { validated } from "../domain/json.js";
import { type Outcome, ran, unknown } from "../domain/outcome.js";
import type { Frequency, Rule } from "../domain/rule.js";
import { foldSpace } from "../domain/text.js";
import type { Repo } from "../repo/repo.js";
import { digest } from "../state/home.js";
import { readStored, writeStored } from "../state/stored.js";

export const ATTESTATIONS = ".harness-gc/attestations.json";

const attestation = z.looseObject({
  rule: z.string(),
  receipt: z.string().trim().min(1),
  by: z.string(),
  at: z.iso.datetime({ offset: true }),
  ruleHash: z.string(),
});
const attestationsFile = z.looseObject({
  version: z.literal(1),
  attestations: z.array(attestation),
});

export type Attestation = z.infer<typeof attestation>;

export function readAttestations(repo: Repo): Attestation[] {
  const data = readStored(join(repo.root, ATTESTATIONS), 1, ATTESTATIONS);
  const remedy = "Fix that entry, or remove it and run `harness-gc attest` again.";
  return data ? validated(attestationsFile, data, ATTESTATIONS, remedy).attestations : [];
}

/** The earlier ones stay, as the record of who vouched for what. */
export function attest(
  repo: Repo,
  rule: Rule,
  given: { receipt: string; by: string; now: Date },
): void {
  const { receipt, by, now } = given;
  const entry = { rule: rule.id, receipt, by, at: now.toISOString(), ruleHash: hashOf(rule) };
  writeStored(join(repo.root, ATTESTATIONS), {
    version: 1,
    attestations: [...readAttestations(repo), entry],
  });
}

export function attestedOutcome(
  rule: Rule,
  attestations: readonly Attestation[],
  now: Date,
): Outcome {
  const needed = (detail: string): Outcome =>
    unknown(
      "needs-attestation",
      detail,
      `Check it, then run: harness-gc attest ${rule.id} --receipt TEXT`,
    );
  // A day's grace for clocks that disagree; beyond it, a date in the future would never lapse.
  const latest = attestations.findLast(
    (each) => each.rule === rule.id && Date.parse(each.at) <= now.getTime() + DAY_MS,
  );
  if (!latest) return needed("Nobody has attested it.");
  const at = new Date(latest.at);
  if (latest.ruleHash !== hashOf(rule))
    return needed(`The rule's text has changed since it was attested on ${isoDay(at)}.`);
  if (hasLapsed(rule.frequency, at, now))
    return needed(`The ${rule.frequency} attestation of ${isoDay(at)} has lapsed.`);
  return ran([], { notes: [`Attested by ${latest.by} on ${isoDay(at)}: ${latest.receipt}`] });
}

function hasLapsed(frequency: Frequency, at: Date, now: Date): boolean {
  if (frequency === "manual") return false;
  if (frequency === "daily" || frequency === "weekly") {
    return now.getTime() - at.getTime() >= (frequency === "daily" ? 1 : 7) * DAY_MS;
  }
  return isoDay(at) <= isoDay(monthsBefore(now, frequency === "monthly" ? 1 : 3));
}

// Wrapping a line differently does not change what was vouched for.
function hashOf(rule: Rule): string {
  return digest(foldSpace(rule.text));
}
