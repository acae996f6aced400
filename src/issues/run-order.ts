import { DAY_MS } from "../domain/dates.js";
import type { Report } from "../domain/report.js";

/** Whether a run at `time` came after the report. One far in the future, from a slip with --now, blocks no real run. */
export function isLater(time: string | undefined, { startedAt }: Report): boolean {
  const [theirs, ours, now] = [Date.parse(time ?? ""), Date.parse(startedAt), Date.now()];
  return theirs > ours && !(theirs > now + 90 * DAY_MS && ours < now + DAY_MS);
}
