import { readdirSync, writeFileSync } from "node:fs";
import { afterEach, beforeAll, expect, test, vi } from "vitest";
import { BUILTINS } from "../../src/checks/registry.js";
import { recordBaseline } from "../../src/commands/architecture.js";
import { score } from "../../src/commands/score.js";
import { wasChecked } from "../../src/issues/absence.js";
import { runIn, workspaceIn } from "../support/engine.js";
import { harnessText } from "../support/harness.js";
import { gitRepo, plainFolder, tempFolder, TestRepo } from "../support/repo.js";

const token = (letter: string) => `gh${"p"}_${letter}3Jd9sLq0ZxVb7NmT2yWc5RfHa8EuP1oGi4D`;
const branches = (n: number) =>
  `export function route(x) {\n${"  if (x()) return 1;\n".repeat(20)}  return ${n};\n}\n`;

/** Drift for as many built-ins as one small repository can hold, most of it shown only by history. */
function drifted() {
  const repo = gitRepo(
    {
      "HARNESS.md": harnessText({ Todos: { Tool: "builtin:stale-todos" } }),
      "README.md":
        "# Shop\n\nCall `warmOven()` in `src/öven.js`. See `src/moved.js` and `src/gone.js`.\n",
      "AGENTS.md": "# Agents\n\n- Keep every function short, and name it after what it returns.\n",
      "ONBOARDING.md": "# Onboarding\n",
      "package.json": JSON.stringify({ dependencies: { left: "*" } }),
      ".harness-gc/architecture.json": JSON.stringify({
        version: 1,
        components: ["src", "api"].map((id) => ({ id, paths: [id] })),
      }),
      "src/öven.js": "// TODO: preheat\nexport function warmOven() {}\nexport const hot = 1;\n",
      "src/moved.js": "export const moved = 'to another folder';\n",
      "src/gone.js": "export const gone = 1;\n",
      "api/main.js": 'import "../src/öven.js";\n// TODO: version it\n',
      "api/deploy.sh": "#!/bin/bash\nif true; then\n",
      "api/dist/main.js": "",
      "keys/plain.env": `A=${token("a")}\n`,
      "keys/wide.env": Buffer.from(`\ufeffNAME=é\r\nB=${token("b")}`, "utf16le"),
    },
    { date: "2024-01-01" },
  );
  repo.git("mv", "src/moved.js", "api/moved.js");
  repo.commit(
    { "src/öven.js": "// TODO: preheat\nexport const hot = 1;\n", "src/gone.js": null, keys: null },
    { date: "2025-01-01", message: "Räumen" },
  );
  for (let day = 1; day <= 5; day++) {
    const agents = `${repo.read("AGENTS.md")}- Review rule number ${day} before each release.\n`;
    repo.commit(
      { "api/route.js": branches(day), "AGENTS.md": agents },
      { date: `2026-06-0${day}` },
    );
  }
  repo.git("config", "uploadpack.allowFilter", "true");
  return repo;
}

async function runAll(repo: TestRepo) {
  const env = { HARNESS_GC_HOME: tempFolder() };
  return (await runIn(repo, { rules: [...BUILTINS.keys()], env })).results;
}

const verdict = ({ rule, status, reason, findings }) => ({
  rule,
  status,
  reason,
  findings: findings.map(({ fingerprint, line, message }) => `${fingerprint} ${line} ${message}`),
});

let origin: TestRepo;
let usual: Awaited<ReturnType<typeof runAll>>;
beforeAll(async () => {
  origin = drifted();
  usual = await runAll(origin.clone());
}, 120_000);
afterEach(() => vi.unstubAllEnvs());

test("the repository gives the built-ins something to find", () => {
  const found = Object.fromEntries(usual.map(({ rule, findings }) => [rule, findings.length]));
  expect(usual).toHaveLength(BUILTINS.size);
  expect(usual.filter(({ reason }) => reason === "crashed")).toEqual([]);
  expect(found).toMatchObject({
    "documentation-freshness": 3,
    todos: 2,
    "git-secrets": 2,
    "complexity-hotspots": 1,
    architecture: 1,
  });
});

function setGlobally(settings: string) {
  const folder = plainFolder({
    attributes: "* -diff linguist-generated\n",
    ignore: "gone.js\n",
    order: "src/*\n",
  });
  vi.stubEnv("GIT_CONFIG_GLOBAL", folder.path("config"));
  for (const setting of settings.trim().split(/\s+/)) {
    folder.git("config", "--global", ...setting.replace("~", folder.root).split("="));
  }
}

const setEnv = (values: Record<string, string>) =>
  Object.entries(values).forEach(([name, value]) => vi.stubEnv(name, value));

