import { harnessGc, makeRepo, milliseconds, race, run } from "../measure.mjs";

const SCRIPTS = 2000;

const LOOPS = `
for script in scripts/*/*.sh; do bash -n "$script" 2>/dev/null || echo "$script"; done
for script in scripts/*/*.sh; do grep -q 'set -euo pipefail' "$script" || echo "$script"; done`;

/** About thirty lines. One in a hundred is broken, and another is not strict. */
function script(n) {
  const steps = [1, 2, 3].map(
    (step) => `
step_${step}() {
  local target="\${1:-build-${n}}"
  mkdir -p "$target"
  for file in "$target"/*.txt; do
    if [[ -f "$file" ]]; then
      printf '%s: %s\\n' "$file" "$(wc -l <"$file")"
    fi
  done
}
step_${step} "$@"`,
  );
  const strict = n % 100 === 1 ? "" : "set -euo pipefail";
  return ["#!/usr/bin/env bash", strict, ...steps, n % 100 === 0 ? "fi\n" : ""].join("\n");
}

export default function* shell() {
  const files = Array.from({ length: SCRIPTS }, (_, n) => [`scripts/${n % 20}/${n}.sh`, script(n)]);
  const cwd = makeRepo(Object.fromEntries(files));
  const checks = () =>
    harnessGc(["run", "shell-syntax", "shell-strict-mode", "--format", "json"], { cwd });
  const loops = () => run("bash", ["--norc", "-c", LOOPS], { cwd });

  const found = JSON.parse(checks().stdout).results.flatMap(({ findings }) => findings);
  const paths = found.map(({ path }) => path).sort();
  if (paths.join() !== loops().stdout.trim().split("\n").sort().join()) {
    throw new Error("The shell checks and the loops do not report the same scripts.");
  }

  const [ours, plain] = race(5, checks, loops);
  yield {
    name: "both shell checks ÷ bash -n and grep loops, on 2,000 scripts",
    value: ours / plain,
    atMost: 1 / 3,
    detail: milliseconds(ours, plain),
  };
}
