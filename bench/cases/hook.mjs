import { rmSync } from "node:fs";
import { join } from "node:path";
import { harnessGc, makeRepo, milliseconds, race, run, scratch } from "../measure.mjs";

const SCRIPTS = 2000;

function rule(name, enforcement, tool) {
  return `### ${name}

- **What it checks**: Whether the repository has drifted from what ${name} asks of it, in \`docs/\`
  or anywhere else, since the last run
- **Frequency**: weekly
- **Enforcement**: ${enforcement}
- **Tool**: ${tool}
- **Auto-fix**: false

`;
}

function harness(rules) {
  return `# Harness\n\n## Garbage Collection\n\n${rules.join("")}`;
}

let sessions = 0;

function hook(cwd, home, session = `session-${++sessions}`) {
  const input = JSON.stringify({ session_id: session, cwd, stop_hook_active: false });
  return harnessGc(["hook"], {
    cwd,
    input,
    env: { HARNESS_GC_HOME: home, CLAUDE_PROJECT_DIR: cwd },
  });
}

function expectNews({ stdout }, words) {
  if (!stdout.includes(words)) throw new Error(`The hook did not say "${words}": ${stdout}`);
}

export default function* hookCase() {
  // Agent rules fill the file, so that every turn falls to Snapshot staleness.
  const others = Array.from({ length: 110 }, (_, n) =>
    rule(`Rule ${n}`, "agent", "harness-gc agent"),
  );
  const text = harness([rule("Snapshot staleness", "deterministic", "file date check"), ...others]);
  const cwd = makeRepo({ "HARNESS.md": text });
  const home = scratch();
  expectNews(hook(cwd, home, "seen"), "no health snapshot");

  const [checked, next, first, bare] = race(
    31,
    () => hook(cwd, home, "seen"),
    () => hook(cwd, home),
    () => hook(cwd, scratch()),
    () => run(process.execPath, ["-e", "0"]),
  );
  const against = (name, ms, atMost) => ({
    name: `hook, ${name} ÷ node -e 0`,
    value: ms / bare,
    atMost,
    detail: milliseconds(ms, bare),
  });
  yield against("conversation already checked", checked, 1.5);
  yield against("Snapshot staleness with a 1,000-line HARNESS.md", next, 4);
  yield against("the same, the first time that it sees that HARNESS.md", first);

  const watched = makeRepo({
    "HARNESS.md": harness([rule("Documentation freshness", "agent", "harness-gc agent")]),
    "README.md": "Read the [guide](guide.md).\n",
    "guide.md": "# Guide\n",
    ...Object.fromEntries(Array.from({ length: 1000 }, (_, n) => [`src/${n % 20}/${n}.js`, ""])),
  });
  rmSync(join(watched, "guide.md"));
  expectNews(hook(watched, home, "seen"), "broken 1 reference");
  const [unchanged, bareAgain] = race(
    31,
    () => hook(watched, home, "seen"),
    () => run(process.execPath, ["-e", "0"]),
  );
  yield {
    name: "hook, watching references with nothing changed ÷ node -e 0",
    value: unchanged / bareAgain,
    atMost: 2.5,
    detail: milliseconds(unchanged, bareAgain),
  };

  const scripts = Array.from({ length: SCRIPTS }, (_, n) => [
    `scripts/${n % 20}/${n}.sh`,
    `#!/usr/bin/env bash\nset -euo pipefail\necho ${n}\n${n % 100 === 0 ? "fi\n" : ""}`,
  ]);
  const many = makeRepo({
    "HARNESS.md": harness([rule("Shell syntax", "deterministic", "builtin:shell-syntax")]),
    ...Object.fromEntries(scripts),
  });
  const [ms] = race(5, () => {
    const done = hook(many, scratch());
    if (done.stdout.includes("did not finish")) return { ms: Infinity };
    expectNews(done, `has ${SCRIPTS / 100} findings`);
    return done;
  });
  yield {
    name: "hook, seconds to finish Shell syntax on 2,000 scripts",
    value: ms / 1000,
    atMost: 5,
  };
}