test.for<[string, (repo: TestRepo) => unknown]>([
  [
    "settings that change git's output",
    () =>
      setGlobally(`
        color.ui=always color.diff=always color.grep=always color.status=always core.quotePath=true
        core.abbrev=4 diff.noprefix=true diff.mnemonicPrefix=true diff.renames=false diff.renameLimit=1
        diff.context=9 diff.interHunkContext=9 diff.algorithm=patience diff.external=false
        diff.orderFile=~/order log.decorate=full log.date=relative log.follow=true log.showRoot=false
        log.diffMerges=combined format.pretty=oneline i18n.logOutputEncoding=UTF-16 grep.lineNumber=true
        grep.column=true grep.patternType=perl status.branch=true status.showUntrackedFiles=no
        blame.showEmail=true blame.blankBoundary=true blame.ignoreRevsFile=.git-blame-ignore-revs`),
  ],
  [
    "global attributes and ignores",
    () =>
      setGlobally(
        "core.attributesFile=~/attributes core.excludesFile=~/ignore core.bigFileThreshold=1",
      ),
  ],
  ["a -diff attribute", (repo) => repo.write({ ".git/info/attributes": "* -diff\n" })],
  [
    "a text conversion, a replaced commit and a graft",
    (repo) => {
      repo.git("config", "diff.blank.textconv", "true");
      repo.git("replace", "--graft", "HEAD~2");
      const graft = `${repo.git("rev-parse", "HEAD~1")}\n`;
      repo.write({ ".git/info/attributes": "* diff=blank\n", ".git/info/grafts": graft });
    },
  ],
  [
    "another locale, and the variables of git and its hooks",
    () =>
      setEnv({
        ...{ LC_ALL: "de_DE.UTF-8", LANG: "tr_TR.UTF-8", LANGUAGE: "de", TZ: "Pacific/Kiritimati" },
        ...{
          GIT_DIR: "/nowhere",
          GIT_INDEX_FILE: "/nowhere",
          GIT_DIFF_OPTS: "-u9",
          GIT_EXTERNAL_DIFF: "false",
        },
        ...{
          GIT_ICASE_PATHSPECS: "1",
          GIT_NOGLOB_PATHSPECS: "1",
          GIT_CONFIG_PARAMETERS: "'color.diff=always'",
        },
      }),
  ],
  [
    "CRLF line endings on a detached HEAD",
    (repo) => {
      repo.git("config", "core.autocrlf", "true");
      repo.write({
        ".git/info/attributes": "*.sh eol=lf\n",
        src: null,
        api: null,
        "README.md": null,
      });
      repo.git("checkout", "-q", "-f", "--detach");
    },
  ],
])("every built-in finds the same with %s", { timeout: 120_000 }, async ([, arrange]) => {
  const repo = origin.clone();
  arrange(repo);
  expect((await runAll(repo)).map(verdict)).toEqual(usual.map(verdict));
});

function cloned(...flags: string[]) {
  const repo = new TestRepo();
  repo.git("clone", "-q", ...flags, `file://${origin.root}`, ".");
  return repo;
}

function changed(change: (repo: TestRepo) => unknown) {
  const repo = cloned();
  change(repo);
  return repo;
}

const packs = (repo: TestRepo) => readdirSync(repo.path(".git/objects/pack"));

test.for<[string, () => TestRepo]>([
  ["a shallow clone", () => cloned("--depth=1")],
  ["a clone with no old files", () => cloned("--filter=blob:none")],
  ["a clone with no old folders", () => cloned("--filter=tree:0")],
  [
    "a sparse checkout",
    () => changed((repo) => repo.git("sparse-checkout", "set", "--sparse-index", "src")),
  ],
  [
    "a checkout that assumes a missing file unchanged",
    () =>
      changed((repo) =>
        repo
          .write({ "api/main.js": null })
          .git("update-index", "--assume-unchanged", "api/main.js"),
      ),
  ],
])(
  "in %s, every built-in finds the same or states a gap",
  { timeout: 120_000 },
  async ([, make]) => {
    const repo = make();
    const before = packs(repo);
    const results = await runAll(repo);

    const lost = usual.flatMap(({ rule, findings }, index) =>
      findings
        .filter(
          ({ fingerprint }) =>
            !results[index].findings.some((it) => it.fingerprint === fingerprint),
        )
        .filter((finding) => wasChecked(results[index], finding))
        .map(({ message }) => `${rule}: ${message}`),
    );
    const unexplained = results.filter(
      (result, index) =>
        result.status !== "unknown" &&
        result.notChecked.length <= usual[index].notChecked.length &&
        JSON.stringify(verdict(result)) !== JSON.stringify(verdict(usual[index])),
    );
    const crashed = results
      .filter(({ reason }) => reason === "crashed")
      .map(({ rule, detail }) => `${rule}: ${detail}`);
    expect({ lost, unexplained: unexplained.map(verdict), crashed }).toEqual({
      lost: [],
      unexplained: [],
      crashed: [],
    });
    expect(packs(repo)).toEqual(before);
  },
);

test("in a sparse checkout, a score states the gap and a baseline is refused", async () => {
  const workspace = await workspaceIn(
    changed((repo) => repo.git("sparse-checkout", "set", "src", ".harness-gc")),
  );

  expect(JSON.stringify(await score(workspace, { only: ["readiness"] }))).toContain(
    "is not checked out",
  );
  await expect(recordBaseline(workspace, {})).rejects.toThrow("api cannot be read here");
});

// macOS refuses such a name.
test.runIf(process.platform === "linux")(
  "a file whose name is not UTF-8 is a gap, unless it is excluded",
  async () => {
    const todos = { Tool: "builtin:stale-todos" };
    const repo = gitRepo({
      "HARNESS.md": harnessText({ All: todos, Some: { ...todos, Exclude: "old" } }),
      "old/a.js": "",
    });
    writeFileSync(Buffer.from(repo.path("old/caf\xe9.js"), "latin1"), "// TODO: rename\n");
    const { results } = await runIn(repo.commit());

    expect(results.map(({ notChecked }) => notChecked.map(({ path }) => path))).toEqual([
      ["old/caf\ufffd.js"],
      [],
    ]);
  },
);
