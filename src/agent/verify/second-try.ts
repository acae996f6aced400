import type { Answer, RawClaim } from "../answer.js";
import type { Assignment } from "../assignment.js";
import { checkClaim } from "./answer.js";

/** The first answer with the model's second try. What was verified stays, and so does a failed claim that was not tried again. */
export async function withSecondTry(
  assignment: Assignment,
  first: Answer,
  second: Answer,
): Promise<Answer> {
  const checked = await Promise.all(
    first.findings.map((claim) => checkClaim(assignment, claim, { needsBecause: true })),
  );
  const failed = first.findings.filter((_, index) => "reason" in (checked[index] ?? {}));
  const sound = first.findings.filter((claim) => !failed.includes(claim));
  const retries = second.findings.filter(
    (claim) => !sound.some((other) => evidenceOf(other) === evidenceOf(claim)),
  );
  const gaps = new Map(
    [...first.notChecked, ...second.notChecked].map((gap) => [JSON.stringify(gap), gap]),
  );
  return {
    findings: [...sound, ...second.findings, ...notRetried(failed, retries)],
    notChecked: [...gaps.values()],
  };
}

function evidenceOf({ path, quote, missing, because }: RawClaim): string {
  return JSON.stringify([path, quote, missing, because]);
}

/** Each retry stands in for one failed claim: the one that it is most like. */
function notRetried(failed: RawClaim[], retries: RawClaim[]): RawClaim[] {
  const [left, unpaired] = [new Set(failed), new Set(retries)];
  for (const keys of [["path", "message"], ["message"], ["quote"], ["path"]]) {
    for (const retry of unpaired) {
      const claim = [...left].find((each) => keys.every((k) => each[k] && each[k] === retry[k]));
      if (!claim) continue;
      left.delete(claim);
      unpaired.delete(retry);
    }
  }
  return [...left];
}
