import { isOpen, SEVERITIES } from "../../domain/finding.js";
import type { Report } from "../../domain/report.js";
import { didRun, type Result } from "../../domain/result.js";
import { count } from "../../domain/text.js";
import { fixHint, summaryLines } from "../wording.js";
import { type Content, markup } from "./markup.js";
import { page, provenance } from "./page.js";
import { banner, prose, tiles } from "./parts.js";
import { ruleSections } from "./rules.js";

export function runPage(report: Report, all = false): string {
  return page({
    kind: "Garbage Collection Results",
    heading: report.repository ?? report.folder ?? "This repository",
    about: provenance(report),
    body: [
      verdict(report),
      report.failures.map((failure) => banner("bad", "An action failed", prose(failure))),
      counts(report),
      prose(fixHint(report)),
      ruleSections(report, { all }),
      summaryLines(report).map((line) => markup`<p class="soft">${line}</p>`),
    ],
  });
}

/** The run in one sentence. It is green only when every rule that was meant to run looked at everything. */
export function verdict({ results, summary, since }: Report): Content {
  const { findings, unknown, partial, skipped } = summary;
  const ran = results.filter(didRun).length;
  const noun = since ? "new finding" : "open finding";
  const found = findings > 0 ? count(findings, noun) : `No ${noun}s`;
  const sentences = [
    ran > 0 ? `${found} from the ${count(ran, "rule")} that ran.` : "Nothing was checked.",
    unknown > 0 && `${count(unknown, "rule")} could not run.`,
    partial > 0 && `${count(partial, "rule")} left something unchecked.`,
    skipped > 0 && `${count(skipped, "rule was", "rules were")} skipped.`,
  ];
  const wasLeftOut = results.some(({ reason }) => reason === "needs-agent" || reason === "offline");
  const calm = partial > 0 || wasLeftOut ? "part" : "good";
  const tone = findings > 0 ? "bad" : unknown > 0 || ran === 0 ? "doubt" : calm;
  return banner(tone, sentences.filter(Boolean).join(" "));
}

function counts({ results, summary }: Report): Content {
  const open = results.flatMap(({ findings }) => findings.filter(isOpen));
  const bySeverity = SEVERITIES.flatMap((severity) => {
    const n = open.filter((finding) => finding.severity === severity).length;
    const isNoun = severity === "error" || severity === "warning";
    return n > 0 ? [isNoun ? count(n, severity) : `${n} ${severity}`] : [];
  });
  const isClean = ({ status, notChecked }: Result): boolean =>
    status === "clean" && notChecked.length === 0;
  const broken = results.filter((result) => result.broken).length;
  return tiles([
    {
      value: summary.findings,
      label: "Open findings",
      note: bySeverity.join(", "),
      tone: "bad",
      href: "#findings",
    },
    {
      value: summary.unknown,
      label: "Could not run",
      note: broken > 0 ? `${broken} broken` : undefined,
      tone: "doubt",
      href: "#unknown",
    },
    { value: summary.partial, label: "Partly not checked", tone: "part", href: "#not-checked" },
    { value: summary.skipped, label: "Skipped", tone: "quiet", href: "#not-checked" },
    { value: results.filter(isClean).length, label: "Clean", tone: "good", href: "#rules" },
  ]);
}
