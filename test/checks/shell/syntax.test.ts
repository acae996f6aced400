import { spawnSync } from "node:child_process";
import { symlinkSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { check } from "../../../src/checks/shell-syntax.js";
import { runCheck } from "../../support/check.js";
import { places } from "../../support/outcome.js";
import { gitRepo, plainFolder, tempFolder } from "../../support/repo.js";

const BROKEN = "#!/bin/bash\necho one\nfi\n";

test("checks new and extensionless scripts, and none that is ignored, deleted or a link", async () => {
  const repo = gitRepo({
    ".gitignore": "node_modules/\n",
    "bin/tool": BROKEN,
    "bin/other": "#!/usr/bin/env python3\nprint(1)\n",
    "gone.sh": BROKEN,
    "good.sh": "echo good\n",
  }).write({ "gone.sh": null, 'new "\n.sh': BROKEN, "node_modules/x/a.sh": BROKEN });
  symlinkSync("bin/tool", repo.path("link.sh"));
  expect(places(await runCheck(check, repo))).toEqual(["bin/tool:3", 'new "\n.sh:3']);
});

test("zsh is not checked, and extglob holds for its own script alone", async () => {
  const pattern = "case $1 in @(a|b)) ;; esac\n";
  const outcome = await runCheck(
    check,
    plainFolder({
      "a.sh": `shopt -s extglob\n${pattern}`,
      "b.sh": `# shopt -s extglob\n${pattern}`,
      "c.sh": "#!/usr/bin/env zsh\nfor x (a b) print $x\n",
      "d.sh": "#!/bin/sh\nexit\n\0\0(((",
    }),
  );
  expect(places(outcome)).toEqual(["b.sh:2"]);
  expect(outcome.gaps?.map(({ path }) => path)).toEqual(["c.sh", "d.sh"]);
});

test("a script that bash cannot run as saved is told how to be saved", async () => {
  const text = "if true; then\r\n  :\r\nfi\r\n";
  const repo = plainFolder({ "crlf.sh": text, "wide.sh": Buffer.from(`\ufeff${text}`, "utf16le") });
  const { observations } = await runCheck(check, repo);
  expect(observations.map(({ remedy }) => remedy.includes("LF line endings"))).toEqual([
    true,
    true,
  ]);
});

test("nothing runs, from a script or from the environment", async () => {
  const repo = plainFolder();
  const act = `echo > ${repo.path("ran")}`;
  repo.write({
    "a.sh": `${act}\n`,
    "b.sh": `set +n\n${act}\n`,
    "c.sh": `: $(${act}) \`${act}\` <(${act})\n`,
    "d.sh": `)\n${act}\n(\n`,
    "e.sh": `a=(b (c))\n${act}\n`,
    "f.sh": `trap '${act}' EXIT\ncat <<END\n$(${act})\nEND\n`,
    "profile.txt": act,
  });
  const exported = `() { ${act}; }`;
  const env = {
    ...process.env,
    BASH_ENV: repo.path("profile.txt"),
    "BASH_FUNC_set%%": exported,
    "BASH_FUNC_eval%%": exported,
  };
  expect(places(await runCheck(check, repo, { env }))).toEqual(["d.sh:1", "e.sh:1"]);
  expect(repo.has("ran")).toBe(false);
});

test("agrees with bash -n on damaged scripts", async () => {
  const sound = `f() {\n  local a=(1 "two")\n  if [[ -n $1 ]]; then echo "$(echo 'x')"; fi\n}\ncase $1 in\n  a|b) f \${2:-y} ;;\nesac\ncat <<END\ntext\nEND\nfor i in 1 2; do : $((i + 1)) | :; done\n`;
  const damage = fc.tuple(
    fc.nat(sound.length),
    fc.nat(4),
    fc.constantFrom("", ..."\"'(){};|\\\n`"),
  );
  const texts = fc
    .sample(damage, 300)
    .map(([at, cut, added]) => sound.slice(0, at) + added + sound.slice(at + cut));
  const repo = plainFolder(Object.fromEntries(texts.map((text, n) => [`${1000 + n}.sh`, text])));
  const rejected = texts
    .map((_, n) => `${1000 + n}.sh`)
    .filter((path) => {
      const { status, stderr } = spawnSync("bash", ["-n", repo.path(path)], { encoding: "utf8" });
      return status !== 0 || stderr.replace(/.*warning: .*\n/g, "") !== "";
    });
  const { observations, gaps } = await runCheck(check, repo);
  expect(rejected.length).toBeGreaterThan(50);
  expect(observations.map(({ path }) => path)).toEqual(rejected);
  expect(gaps).toEqual([]);
});

test.each([
  ["tool-missing", () => ({ env: { PATH: tempFolder() } })],
  ["nothing-to-check", () => ({ rule: { paths: ["tools/**"] } })],
  ["not-applicable", () => ({ rule: { exclude: ["a.sh"] } })],
])("is never clean when it could not look: %s", async (reason, overrides) => {
  expect(places(await runCheck(check, plainFolder({ "a.sh": BROKEN }), overrides()))).toBe(reason);
});

test("a bash that dies is a crash", async () => {
  const PATH = plainFolder({ bash: "#!/bin/sh\nexit 1\n" }).root;
  const outcome = await runCheck(check, plainFolder({ "a.sh": ":\n" }), { env: { PATH } });
  expect(places(outcome)).toBe("crashed");
});

test("what bash is never meant to read is no finding", async () => {
  const outcome = await runCheck(
    check,
    plainFolder({
      "bad.sh": "#!/bin/bash\nif true; then\nexit 0\n",
      "installer.sh": '#!/bin/sh\nexec tclsh "$0"\nputs (hello\n',
      "vendor/lib/x.sh": "if then\n",
      "snapshot-zsh-1.sh": "for x (a b) print $x\n",
      "upgrade.sh": "zmodload zsh/datetime\n{ a } always { b }\n",
      "start.sh": "#!/bin/sh\n{% if a %}\nfi\n",
      "test/invalid.sh": "if then\n",
    }),
  );
  expect(outcome.observations.map(({ path }) => path)).toEqual(["bad.sh"]);
  expect(outcome.doubtful.map(({ path }) => path)).toEqual(["start.sh", "test/invalid.sh"]);
});

test("a broken script among tests is a finding only if it is there to be run", async () => {
  const repo = gitRepo({ "test/run-all.sh": BROKEN, "test/lint/sample.sh": "if then\n" });
  const outcome = await runCheck(check, repo);
  expect(places(outcome)).toEqual(["test/run-all.sh:3"]);
  expect(outcome.doubtful).toMatchObject([{ path: "test/lint/sample.sh" }]);
});

test("the record of a session is doubtful, and a script with a pasted prompt is not", async () => {
  const session = "$ kiln --help\nUsage: kiln <oven>\n";
  const repo = gitRepo({ "help.bash": session, "run.sh": `#!/bin/sh\n${session}` });
  const { observations, doubtful } = await runCheck(check, repo);
  expect(observations).toMatchObject([{ path: "run.sh" }]);
  expect(doubtful).toMatchObject([{ path: "help.bash" }]);
});
