import type { Review } from "../domain/review.js";
import type { Assignment, EarlierFinding, Carried } from "./assignment.js";
import { checkClaim } from "./verify/answer.js";
import type { Verified } from "./verify/claim.js";

type Context = Pick<Assignment, "view" | "rule">;

const IN_DOUBT = "What it contradicted has changed since. The next review reads it again.";

/** The findings of `reviews` whose quote is still there, or whose absence still holds, at today's lines. */
export async function carriedFindings(context: Context, reviews: Review[]): Promise<Carried[]> {
  const carried: Carried[] = [];
  for (const kept of reviews.flatMap(({ findings }) => findings)) {
    const whole = await checkClaim(context, { remedy: "-", ...kept }, { isEarlier: true });
    const isInDoubt = "reason" in whole;
    const checked = isInDoubt ? await ownSide(context, kept) : whole;
    if (!checked) continue;
    const observation = {
      ...checked.observation,
      carriedOver: true,
      ...(isInDoubt && { evidence: IN_DOUBT }),
    };
    carried.push({ ...checked, observation, kept, isInDoubt });
  }
  return carried;
}

async function ownSide(
  context: Context,
  { path, line, quote, missing, message, remedy = "-" }: EarlierFinding,
): Promise<Verified | undefined> {
  const claim = { path, line, quote, missing, message, remedy };
  const checked = await checkClaim(context, claim, { isEarlier: true });
  return "reason" in checked ? undefined : checked;
}

/** What the model is asked to confirm: the findings that are carried, and those `filed` as issues that still stand. */
export async function openFindings(
  context: Context,
  carried: Carried[],
  filed: EarlierFinding[],
): Promise<EarlierFinding[]> {
  const open = carried.map(({ kept, because, observation }): EarlierFinding => ({
    ...kept,
    because,
    line: observation.line,
  }));
  for (const finding of filed) {
    const checked = finding.quote ? await ownSide(context, finding) : undefined;
    if (finding.quote && !checked) continue;
    const { line } = checked?.observation ?? finding;
    const isKnown = open.some(
      (other) =>
        other.path === finding.path &&
        (other.message === finding.message || (line !== undefined && other.line === line)),
    );
    if (!isKnown) open.push({ ...finding, line });
  }
  return open;
}
