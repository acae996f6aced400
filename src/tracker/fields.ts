/** A field of a reply, which a server may leave out or give as null. */
export function text(value: unknown): string | undefined {
  return typeof value === "string" ? value : undefined;
}
