import { READINESS_IDS } from "../domain/score.js";
import type { Builtin } from "./check.js";

const GITLEAKS = "gitleaks --version && gitleaks detect --source . --no-banner --exit-code 1";
const TAG_LOOP =
  /^for v in \$\(grep -oP \S+ \S+ CHANGELOG\.md\); do git tag -l "v\$v" \| grep -q "v\$v" \|\| echo "MISSING: v\$v"; done$/;

/** Every built-in check, by the id of its file in rules/. Each loads only when a rule needs it. */
export const BUILTINS: ReadonlyMap<string, Builtin> = new Map(
  Object.entries<Builtin>({
    "documentation-freshness": {
      load: () => import("./documentation-freshness/check.js"),
      fixes: true,
      byDefault: true,
    },
    "dependency-currency": {
      load: () => import("./dependency-currency/check.js"),
      byDefault: true,
      online: true,
    },
    "snapshot-staleness": { load: () => import("./snapshot-staleness.js"), byDefault: true },
    "observability-archive": {
      load: () => import("./observability-archive.js"),
      fixes: true,
      byDefault: true,
    },
    "secret-scanner-operational": {
      load: () => import("./secret-scanner-operational.js"),
      program: "gitleaks",
      standsInFor: (command) => command === GITLEAKS,
    },
    "shell-syntax": {
      load: () => import("./shell-syntax.js"),
      hasNoThreshold: true,
      byDefault: true,
    },
    "shell-strict-mode": { load: () => import("./shell-strict-mode/check.js"), byDefault: true },
    "stale-todos": { load: () => import("./stale-todos/check.js"), byDefault: true },
    "onboarding-document-staleness": { load: () => import("./onboarding-document-staleness.js") },
    "objection-record-freshness": {
      load: () => import("./objection-record-freshness.js"),
      byDefault: true,
    },
    "redirect-sunset": {
      load: () => import("./redirect-sunset.js"),
      byDefault: true,
      standsInFor: (command, repo) => {
        const [, script] =
          /^(?:bash )?(\S*check-redirect-sunsets\.sh)(?: [\w./-]+)?$/.exec(command) ?? [];
        return script !== undefined && !repo.kindOf(script);
      },
    },
    "template-currency": { load: () => import("./template-currency.js") },
    "command-prompt-sync": {
      load: () => import("./command-prompt-sync/check.js"),
      byDefault: true,
    },
    "convention-file-sync": { load: () => import("./convention-file-sync/check.js") },
    "reflection-driven-regression-detection": {
      load: () => import("./reflection-driven-regression-detection/check.js"),
      byDefault: true,
    },
    "reflection-log-aged-out-review": { load: () => import("./reflection-log-aged-out-review.js") },
    architecture: { load: () => import("./architecture/check.js"), hasNoThreshold: true },
    "complexity-hotspots": { load: () => import("./complexity-hotspots.js") },
    "coupling-trend": { load: () => import("./coupling-trend/check.js") },
    "harness-assets": { load: () => import("./harness-assets/check.js"), hasNoThreshold: true },
    "git-clean": { load: () => import("./git-clean.js"), hasNoThreshold: true, readsNoFiles: true },
    "git-secrets": { load: () => import("./git-secrets/check.js") },
    "no-build-output": { load: () => import("./no-build-output/check.js"), hasNoThreshold: true },
    "deps-pinned": { load: () => import("./deps-pinned.js"), hasNoThreshold: true },
    "file-adr": { load: () => import("./file-adr.js") },
    "ci-green": {
      load: () => import("./ci-green/check.js"),
      hasNoThreshold: true,
      readsNoFiles: true,
      online: true,
    },
    scorecard: { load: () => import("./scorecard/check.js"), online: true },
    "agent-readiness": { load: () => import("./agent-readiness/check.js") },
    "release-tag-completeness": {
      load: () => import("./release-tag-completeness/check.js"),
      standsInFor: (command) => TAG_LOOP.test(command),
    },
    "plugin-manifest-currency": {
      load: () => import("./plugin-manifest-currency/check.js"),
      hasNoThreshold: true,
    },
    "reflection-log-archival-of-promoted-entries": {
      load: () => import("./reflection-log-archival-of-promoted-entries.js"),
      fixes: true,
      hasNoThreshold: true,
      standsInFor: (command, repo) => {
        const [, script] =
          /^(?:bash )?(\S*archive-promoted-reflections(?:\.sh)?)$/.exec(command) ?? [];
        return script !== undefined && !repo.kindOf(script);
      },
    },
    "orphaned-code": { load: () => import("./orphaned-code/check.js"), hasNoThreshold: true },
    "skipped-tests": { load: () => import("./skipped-tests/check.js") },
    "lint-suppressions": {
      load: () => import("./lint-suppressions/check.js"),
      hasNoThreshold: true,
    },
    "environment-variables": {
      load: () => import("./environment-variables/check.js"),
      hasNoThreshold: true,
    },
    pattern: { load: () => import("./pattern.js"), isGeneral: true },
    "cross-reference": {
      load: () => import("./cross-reference.js"),
      isGeneral: true,
      hasNoThreshold: true,
    },
    ...Object.fromEntries(
      READINESS_IDS.map((id): [string, Builtin] => [
        id,
        {
          load: async () => ({
            check: (await import("./agent-readiness/single-check.js")).readinessCheck(id),
          }),
        },
      ]),
    ),
  }),
);
