import { findingsIn, RUN_CHECK } from "../documentation.mjs";
import { harnessGc, milliseconds, race, run, scratch } from "../measure.mjs";

const BASE = { files: 1000, documents: 200, commits: 1000 };

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const sourcePath = (index) => `src/area${index % 50}/part${index}/index.ts`;
const source = (name) => `/** Works with \`${sourcePath(0)}\`. */\nexport function ${name}() {}\n`;
const put = (path, text) => `M 644 inline ${path}\ndata ${Buffer.byteLength(text)}\n${text}\n`;

/**
 * Each page has working references and two stale ones. Each commit renames a function, a hundred
 * in the middle also remove one that pages name, and the last deletes files.
 */
function history({ files, documents, commits }) {
  const page = (index) =>
    times(20, (section) => {
      const other = (index * 20 + section) % files;
      return `## Part ${section}\n\n\`${sourcePath(other)}\` has \`run${other}()\`: [see](page${(index + 1) % documents}.md#part-${section}).\n\n`;
    }).join("") + `See \`old/page${index}.ts\` and \`retired${index % 100}()\`.\n`;
  const changes = [
    [
      ...times(files, (index) => put(sourcePath(index), source(`run${index}`))),
      ...times(documents, (index) => put(`docs/page${index}.md`, page(index))),
      ...times(documents, (index) => put(`old/page${index}.ts`, `// ${index}\n`)),
    ].join(""),
    ...times(commits, (index) => {
      const retiring = index < commits / 2 ? source(`retired${index % 100}`) : "";
      return put(`lib/step${index % 100}.ts`, source(`step${index}`) + retiring);
    }),
    "D old\n",
  ];
  const header =
    "commit refs/heads/main\ncommitter Bench <bench@example.invalid> 1700000000 +0000\ndata 0\n";
  return changes.map((change) => header + change).join("");
}

function build(size) {
  const cwd = scratch();
  run("git", ["init", "-q", "-b", "main"], { cwd });
  run("git", ["fast-import", "--quiet"], { cwd, input: history(size) });
  run("git", ["reset", "-q", "--hard"], { cwd });
  if (findingsIn(cwd).length !== 2 * size.documents) {
    throw new Error("Not every stale reference was found, so the times would not compare.");
  }
  return () => harnessGc(RUN_CHECK, { cwd });
}

export default function* documentationScaling() {
  const base = build(BASE);
  for (const [what, count] of Object.entries(BASE)) {
    const [large, small] = race(3, build({ ...BASE, [what]: count * 10 }), base);
    yield {
      name: `documentation, ${count * 10} ${what} ÷ ${count}`,
      value: large / small,
      atMost: 10,
      detail: milliseconds(large, small),
    };
  }
}
