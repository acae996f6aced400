/** Why a conversation gave no verdict. It makes that rule unknown, and the run goes on. */
export class AgentFailure extends Error {
  override readonly name = "AgentFailure";
  readonly remedy: string;

  constructor(cause: string, remedy: string) {
    super(cause);
    this.remedy = remedy;
  }
}

export const RUN_AGAIN = "Run it again, or try another --model.";
