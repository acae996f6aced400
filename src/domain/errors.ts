/** Bad usage or unusable input: exit 2, with no stack trace. Thrown in a check, it makes that rule unknown. */
export class InputError extends Error {
  override readonly name = "InputError";
  readonly remedy: string;

  /** `problem` starts with its place, such as `HARNESS.md:12:`, where it has one. */
  constructor(problem: string, remedy: string) {
    super(problem);
    this.remedy = remedy;
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The `code` of a system error, such as ENOENT. */
export function codeOf(error: unknown): string | undefined {
  return error instanceof Error && "code" in error ? String(error.code) : undefined;
}
