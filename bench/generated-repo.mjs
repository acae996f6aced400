import { run, scratch } from "./measure.mjs";

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const put = (path, text) => `M 644 inline ${path}\ndata ${Buffer.byteLength(text)}\n${text}\n`;
const sourcePath = (index) => `src/area${index % 50}/part${index}.ts`;
const TOPICS = ["cache", "build", "token", "deploy", "lint", "queue", "schema", "retry", "index"];

/**
 * A repository with something for every default rule, all of it in proportion to `scale`. At 1 it has 1,000 source
 * files, 200 documents, 1,000 commits and 200 TODOs. Each document names one removed file and one removed function.
 */
export function generateRepo(scale) {
  const [files, documents, commits, few] = [1000, 200, 1000, 50].map((count) => count * scale);
  const source = (index, revision) =>
    `${index % 5 === 0 ? `// TODO: split part ${index}\n` : ""}export function run${index}() {\n  return ${revision};\n}\n`;
  const page = (index) =>
    times(10, (part) => {
      const other = (index * 10 + part) % files;
      const link = `[more](page${(index + 1) % documents}.md#part-${part})`;
      return `## Part ${part}\n\n\`${sourcePath(other)}\` has \`run${other}()\`: ${link}.\n\n`;
    }).join("") + `See \`old/page${index}.ts\` and \`retired${index}()\`.\n`;
  const reflection = (index) =>
    `\n---\n\n- **Date**: 2024-01-${10 + (index % 18)}\n- **Task**: task ${index}\n` +
    `- **Surprise**: The ${TOPICS[index % 9]} step${index} broke on input${index % 97}\n- **Proposal**: none\n`;
  const packages = times(files, (index) => [`node_modules/p${index}`, { version: "1.0.0" }]);
  const manifest = {
    name: "generated",
    dependencies: Object.fromEntries(times(few, (index) => [`p${index}`, "^1.0.0"])),
  };
  const lock = { lockfileVersion: 3, packages: { "": manifest, ...Object.fromEntries(packages) } };
  const start = [
    ...times(files, (index) => put(sourcePath(index), source(index, 0))),
    ...times(documents, (index) => put(`docs/page${index}.md`, page(index))),
    ...times(documents, (index) =>
      put(`old/page${index}.ts`, `export function retired${index}() {}\n`),
    ),
    ...times(few, (index) =>
      [
        put(`scripts/task${index}.sh`, `#!/bin/bash\nmake part${index}\nmake install\n`),
        put(`commands/task${index}.md`, `Do task ${index}.\n`),
        put(`.github/prompts/task${index}.prompt.md`, `Do task ${index}.\n`),
        put(`docs/superpowers/specs/plan${index}.md`, `# Plan ${index}\n`),
        put(`docs/superpowers/objections/plan${index}.md`, `# Objections ${index}\n`),
        put(`docs/moved${index}.md`, "<!-- redirect-sunset: 2024-01-01 -->\n"),
        put(
          `observability/snapshots/${new Date(1.6e12 + index * 864e5).toISOString().slice(0, 10)}-snapshot.md`,
          "# Health\n",
        ),
      ].join(""),
    ),
    put("REFLECTION_LOG.md", `# Reflections\n${times(few * 2, reflection).join("")}`),
    put("package.json", JSON.stringify(manifest)),
    put("package-lock.json", JSON.stringify(lock)),
  ];
  const changes = [
    start.join(""),
    ...times(commits, (index) => {
      const edits = times(3, (at) => (index * 7 + at * 13) % files).map((file) =>
        put(sourcePath(file), source(file, index + 1)),
      );
      if (index % 20 === 0)
        edits.push(put(`commands/task${index / 20}.md`, `Do more of task ${index}.\n`));
      return edits.join("") + (index === commits / 2 ? "D old\n" : "");
    }),
  ];
  const stream = changes.map(
    (change, index) =>
      `commit refs/heads/main\ncommitter Bench <bench@example.invalid> ${1.6e9 + index * 600} +0000\ndata 0\n${change}`,
  );
  const cwd = scratch();
  run("git", ["init", "-q", "-b", "main"], { cwd });
  run("git", ["fast-import", "--quiet"], { cwd, input: stream.join("") });
  run("git", ["reset", "-q", "--hard"], { cwd });
  return {
    cwd,
    stale: {
      "documentation-freshness": 2 * documents,
      "stale-todos": files / 5,
      "command-prompt-sync": few,
    },
  };
}
