import { isObject } from "../../domain/json.js";

// Manifests and services hold much that is not ours to validate: a value of another type reads as absent.

export function tableAt(value: unknown, ...keys: string[]): Record<string, unknown> {
  const found = keys.reduce((outer, key) => (isObject(outer) ? outer[key] : undefined), value);
  return isObject(found) ? found : {};
}

export function tablesOf(value: unknown): Record<string, unknown>[] {
  return Array.isArray(value) ? value.filter(isObject) : [];
}

export function textOf(value: unknown): string | undefined {
  return typeof value === "string" ? value : undefined;
}

export function textsOf(value: unknown): string[] {
  return Array.isArray(value) ? value.filter((item) => typeof item === "string") : [];
}
