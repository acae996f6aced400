// Compares the import graph, and the time of `architecture check`, with dependency-cruiser's.
import { cpSync, existsSync, mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { basename, delimiter, join } from "node:path";
import {
  harnessGc,
  makeRepo,
  milliseconds,
  peakMegabytes,
  race,
  run,
  scratch,
} from "../measure.mjs";

const SUBJECTS = [
  { name: "hono", origin: "honojs/hono", project: "." },
  { name: "vite", origin: "vitejs/vite", project: "packages/vite" },
  { name: "knip", origin: "webpro-nl/knip", project: "packages/knip" },
];

export default function* architecture({ repos }) {
  if (!process.env.PATH.split(delimiter).some((folder) => existsSync(join(folder, "depcruise")))) {
    const skipped = "put depcruise on PATH: npm install -g dependency-cruiser@17 typescript@5";
    return yield { name: "architecture", skipped };
  }
  const agreements = [];
  for (const { name, origin, project } of SUBJECTS) {
    if (!repos || !existsSync(join(repos, name))) {
      yield { name: `architecture, ${name}`, skipped: `clone ${origin} into the --repos folder` };
      continue;
    }
    const root = scratch();
    cpSync(join(repos, name), root, {
      recursive: true,
      verbatimSymlinks: true,
      filter: (path) => basename(path) !== ".git",
    });
    makeRepo({}, root);
    const subject = { name, root, project, source: join(project, "src") };
    const row = agreement(subject);
    agreements.push(row.value);
    yield row;
    yield* speed(subject);
  }
  if (agreements.length < 2) return;
  yield {
    name: "repositories on which at least 99% of all internal edges agree",
    value: agreements.filter((percent) => percent >= 99).length,
    atLeast: 2,
    detail: `of ${agreements.length}`,
  };
}

/** The edges that both find, out of all that either finds. Each difference is listed and none is left out. */
function agreement(subject) {
  const [ours, { theirs, givenUp }] = [ourEdges(subject), theirEdges(subject)];
  const onlyOurs = [...ours.keys()].filter((edge) => !theirs.has(edge));
  const onlyTheirs = [...theirs].filter((edge) => !ours.has(edge));
  const shared = ours.size - onlyOurs.length;
  const why = (edge) => (givenUp.has(ours.get(edge)) ? "could not resolve it" : "has no such edge");
  return {
    name: `${subject.name}: internal edges that both find, %`,
    value: (100 * shared) / (ours.size + onlyTheirs.length),
    detail: [
      `${shared} shared, ${onlyOurs.length} only ours, ${onlyTheirs.length} only theirs`,
      ...onlyOurs.map((edge) => `only ours: ${edge} (dependency-cruiser ${why(edge)})`),
      ...onlyTheirs.map((edge) => `only theirs: ${edge}`),
    ].join("\n        "),
  };
}

/** Each edge, and the import that makes it. With every file isolated from every other, each import is a finding. */
function ourEdges({ root, source }) {
  writeContract(root, {
    rules: [{ kind: "sibling-isolation", members: "**/*.*", rationale: "Lists imports." }],
  });
  const { stdout } = harnessGc(["architecture", "check", "--format", "json"], {
    cwd: root,
    ok: [1],
  });
  const findings = JSON.parse(stdout).results[0].findings.filter(({ path }) =>
    path.startsWith(`${source}/`),
  );
  return new Map(
    findings.map(({ path, evidence }) => {
      const [specifier, target] = evidence.slice(0, -1).split(" resolves to ");
      return [`${path} → ${target}`, `${path} → ${specifier}`];
    }),
  );
}

function theirEdges(subject) {
  const { root, project, source } = subject;
  const tracked = new Set(run("git", ["ls-files", "-z"], { cwd: root }).stdout.split("\0"));
  const { modules } = JSON.parse(cruiser(subject)("--output-type", "json").stdout);
  const [theirs, givenUp] = [new Set(), new Set()];
  for (const { source: importer, dependencies } of modules) {
    const from = join(project, importer);
    for (const { module, resolved, couldNotResolve } of from.startsWith(`${source}/`)
      ? dependencies
      : []) {
      const to = join(project, resolved);
      if (couldNotResolve) givenUp.add(`${from} → ${module}`);
      else if (tracked.has(to) && to !== from) theirs.add(`${from} → ${to}`);
    }
  }
  return { theirs, givenUp };
}

function* speed(subject) {
  const { name, root, source } = subject;
  const components = readdirSync(join(root, source), { withFileTypes: true }).map((entry) => ({
    id: entry.name,
    paths: `${source}/${entry.name}`,
    requires: "*",
  }));
  writeContract(root, { components });
  const args = ["architecture", "check"];
  const [cold, warm] = [{}, { HARNESS_GC_HOME: scratch() }].map(
    (env) => () => harnessGc(args, { cwd: root, env, ok: [0, 1] }),
  );
  const cruise = cruiser(subject);
  const cache = scratch();
  const cruiseWarm = () => cruise("--cache", cache);
  warm();
  cruiseWarm();
  const times = race(5, cold, warm, cruise, cruiseWarm);
  const ratio = (label, ours, theirs, atLeast) => ({
    name: `${name}: ${label}`,
    value: times[theirs] / times[ours],
    atLeast,
    detail: milliseconds(times[theirs], times[ours]),
  });
  yield ratio("dependency-cruiser ÷ architecture check with an empty cache", 0, 2, 2);
  yield ratio("dependency-cruiser ÷ architecture check with a warm cache", 1, 2, 5);
  yield ratio("the same, when dependency-cruiser has its own --cache", 1, 3);
  yield {
    name: `${name}: peak memory, MB`,
    value: peakMegabytes(args, { cwd: root, ok: [0, 1] }),
    detail: "empty cache",
  };
}

/** Makes a function that runs dependency-cruiser on the same folder, looking for cycles. */
function cruiser({ root, project }) {
  const config = join(scratch(), "config.json");
  const settings = {
    forbidden: [{ name: "no-circular", severity: "warn", from: {}, to: { circular: true } }],
    options: {
      doNotFollow: { path: "node_modules" },
      tsPreCompilationDeps: true,
      tsConfig: { fileName: "tsconfig.json" },
      enhancedResolveOptions: {
        exportsFields: ["exports"],
        conditionNames: ["import", "require", "node", "types", "default"],
        mainFields: ["module", "main", "types"],
      },
    },
  };
  writeFileSync(config, JSON.stringify(settings));
  return (...args) =>
    run("depcruise", ["src", "--config", config, ...args], { cwd: join(root, project) });
}

function writeContract(root, contract) {
  mkdirSync(join(root, ".harness-gc"), { recursive: true });
  writeFileSync(
    join(root, ".harness-gc/architecture.json"),
    JSON.stringify({ version: 1, ...contract }),
  );
}
