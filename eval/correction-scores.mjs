const mean = (values) =>
  values.length > 0 ? values.reduce((a, b) => a + b) / values.length : null;
const share = (part, whole) => (whole > 0 ? part / whole : null);

/** Whether a finding's quote touches the lines that a correction changed. */
function isAt(finding, { path, lines: [first, last] }) {
  const end = finding.line + (finding.quote?.split("\n").length ?? 1) - 1;
  return finding.path === path && finding.line <= last && end >= first;
}

/**
 * Scores one checkout. `result` is undefined where no answer was given. `labels` maps `ID/FINGERPRINT` to
 * right, noise or wrong. A finding at a correction's lines is right unless it has another label.
 */
export function scoreCheckout(
  { id, repo, corrections },
  { worklist, briefing },
  result,
  labels = {},
) {
  const findings = (result?.findings ?? [])
    .filter(({ source }) => source === "agent")
    .map((finding) => {
      const key = `${id}/${finding.fingerprint}`;
      const isAtCorrection = corrections.some((correction) => isAt(finding, correction));
      const { path, line, quote, message, evidence } = finding;
      return {
        key,
        path,
        line,
        quote,
        message,
        evidence,
        isAtCorrection,
        label: labels[key] ?? (isAtCorrection ? "right" : null),
      };
    });
  const usage = result?.judgement?.usage;
  return {
    id,
    repo,
    judged: result?.status === "clean" || result?.status === "findings",
    corrections: corrections.map((correction) => ({
      ...correction,
      onWorklist: worklist.includes(correction.path),
      found: findings.some((finding) => isAt(finding, correction) && finding.label !== "wrong"),
      foundByBuiltIn: (result?.findings ?? []).some(
        (finding) => finding.source !== "agent" && isAt(finding, correction),
      ),
    })),
    findings,
    rejected: result?.rejected?.length ?? 0,
    coverage: result?.coverage ?? null,
    briefingCharacters: briefing.length,
    tokens: usage ? Object.values(usage).reduce((sum, tokens) => sum + tokens) : null,
  };
}

/** Counts and ratios over some checkouts. A ratio with nothing under it is null, and so is precision while a finding has no label. */
export function pooled(scores) {
  const sum = (amount) => scores.reduce((all, score) => all + (amount(score) ?? 0), 0);
  const corrections = scores.flatMap((score) => score.corrections);
  const findings = scores.flatMap((score) => score.findings);
  const [onWorklist, found, foundByBuiltIn] = ["onWorklist", "found", "foundByBuiltIn"].map(
    (key) => corrections.filter((each) => each[key]).length,
  );
  const [right, unlabelled] = ["right", null].map(
    (label) => findings.filter((each) => each.label === label).length,
  );
  return {
    corrections: corrections.length,
    unjudged: sum((score) => Number(!score.judged)),
    onWorklist,
    found,
    foundByBuiltIn,
    findings: findings.length,
    right,
    unlabelled,
    rejected: sum((score) => score.rejected),
    worklistHit: share(onWorklist, corrections.length),
    recall: share(found, corrections.length),
    precision: unlabelled > 0 ? null : share(right, findings.length),
    coverage: share(
      sum((score) => score.coverage?.read),
      sum((score) => score.coverage?.total),
    ),
    tokens: scores.some((score) => score.tokens !== null) ? sum((score) => score.tokens) : null,
  };
}

/** The figures of each repository, of all together, and the mean of the repositories' ratios. */
export function summary(scores) {
  const repos = [...new Set(scores.map(({ repo }) => repo))].sort();
  const rows = repos.map((repo) => [repo, pooled(scores.filter((score) => score.repo === repo))]);
  const means = ["worklistHit", "recall", "precision", "coverage"].map((key) => [
    key,
    mean(rows.map(([, row]) => row[key]).filter((ratio) => ratio !== null)),
  ]);
  return { ...Object.fromEntries(rows), Pooled: pooled(scores), Mean: Object.fromEntries(means) };
}
