import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { harnessGc, makeRepo, milliseconds, scratch } from "../measure.mjs";

const [FEW, MANY] = [20, 200];

/** Ten modules that import each other, a README with one dead link, and a script that is not strict. */
function smallRepository(n) {
  const modules = Array.from({ length: 10 }, (_, m) => [
    `src/part${m % 3}/module${m}.js`,
    `import "../part${(m + 1) % 3}/module${(m + 1) % 9}.js";\nexport const pick${m} = (a) => (a > ${n} ? a : ${m});\n`,
  ]);
  return makeRepo({
    ...Object.fromEntries(modules),
    "package.json": JSON.stringify({ name: `service-${n}`, type: "module" }),
    "README.md": `# Service ${n}\n\nSee [the guide](docs/guide.md).\n`,
    "scripts/build.sh": `#!/usr/bin/env bash\necho ${n}\n`,
  });
}

/** The time of one run, and the peak memory of its main process plus that of its largest worker. */
function scan(roots) {
  const folder = scratch();
  const [file, peaks, probe] = ["fleet.json", "peaks", "probe.cjs"].map((name) =>
    join(folder, name),
  );
  const systems = roots.map((root, n) => [`service-${n}`, { repo: `file://${root}` }]);
  writeFileSync(file, JSON.stringify({ systems: Object.fromEntries(systems) }));
  writeFileSync(
    probe,
    `process.on("exit", () => require("fs").appendFileSync(${JSON.stringify(peaks)}, process.resourceUsage().maxRSS + "\\n"))`,
  );
  const { ms, stdout } = harnessGc(
    ["fleet", file, "--out", join(folder, "out"), "--jobs", "2", "--format", "json"],
    { env: { NODE_OPTIONS: `--require ${JSON.stringify(probe)}` } },
  );
  if (JSON.parse(stdout).systems.filter(({ findings }) => findings > 0).length !== roots.length) {
    throw new Error("Not every system was scanned.");
  }
  const kilobytes = readFileSync(peaks, "utf8").trim().split("\n").map(Number);
  // The main process is the last to exit.
  return { ms, megabytes: (kilobytes.pop() + Math.max(...kilobytes)) / 1024 };
}

export default function* fleet() {
  const roots = Array.from({ length: MANY }, (_, n) => smallRepository(n));
  // The short run is taken before and after the long one, so that load on the machine falls on both.
  const [a, many, b, c] = [FEW, MANY, FEW, FEW].map((size) => scan(roots.slice(0, size)));
  const [, few] = [a, b, c].sort((x, y) => x.ms - y.ms);
  yield {
    name: `fleet time, ${MANY} small repositories ÷ ${FEW}`,
    value: many.ms / few.ms,
    atMost: 11,
    detail: milliseconds(many.ms, few.ms),
  };
  yield {
    name: `fleet memory, ${MANY} small repositories ÷ ${FEW}`,
    value: many.megabytes / few.megabytes,
    atMost: 1.5,
    detail: `${Math.round(many.megabytes)} MB against ${Math.round(few.megabytes)} MB`,
  };
}
