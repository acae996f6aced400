import { deflateSync, inflateSync } from "node:zlib";

/** Deflated JSON in base64, which is safe inside a marker. */
export function pack(data: unknown): string {
  return deflateSync(JSON.stringify(data)).toString("base64");
}

/** Throws for text that is damaged. */
export function unpack(text: string): unknown {
  const json = inflateSync(Buffer.from(text, "base64"), { maxOutputLength: 2 ** 23 });
  return JSON.parse(json.toString());
}
