import { READINESS_IDS } from "../domain/score.js";
import type { Builtin } from "./check.js";

const GITLEAKS = "gitleaks --version && gitleaks detect --source . --no-banner --exit-code 1";

/** Every built-in check, by the id of its file in rules/. Each loads only when a rule needs it. */
export const BUILTINS: ReadonlyMap<string, Builtin> = new Map(
  Object.entries<Builtin>({
    "documentation-freshness": { load: () => import("./documentation/check.js"), byDefault: true },
    "dependency-currency": {
      load: () => import("./dependencies/check.js"),
      byDefault: true,
      online: true,
    },
    "snapshot-staleness": { load: () => import("./snapshots/staleness.js"), byDefault: true },
    "observability-archive": { load: () => import("./snapshots/archive.js"), byDefault: true },
    "secret-scanner-operational": {
      load: () => import("./secrets/scanner-operational.js"),
      program: "gitleaks",
      standsInFor: (command) => command === GITLEAKS,
    },
    "shell-syntax": { load: () => import("./shell/syntax.js"), byDefault: true },
    "shell-strict-mode": { load: () => import("./shell/strict-mode.js"), byDefault: true },
    "stale-todos": { load: () => import("./todos/stale-todos.js"), byDefault: true },
    "onboarding-document-staleness": { load: () => import("./freshness/onboarding.js") },
    "objection-record-freshness": {
      load: () => import("./freshness/objection-records.js"),
      byDefault: true,
    },
    "redirect-sunset": {
      load: () => import("./freshness/redirect-sunset.js"),
      byDefault: true,
      standsInFor: (command, repo) => {
        const [, script] =
          /^(?:bash )?(\S*check-redirect-sunsets\.sh)(?: [\w./-]+)?$/.exec(command) ?? [];
        return script !== undefined && !repo.kindOf(script);
      },
    },
    "template-currency": { load: () => import("./freshness/template-currency.js") },
    "command-prompt-sync": { load: () => import("./sync/command-prompt.js"), byDefault: true },
    "convention-file-sync": { load: () => import("./sync/convention-files.js") },
    "reflection-driven-regression-detection": {
      load: () => import("./reflections/regression.js"),
      byDefault: true,
    },
    "reflection-log-aged-out-review": { load: () => import("./reflections/aged-out.js") },
    architecture: { load: () => import("./architecture/check.js") },
    "complexity-hotspots": { load: () => import("./trends/complexity-hotspots.js") },
    "coupling-trend": { load: () => import("./trends/coupling-trend.js") },
    "harness-assets": { load: () => import("./assets/check.js") },
    "git-clean": { load: () => import("./hygiene/git-clean.js") },
    "git-secrets": { load: () => import("./hygiene/git-secrets.js") },
    "no-build-output": { load: () => import("./hygiene/no-build-output.js") },
    "deps-pinned": { load: () => import("./hygiene/deps-pinned.js") },
    "file-adr": { load: () => import("./hygiene/file-adr.js") },
    "ci-green": { load: () => import("./hygiene/ci-green.js"), online: true },
    scorecard: { load: () => import("./scorecard/check.js"), online: true },
    "agent-readiness": { load: () => import("./readiness/agent-readiness.js") },
    ...Object.fromEntries(
      READINESS_IDS.map((id): [string, Builtin] => [
        id,
        {
          load: async () => ({
            check: (await import("./readiness/single-check.js")).readinessCheck(id),
          }),
        },
      ]),
    ),
  }),
);
