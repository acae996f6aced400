import type { ScoreReport } from "../../domain/score.js";
import { page, provenance } from "./page.js";
import { tiles } from "./parts.js";
import { scorecardSection, scoreDetails, scoreTiles } from "./scores.js";

export function scorePage(report: ScoreReport): string {
  return page({
    kind: "Score",
    heading: report.repository ?? report.folder ?? "This repository",
    about: provenance(report),
    body: [tiles(scoreTiles(report)), scorecardSection(report.scorecard), scoreDetails(report)],
  });
}
