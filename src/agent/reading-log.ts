/** Which lines of which files the model has been shown. */
export class ReadingLog {
  readonly #files = new Map<string, { total: number; seen: Set<number> }>();

  note(path: string, first: number, shown: number, total: number): void {
    const file = this.#files.get(path) ?? { total, seen: new Set<number>() };
    this.#files.set(path, file);
    for (let step = 0; step < shown; step++) file.seen.add(first + step);
  }

  /** The files of which every line was shown. */
  readInFull(): string[] {
    return [...this.#files]
      .filter(([, { total, seen }]) => seen.size >= total)
      .map(([path]) => path);
  }
}
