import { clip, foldSpace } from "../../domain/text.js";
import {
  type ConstructKind,
  emptySyntax,
  type FunctionFacts,
  type Syntax,
  type TypeKind,
} from "../facts.js";

export interface Span {
  start: number;
  end: number;
}

/** What a variable was given: the result of `table[key]`, or a function that imports by name. */
type Held = "lookup" | "loader";

interface Scope {
  end: number;
  name: string;
  function?: FunctionFacts;
  variables?: Map<string, Held>;
}

const ANONYMOUS = "(anonymous)";

/** Gathers a file's syntax from any parser that visits parents before children, in source order. */
export class Recorder {
  readonly syntax: Syntax = emptySyntax();
  readonly #text: string;
  readonly #lineStarts = [0];
  readonly #file: Scope = { end: Infinity, name: "" };
  readonly #scopes: Scope[] = [this.#file];

  constructor(text: string) {
    this.#text = text;
    for (let at = text.indexOf("\n"); at !== -1; at = text.indexOf("\n", at + 1)) {
      this.#lineStarts.push(at + 1);
    }
  }

  lineAt(offset: number): number {
    let [low, high] = [0, this.#lineStarts.length];
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      if ((this.#lineStarts[middle] ?? 0) <= offset) low = middle;
      else high = middle;
    }
    return low + 1;
  }

  excerpt({ start, end }: Span): string {
    return clip(foldSpace(this.#text.slice(start, Math.min(end, start + 200))), 80);
  }

  import(span: Span, specifier: string, typeOnly = false, names?: string[]): void {
    this.syntax.imports.push({ specifier, line: this.lineAt(span.start), typeOnly, names });
  }

  computedImport(span: Span): void {
    const line = this.lineAt(span.start);
    this.syntax.imports.push({
      specifier: this.excerpt(span),
      line,
      typeOnly: false,
      computed: true,
    });
  }

  function(span: Span, name = ANONYMOUS): void {
    const facts = {
      name: this.#qualified(span, name),
      line: this.lineAt(span.start),
      endLine: this.lineAt(span.end - 1),
      complexity: 1,
    };
    this.syntax.functions.push(facts);
    this.#scopes.push({ end: span.end, name: facts.name, function: facts });
  }

  class(span: Span, name = ANONYMOUS): void {
    const scope = { end: span.end, name: this.#qualified(span, name) };
    this.#scopes.push(scope);
  }

  branch(span: Span): void {
    const around = this.#scopeAt(span).function;
    if (around) around.complexity++;
  }

  type(span: Span, name: string, ...kinds: TypeKind[]): void {
    this.syntax.types.push({ name, line: this.lineAt(span.start), kinds });
  }

  construct(span: Span, kind: ConstructKind): void {
    this.syntax.constructs.push({ kind, line: this.lineAt(span.start), text: this.excerpt(span) });
  }

  /** Notes what a variable holds, so that a later `variable()` is known for a dynamic call or an import. */
  bind(span: Span, variable: string, held: Held): void {
    (this.#scopeAt(span).variables ??= new Map()).set(variable, held);
  }

  holds(span: Span, variable: string, held: Held): boolean {
    this.#scopeAt(span);
    return this.#scopes.some(({ variables }) => variables?.get(variable) === held);
  }

  #qualified(span: Span, name: string): string {
    const outer = this.#scopeAt(span).name;
    return clip(outer ? `${outer}.${name}` : name, 200);
  }

  #scopeAt({ start }: Span): Scope {
    while ((this.#scopes.at(-1) ?? this.#file).end <= start) this.#scopes.pop();
    return this.#scopes.at(-1) ?? this.#file;
  }
}
