import { TrackerError, isRefusal } from "../tracker/errors.js";

/** Collects the server's faults. One that concerns a single issue is passed over; any other stops all further requests. */
export class Faults {
  readonly messages: string[] = [];
  isStopped = false;

  async attempt(work: () => Promise<void>): Promise<void> {
    if (this.isStopped) return;
    try {
      await work();
    } catch (error) {
      if (!(error instanceof TrackerError)) throw error;
      const message = `Issues could not be filed. ${error.message} ${remedyFor(error)}`;
      if (!this.messages.includes(message)) this.messages.push(message);
      this.isStopped = !isRefusal(error, 404, 422);
    }
  }
}

function remedyFor(error: TrackerError): string {
  if (isRefusal(error, 403)) {
    return "The token needs permission to write issues: in a workflow, `issues: write`.";
  }
  const isPassing = error.fault === "unavailable" || error.fault === "rate-limited";
  return isPassing ? `${error.remedy} The next run finishes the job.` : error.remedy;
}
