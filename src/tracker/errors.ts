/**
 * `not-set-up`: there is no repository or no token, so nothing was asked.
 * `unavailable`: an outage or a lost reply, so a write may have gone through all the same.
 */
export type TrackerFault = "not-set-up" | "refused" | "rate-limited" | "unavailable";

export class TrackerError extends Error {
  override readonly name = "TrackerError";
  readonly fault: TrackerFault;
  readonly remedy: string;
  readonly status: number | undefined;

  constructor(fault: TrackerFault, problem: string, remedy: string, status?: number) {
    super(problem);
    this.fault = fault;
    this.remedy = remedy;
    this.status = status;
  }
}

export const TRY_AGAIN = "Run it again when the server answers.";

/** How a server says that it has no such endpoint. */
export const ABSENT = [404, 405, 501] as const;

export function isRefusal(error: unknown, ...statuses: number[]): boolean {
  if (!(error instanceof TrackerError) || error.fault !== "refused") return false;
  return statuses.length === 0 || statuses.includes(error.status ?? 0);
}

/** The answer, or undefined where the server refuses with one of `statuses`, or with any if none is given. */
export async function unlessRefused<T>(
  answer: Promise<T>,
  ...statuses: number[]
): Promise<T | undefined> {
  try {
    return await answer;
  } catch (error) {
    if (isRefusal(error, ...statuses)) return undefined;
    throw error;
  }
}

export function unreadableReply(what: string): TrackerError {
  return new TrackerError(
    "unavailable",
    `The server's reply was not ${what}.`,
    `Check that GITHUB_API_URL names the API, not the web site. ${TRY_AGAIN}`,
  );
}
