/** The lines of a CODEOWNERS file. What a pattern means is for each server to say. */
export function codeOwnersEntries(text: string): { pattern: string; owners: string[] }[] {
  return text.split("\n").flatMap((line) => {
    const words: string[] = line.match(/(?:\\.|\S)+/g) ?? [];
    const comment = words.findIndex((word) => word.startsWith("#"));
    const [pattern, ...owners] = comment < 0 ? words : words.slice(0, comment);
    return pattern ? [{ pattern, owners }] : [];
  });
}
