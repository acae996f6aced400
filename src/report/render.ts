import type { Report } from "../domain/report.js";
import { annotations } from "./github.js";
import { runPage } from "./html/run-page.js";
import { inertJson } from "./escape-terminal.js";
import { markdownReport } from "./markdown.js";
import { sarifReport } from "./sarif.js";
import { type TextOptions, textReport } from "./text.js";
import type { Format } from "./formats.js";

/** A report in one of the formats. `github` gives the annotations. */
export function render(report: Report, format: Format = "text", options: TextOptions = {}): string {
  switch (format) {
    case "text":
      return textReport(report, options);
    case "markdown":
      return markdownReport(report);
    case "json":
      return inertJson(report);
    case "sarif":
      return sarifReport(report);
    case "github":
      return annotations(report);
    case "html":
      return runPage(report, options.all);
  }
}
