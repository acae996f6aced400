import type { ScoreReport } from "../domain/score.js";
import { inertJson, withoutWorkflowCommands } from "./escape-terminal.js";

export const SCORE_FORMATS = ["text", "markdown", "json", "html"] as const;
export type ScoreFormat = (typeof SCORE_FORMATS)[number];

export async function renderScore(
  report: ScoreReport,
  format: ScoreFormat,
  style: { colour: boolean },
): Promise<string> {
  switch (format) {
    case "text":
      return withoutWorkflowCommands((await import("./score-text.js")).scoreText(report, style));
    case "markdown":
      return (await import("./score-markdown.js")).scoreMarkdown(report);
    case "json":
      return inertJson(report);
    case "html":
      return (await import("./html/score-page.js")).scorePage(report);
  }
}
