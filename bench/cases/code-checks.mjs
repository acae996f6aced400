import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { findClone } from "../documentation.mjs";
import { harnessGc, milliseconds, race, scratch } from "../measure.mjs";

const REPOSITORIES = ["vitejs/vite", "Habitat-Thinking/ai-literacy-superpowers"];
const STOCK = [
  "orphaned-code",
  "skipped-tests",
  "lint-suppressions",
  "environment-variables",
  "release-tag-completeness",
  "plugin-manifest-currency",
  "reflection-log-archival-of-promoted-entries",
];
const GENERAL = `## Garbage Collection

### pattern
- **Tool**: builtin:pattern
- **Pattern**: \`@ts-expect-error|\\bdebugger\\b\`

### cross-reference
- **Tool**: builtin:cross-reference
- **Each**: \`process\\.env\\.(\\w+)\`
- **Appears in**: *.md
`;

/** Each check alone against Documentation freshness, all with empty state. */
export default function* codeChecks({ repos }) {
  const harness = join(scratch(), "HARNESS.md");
  writeFileSync(harness, GENERAL);
  const ids = [...STOCK, "pattern", "cross-reference"];
  for (const repository of REPOSITORIES) {
    const { root: cwd, skipped } = findClone(repos, repository);
    if (skipped) {
      yield { name: `code checks on ${repository}`, skipped };
      continue;
    }
    const running = (id) => () =>
      harnessGc(["run", id, "--harness", harness, "--format", "json"], { cwd });
    const [documentation, ...times] = race(5, ...["documentation-freshness", ...ids].map(running));
    for (const [index, time] of times.entries()) {
      const name = `${ids[index]} ÷ documentation on ${repository}`;
      yield {
        name,
        value: time / documentation,
        atMost: 1,
        detail: milliseconds(time, documentation),
      };
    }
  }
}
