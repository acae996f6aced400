import { findNodeAtLocation, type Node, parseTree } from "jsonc-parser";
import * as z from "zod";
import { InputError } from "../../domain/errors.js";
import { isObject, parseJson } from "../../domain/json.js";
import { suggest } from "../../domain/suggest.js";
import { lineAt } from "../../domain/text.js";

export type Place = readonly (string | number)[];

/** An object that refuses a key it does not know, and says which was meant. */
export function exactly<Shape extends z.ZodRawShape>(
  shape: Shape,
): z.ZodObject<Shape, z.core.$strict> {
  return z.strictObject(shape, {
    error: (issue) =>
      issue.code === "unrecognized_keys"
        ? suggest(issue.keys[0] ?? "", Object.keys(shape))
        : undefined,
  });
}

/** A versioned JSON file that people edit. Each complaint about it has a line, a key and a remedy. */
export class EditedFile {
  readonly #name: string;
  readonly #text: string;
  readonly #data: unknown;
  readonly #tree: Node | undefined;

  constructor(name: string, text: string) {
    this.#name = name;
    this.#text = text;
    this.#data = parseJson(text, name);
    this.#tree = parseTree(text);
  }

  /** The line of a value, or of the nearest thing around it that is there. */
  lineOf(place: Place): number {
    const node = this.#nodeAt(place);
    if (node) return lineAt(this.#text, node.offset);
    return place.length === 0 ? 1 : this.lineOf(place.slice(0, -1));
  }

  error(place: Place, problem: string, remedy: string, line = this.lineOf(place)): InputError {
    const key = place.map((step) => (typeof step === "number" ? `[${step}]` : `.${step}`)).join("");
    return new InputError(
      `${this.#name}:${line}: ${key.replace(/^\./, "") || "The file"} ${problem}.`,
      remedy,
    );
  }

  /** `example` says what a sound file, or the part at a place, looks like. */
  read<T>(schema: z.ZodType<T>, example: (place: Place) => string): T {
    const version = isObject(this.#data) ? this.#data.version : undefined;
    if (typeof version === "number" && version > 1) {
      throw this.error(
        ["version"],
        `is ${version}, and this harness-gc reads up to 1`,
        "Upgrade harness-gc.",
      );
    }
    const parsed = schema.safeParse(this.#data);
    if (!parsed.success) throw this.#explain(parsed.error.issues, example);
    if (this.#tree) this.#refuseRepeatedKeys(this.#tree, []);
    return parsed.data;
  }

  #explain(issues: z.core.$ZodIssue[], example: (place: Place) => string): InputError {
    // A misspelt key is also a missing one, and the misspelling is the better news.
    const issue = issues.find(({ code }) => code === "unrecognized_keys") ?? issues[0];
    const place = (issue?.path ?? []).filter((step) => typeof step !== "symbol");
    if (issue?.code === "unrecognized_keys") {
      return this.error([...place, issue.keys[0] ?? ""], "is no known key", issue.message);
    }
    const node = this.#nodeAt(place);
    if (!node) return this.error(place, "is missing", example(place));
    if (issue?.code === "invalid_value" && node.type === "string" && issue.values.length > 1) {
      const word = String(node.value);
      return this.error(place, `cannot be "${word}"`, suggest(word, issue.values.map(String)));
    }
    return this.error(place, complaintOf(issue), example(place));
  }

  // JSON.parse keeps the last of two, which would drop a constraint unseen.
  #refuseRepeatedKeys({ type, children = [] }: Node, place: Place): void {
    const seen = new Set<string | number>();
    children.forEach((child, index) => {
      const [key, value = child] = type === "object" ? (child.children ?? []) : [];
      const step = key ? String(key.value) : index;
      if (seen.has(step)) {
        throw this.error(
          [...place, step],
          "is given twice",
          "Merge the two.",
          lineAt(this.#text, child.offset),
        );
      }
      seen.add(step);
      this.#refuseRepeatedKeys(value, [...place, step]);
    });
  }

  #nodeAt(place: Place): Node | undefined {
    return this.#tree && findNodeAtLocation(this.#tree, [...place]);
  }
}

const TYPE_NAMES: Record<string, string> = {
  array: "a list",
  boolean: "true or false",
  int: "a whole number",
  number: "a number",
  object: "an object",
  string: "a text in quotes",
};

function complaintOf(issue: z.core.$ZodIssue | undefined): string {
  switch (issue?.code) {
    case "invalid_type":
      return `must be ${TYPE_NAMES[issue.expected] ?? issue.expected}`;
    case "invalid_value":
      return `must be ${issue.values.map((value) => JSON.stringify(value)).join(" or ")}`;
    case "too_small":
      if (issue.origin === "number") return `must be at least ${issue.minimum}`;
      return issue.minimum === 1 ? "must not be empty" : `needs at least ${issue.minimum} entries`;
    case "custom":
      return issue.message;
    default:
      return "cannot be used";
  }
}
