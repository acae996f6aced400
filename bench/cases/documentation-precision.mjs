import { readFileSync } from "node:fs";
import { findClone, resultAt } from "../documentation.mjs";

const OWN_LABELS = new URL("../documentation-labels.json", import.meta.url);
const RULE = "documentation-freshness";

const isOfRule = ({ rule = RULE }) => rule === RULE;
const isAt = (label, finding) => label.path === finding.path && label.line === finding.line;
const percent = (part, whole) => (100 * part) / whole;

/** `right`, `noise` or `wrong`, or undefined for a finding that nobody labelled. */
function labelOf(finding, { labels, wrongClasses = [] }) {
  const matches = ({ pathRegex, messageRegex }) =>
    new RegExp(pathRegex).test(finding.path) && new RegExp(messageRegex).test(finding.message);
  const own = labels.filter(isOfRule).find((label) => isAt(label, finding));
  return own?.label ?? (wrongClasses.filter(isOfRule).some(matches) ? "wrong" : undefined);
}

/**
 * The file is a JSON array of { repo, commit, labels: [{ rule?, path, line, label }], wrongClasses? }, all model-labelled.
 * Findings with no label are listed and counted apart, since the shares hold only once there are none.
 */
export default function* documentationPrecision({ repos, labels = OWN_LABELS }) {
  const name = "documentation, % of labelled findings right";
  const tallies = [];
  for (const entry of JSON.parse(readFileSync(labels, "utf8"))) {
    const { root, skipped } = findClone(repos, entry.repo);
    if (skipped) return yield { name, skipped };
    const { findings } = resultAt(root, entry.repo, entry.commit);
    const unlabelled = findings.filter((finding) => labelOf(finding, entry) === undefined);
    for (const { path, line } of unlabelled) console.log(`no label: ${entry.repo} ${path}:${line}`);
    const wanted = entry.labels.filter(isOfRule).filter(({ label }) => label === "right");
    tallies.push({
      right: findings.filter((finding) => labelOf(finding, entry) === "right").length,
      labelled: findings.length - unlabelled.length,
      unlabelled: unlabelled.length,
      wanted: wanted.length,
      kept: wanted.filter((label) => findings.some((finding) => isAt(label, finding))).length,
    });
  }
  const sum = (key) => tallies.reduce((total, tally) => total + tally[key], 0);
  const share = (part, whole) => ({
    value: percent(sum(part), sum(whole)),
    detail: `${sum(part)} of ${sum(whole)}`,
  });
  const each = tallies
    .filter(({ labelled }) => labelled > 0)
    .map(({ right, labelled }) => percent(right, labelled));
  const mean = each.reduce((total, one) => total + one, 0) / each.length;
  yield { name: `${name}, pooled`, atLeast: 90, ...share("right", "labelled") };
  yield {
    name: `${name}, mean`,
    value: mean,
    atLeast: 90,
    detail: `${each.length} repositories with any`,
  };
  yield { name: "documentation, findings with no label", value: sum("unlabelled") };
  yield {
    name: "documentation, % of right findings still reported",
    atLeast: 85,
    ...share("kept", "wanted"),
  };
}
