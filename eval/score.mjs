/** Whether a finding is at one of a planted drift's places: a line that holds `text`, or a path and words that it `mentions`. */
function finds(finding, { at }, files) {
  return at.some(({ path, text, mentions }) => {
    if (finding.path !== path && !finding.path?.startsWith(`${path}/`)) return false;
    if (mentions) return new RegExp(mentions, "i").test(`${finding.message}\n${finding.evidence}`);
    const length = finding.quote?.split("\n").length ?? 1;
    const lines = files[path].split("\n").slice(finding.line - 1, finding.line - 1 + length);
    return lines.some((line) => line.includes(text));
  });
}

/** Scores one rule's result. `result` is undefined where no answer was given. */
export function scoreResult({ name, rule, files, planted }, result) {
  const findings = result?.findings.filter(({ source }) => source === "agent") ?? [];
  const isFound = (drift) => findings.some((finding) => finds(finding, drift, files));
  const isFalse = (finding) => !planted.some((drift) => finds(finding, drift, files));
  const usage = result?.judgement?.usage;
  return {
    name,
    rule,
    judged: result?.status === "clean" || result?.status === "findings",
    detail: result ? result.detail : "No usable answer.",
    found: planted.filter(isFound).map((drift) => drift.name),
    missed: planted.filter((drift) => !isFound(drift)).map((drift) => drift.name),
    false: findings.filter(isFalse).map(({ path, message }) => `${path}: ${message}`),
    builtIn: (result?.findings.length ?? 0) - findings.length,
    rejected: result?.rejected?.length ?? 0,
    tokens: usage ? Object.values(usage).reduce((sum, tokens) => sum + tokens) : null,
  };
}

/** A drift that is reported at two of its places counts once. A ratio with nothing under it is null. */
export function total(scores) {
  const sum = (amount) => scores.reduce((all, score) => all + amount(score), 0);
  const [found, missed, wrong] = ["found", "missed", "false"].map((key) =>
    sum((s) => s[key].length),
  );
  const share = (other) => (found + other > 0 ? found / (found + other) : null);
  return {
    repositories: scores.length,
    unjudged: sum((score) => Number(!score.judged)),
    found,
    missed,
    false: wrong,
    builtIn: sum((score) => score.builtIn),
    rejected: sum((score) => score.rejected),
    precision: share(wrong),
    recall: share(missed),
    tokens: scores.some((score) => score.tokens !== null) ? sum((s) => s.tokens ?? 0) : null,
  };
}
