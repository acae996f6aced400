import { type Finding, SECRET_KIND } from "../domain/finding.js";
import type { Result } from "../domain/result.js";
import { clip } from "../domain/text.js";
import type { Repo } from "../repo/repo.js";

const AROUND = 2;
const MAX_EXCERPTS = 200;

/** Adds the source lines around findings, so that a saved report can show them. */
export async function withExcerpts(
  results: readonly Result[],
  repo: Repo,
  mask: (text: string) => string,
): Promise<Result[]> {
  const findings = results.flatMap((result) => result.findings);
  if (!findings.some(({ line }) => line !== undefined)) return [...results];
  // Masking knows only the shapes it knows, so a file that holds a secret shows no lines at all.
  const leaking = new Set(
    findings.filter(({ kind }) => kind === SECRET_KIND).map(({ path }) => path),
  );
  const shown = new Set((await repo.files()).filter((path) => !leaking.has(path)));
  const texts = new Map<string, string[]>();
  const linesOf = (path: string): string[] => {
    if (!texts.has(path)) texts.set(path, mask(smallText(repo, path)).split("\n"));
    return texts.get(path) ?? [];
  };
  const add = (finding: Finding, index: number): Finding => {
    const { path, line } = finding;
    if (!path || !line || !shown.has(path) || index >= MAX_EXCERPTS) return finding;
    const firstLine = Math.max(1, line - AROUND);
    const lines = linesOf(path)
      .slice(firstLine - 1, line + AROUND)
      .map((text) => clip(text, 240));
    return lines.some(Boolean) ? { ...finding, excerpt: { firstLine, lines } } : finding;
  };
  return results.map((result) => ({ ...result, findings: result.findings.map(add) }));
}

function smallText(repo: Repo, path: string): string {
  try {
    const text = repo.text(path) ?? "";
    return text.length > 1_000_000 || text.includes("\0") ? "" : text;
  } catch {
    // The finding stands without its excerpt.
    return "";
  }
}
