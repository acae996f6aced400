export const CONSTRUCTS = [
  "any",
  "assert",
  "broad-except",
  "cast",
  "debugger",
  "dynamic-call",
  "dynamic-import",
  "empty-catch",
  "eval",
  "exec",
  "getattr",
  "non-null",
  "panic",
  "placeholder-body",
  "print",
  "type-ignore",
] as const;
export type ConstructKind = (typeof CONSTRUCTS)[number];

export const TYPE_KINDS = [
  "alias",
  "class",
  "dataclass",
  "enum",
  "exception",
  "interface",
  "protocol",
  "struct",
] as const;
export type TypeKind = (typeof TYPE_KINDS)[number];

/** An import as it is written. */
export interface ImportSite {
  specifier: string;
  line: number;
  typeOnly: boolean;
  /** What follows `import` in Python's `from a import b`: each may be a module. */
  names?: string[];
  /** The specifier is an expression, known only when the code runs. */
  computed?: boolean;
}

export interface FunctionFacts {
  /** With the classes and functions around it, such as `Cart.total`. */
  name: string;
  line: number;
  endLine: number;
  /** McCabe's: one, plus one for each branch. A nested function counts by itself. */
  complexity: number;
}

interface TypeDeclaration {
  name: string;
  line: number;
  kinds: TypeKind[];
}

interface Construct {
  kind: ConstructKind;
  line: number;
  /** The start of its source, on one line. Of a dynamic call, what is called. */
  text: string;
}

interface ParseFailure {
  line?: number;
  message: string;
}

/** What a parser sees in one file. It depends on the content and the extension alone, so it can be cached. */
export interface Syntax {
  imports: ImportSite[];
  functions: FunctionFacts[];
  types: TypeDeclaration[];
  constructs: Construct[];
  /** When present, the lists are empty and prove nothing. */
  failure?: ParseFailure;
}

export interface Facts extends Syntax {
  lines: number;
}

export function emptySyntax(): Syntax {
  return { imports: [], functions: [], types: [], constructs: [] };
}

export function failedSyntax(message: string, line?: number): Syntax {
  return { ...emptySyntax(), failure: { line, message } };
}
