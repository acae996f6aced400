/** One part of what `init` would do. */
export interface Piece {
  /** Put to a person on a terminal. */
  question: string;
  /** The answer under `--yes`. */
  byDefault: boolean;
  /** Content by path, for the files that would change. */
  files: Map<string, string>;
  /** What the user should know once the files are written. */
  advice: string[];
  /** Why something that is there stays as it is, and how to switch. */
  kept: string[];
}

export function piece(question: string, parts: Partial<Piece> = {}): Piece {
  return { question, byDefault: true, files: new Map(), advice: [], kept: [], ...parts };
}

export interface InitOptions {
  /** The eight core rules whether they apply or not, beside the others that do. */
  all?: boolean;
  source?: string;
  /** Left undefined, these three stay as the workflow has them. */
  agent?: boolean;
  pullRequests?: boolean;
  enterprise?: boolean;
  /** Whether the hook passes broken references to the model. Left undefined, it stays as it is. */
  tellModel?: boolean;
  /** False leaves these out. */
  workflow?: boolean;
  claude?: boolean;
  dryRun?: boolean;
}
