import { formatOf } from "../documents.js";
import type { Loss } from "./losses.js";

/** Whether code gives the string as the name of something, and does not merely use it. */
export function namesItsOwn(name: string, source: string): boolean {
  return new RegExp(
    `(\\b(name|id|key)["']? ?[:=] *|(tool|register|command|rule|event|option|setting)\\w*\\(\\s*|\\b(options|opts|kwargs|config|settings)(\\[|\\.(get|pop|fetch)\\())["'\`]${name}["'\`]`,
    "i",
  ).test(source);
}

/** In JavaScript a tool has the name that it is registered by, whatever the function behind it is called. */
export function mayBeRegistered({ kind, name, path }: Loss): boolean {
  return (
    kind === "literal" && /^[a-z]+([_-][a-z]+)+$/.test(name) && formatOf(path) === "javascript"
  );
}

/** A tool is registered by a call, or is an object with a name and then a description. */
export function isRegistered(name: string, code: string): boolean {
  const quoted = `["'\`]${name}["'\`]`;
  return new RegExp(
    `(\\.t|T)ool\\(\\s*(\\{\\s*name: )?${quoted}|\\bname ?[:=] ${quoted}[,;]\\s*(\\w+ )*description ?[:=]`,
  ).test(code);
}
