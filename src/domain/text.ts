import { isUtf8 } from "node:buffer";

/** Decodes UTF-8, UTF-16 or Windows-1252 as an editor would, without the byte-order mark. */
export function decodeText(bytes: Uint8Array): string {
  const wide = utf16Order(bytes);
  if (wide) return new TextDecoder(wide).decode(bytes);
  if (isUtf8(bytes)) {
    const mark = bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf ? 3 : 0;
    return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString("utf8", mark);
  }
  const lenient = new TextDecoder().decode(bytes);
  // One damaged byte among good UTF-8 must not turn the rest into mojibake.
  return /[\u0080-\ufffc]/.test(lenient) ? lenient : decodeWindows1252(bytes);
}

/** The same text in UTF-8, which most files are already. */
export function asUtf8(bytes: Buffer): Buffer {
  return isUtf8(bytes) && !utf16Order(bytes) ? bytes : Buffer.from(decodeText(bytes));
}

function utf16Order(bytes: Uint8Array): "utf-16le" | "utf-16be" | undefined {
  const { 0: a, 1: b, 2: c, 3: d } = bytes;
  if ((a === 0xff && b === 0xfe) || (a && b === 0 && c && d === 0)) return "utf-16le";
  if ((a === 0xfe && b === 0xff) || (a === 0 && b && c === 0 && d)) return "utf-16be";
  return undefined;
}

// Node 20's decoder reads this range as Latin-1 control characters.
const WINDOWS_1252 = "€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ";

function decodeWindows1252(bytes: Uint8Array): string {
  return Buffer.from(bytes)
    .toString("latin1")
    .replace(/[\x80-\x9f]/g, (char) => WINDOWS_1252.charAt(char.charCodeAt(0) - 0x80));
}

/** Text as every reader wants it: decoded, with `\n` for every line ending. */
export function readableText(bytes: Uint8Array): string {
  return withUnixLines(decodeText(bytes));
}

export function withUnixLines(text: string): string {
  return text.includes("\r") ? text.replace(/\r\n?/g, "\n") : text;
}

/** One expression that matches what any of `parts` does, so that a long one can be written in pieces. */
export function anyOf(parts: readonly RegExp[], flags?: string): RegExp {
  return new RegExp(parts.map(({ source }) => source).join("|"), flags);
}

export function foldSpace(text: string): string {
  return text.replace(/\s+/g, " ").trim();
}

/** At most `limit` UTF-16 units, ending in an ellipsis where it was cut. */
export function clip(text: string, limit: number): string {
  if (text.length <= limit) return text;
  return `${text.slice(0, limit - 1).replace(/[\ud800-\udbff]$/, "")}…`;
}

/** `1 file`, `2 files`. */
export function count(n: number, singular: string, plural = `${singular}s`): string {
  return `${n} ${n === 1 ? singular : plural}`;
}

/** The first few items, and how many more there are. */
export function listSome(items: readonly string[], most = 5): string {
  const shown = items.slice(0, most).join(", ");
  return items.length > most ? `${shown} and ${items.length - most} more` : shown;
}

/** The line, from 1, that holds the character at `offset`. */
export function lineAt(text: string, offset: number): number {
  let line = 1;
  for (let at = text.indexOf("\n"); at !== -1 && at < offset; at = text.indexOf("\n", at + 1))
    line++;
  return line;
}

// eslint-disable-next-line no-control-regex -- these are the characters to be shown
const CONTROLS = /[\x00-\x08\x0a-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]/g;

/** One line in which control and text-direction characters are spelled out, so that none acts. */
export function printable(text: string): string {
  return text.replace(CONTROLS, (char) =>
    char === "\n" ? "\\n" : `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

/** One word for a POSIX shell. */
export function shellWord(text: string): string {
  return /^[\w@%+=:,./-]+$/.test(text) ? text : `'${text.replaceAll("'", `'\\''`)}'`;
}

export function lineCount(text: string): number {
  return lineAt(text, text.length - 1);
}

/** An expression that matches any of these whole names, given with white space between. `*` stands for any letters. */
export function anyName(names: string): RegExp {
  return new RegExp(`^(?:${names.trim().split(/\s+/).join("|").replaceAll("*", "\\w*")})$`);
}
