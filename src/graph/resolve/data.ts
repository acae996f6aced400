import { isObject } from "../../domain/json.js";

/** What lies at a path of keys in a manifest, whose shape nothing guarantees. */
export function valueAt(data: unknown, ...keys: string[]): unknown {
  return keys.reduce((value, key) => (isObject(value) ? value[key] : undefined), data);
}

export function entriesOf(data: unknown): [string, unknown][] {
  return isObject(data) ? Object.entries(data) : [];
}

/** Every string in a value, at any depth, in order. */
export function stringsIn(data: unknown): string[] {
  if (typeof data === "string") return [data];
  return typeof data === "object" && data !== null ? Object.values(data).flatMap(stringsIn) : [];
}
