import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { check } from "../../../src/checks/shell-strict-mode/check.js";
import { runCheck } from "../../support/check.js";
import { places } from "../../support/outcome.js";
import { plainFolder } from "../../support/repo.js";

const isStrict = async (body: string, threshold?: string) => {
  const repo = plainFolder({ "a.sh": `#!/bin/bash${body}\nmake\nmake install\n` });
  return places(await runCheck(check, repo, { rule: { threshold } })).length === 0;
};

test.each([
  "\nset -Eeuo pipefail",
  "\nset -uo pipefail",
  "\nset -e # stop early",
  "\r\nset -u\r\nset -o pipefail\r",
  "\nset -o errexit -o nounset",
  "\nIFS=$'\\n'; set -eu",
  " -e",
  "\nsize=$((1<<bits))\nset -e",
  `\n${"# It's a long header.\n".repeat(60)}set -euo pipefail`,
  "\ncat <<-'END'\n\tdon't\n\tEND\nset -e",
])("strict: %j", async (body) => expect(await isStrict(body)).toBe(true));

test.each([
  "",
  "\n# set -e",
  "\nset -o vi",
  "\nset -x",
  "\nset -- -e",
  "\nunset -e",
  '\necho "\nset -e\n"',
  "\ncat <<END >other.sh\nset -e\nEND",
])("not strict: %j", async (body) => expect(await isStrict(body)).toBe(false));

test("a Threshold names the options to demand", async () => {
  expect(await isStrict("\nset -eu", "set -euo pipefail")).toBe(false);
  expect(await isStrict("\nset -o pipefail -eu", "set -euo pipefail")).toBe(true);
  await expect(isStrict("", "30 days")).rejects.toThrow("names no shell options");
});

test("libraries, samples and generated wrappers are passed over, and named", async () => {
  const lax = "#!/bin/sh\nmake\nmake install\n";
  const outcome = await runCheck(
    check,
    plainFolder({
      "main.sh": '#!/bin/sh\n. "$(dirname "$0")/lib/env.sh"\nmake\nmake install\n',
      "lib/env.sh": lax,
      "lib/log.sh": "#!/bin/sh\nlog() {\n  echo\n}\n",
      "test/fixtures/a.sh": lax,
      gradlew: lax,
    }),
  );
  expect(places(outcome)).toEqual(["main.sh:1"]);
  expect(outcome.observations[0]?.remedy).toContain("`set -e`");
  expect(outcome.notes?.[1]).toContain("gradlew, lib/env.sh, lib/log.sh");
});

test("a byte-order mark or a capital extension hides no script", async () => {
  const repo = plainFolder({
    deploy: "\ufeff#!/bin/bash\nls\nls\n",
    "RUN.SH": "#!/bin/bash\nls\nls\n",
  });
  expect(places(await runCheck(check, repo))).toEqual(["RUN.SH:1", "deploy:1"]);
});

const STEPS = "make\nmake install\n";
const outcomeOf = (body, others = {}) =>
  runCheck(check, plainFolder({ "bin/a.sh": `#!/bin/bash\n${body}`, ...others }));

test.each([
  'exec make test "$@"',
  'cd "$(dirname "$0")/.."\necho Building\nmake "$@"',
  "make\nexit $?",
  "cd build || exit 1\nmake && make install",
  'if [ -n "$CI" ]; then make ci; else make; fi',
  'make lint\ncode=$?\n[ $code = 0 ] || echo "Try make fix"\nexit $code',
])("a script with no failure to miss is passed over: %j", async (body) => {
  expect(await outcomeOf(body)).toMatchObject({ observations: [], doubtful: [] });
});

test.each([
  ["cd build\nmake", "cd build"],
  ["for f in *.c; do cc $f; done", "cc $f"],
  ["make\necho done", "make"],
  ["rm -rf build\nmkdir build\nmake", "rm -rf build"],
  ['stop() { kill "$p"; }\ntrap stop EXIT\nmake\necho Now stop it', "make"],
  ["main() {\n  make\n  make install\n}\nmain", "make"],
  ['v=$(git describe)\necho "$v"', "git describe"],
])("the evidence names the command whose failure is missed: %j", async (body, command) => {
  expect((await outcomeOf(body)).observations[0].evidence).toContain(`\`${command}\``);
});

test.each([
  `${STEPS}if [ $? -ne 0 ]; then echo failed; fi`,
  `set +e\n${STEPS}`,
  `${STEPS}found=$(grep x log)\n[ -z "$found" ] && echo none`,
  `${STEPS}((n++))`,
  "docker run -d --name web app\ncurl localhost\ndocker stop web && docker rm web",
  'dir=$(mktemp -d)\nmake -C "$dir"\nrm -rf "${dir}"',
  "server &\nmake check\nkill $!",
  "finish() { umount /mnt; }\nmake\nfinish",
  "cp a a.bak\nmake\nmv a.bak a",
  'out=$(make check 2>&1)\necho "$out"',
  "make >build.log 2>&1\ntail build.log",
  'code=$(curl localhost)\nif [ "$code" != 200 ]; then echo down; fi\nmake\necho',
  `grep -r old src\n${STEPS}`,
  `ls cache 2>/dev/null\n${STEPS}`,
  "while true; do server; sleep 1; done",
  "while inotifywait src; do make && make check; done",
  `name=$(git config user.name)\n${STEPS}`,
  `log() { [ -n "$V" ] && echo "$1"; }\nlog a\n${STEPS}`,
  "if then\n",
])("a script that `set -e` could break is doubtful: %j", async (body) => {
  const { observations, doubtful } = await outcomeOf(body);
  expect(observations).toEqual([]);
  expect(doubtful).toMatchObject([{ covers: [{ path: "bin/a.sh", subject: "not-strict" }] }]);
});

test.each([
  [`${STEPS}complete -F _bake bake`, {}],
  [`[ -d .shop ] || { return 0 2>/dev/null || exit 0; }\n${STEPS}`, {}],
  [`# Source this file from your profile.\n${STEPS}`, {}],
  [STEPS, { ".github/workflows/ci.yml": "steps:\n  - run: source bin/a.sh\n" }],
  [STEPS, { "README.md": "Run `. ./bin/a.sh` first.\n" }],
  [STEPS, { Makefile: "all:\n\t. $(ROOT)/bin/a.sh && make x\n" }],
])("a sourced file is never told to set options: %j %j", async (body, others) => {
  expect(places(await outcomeOf(body, others))).toEqual([]);
});

test("a namesake of a sourced file is still checked", async () => {
  const others = { "lib/a.sh": "X=1\n", "README.md": "source lib/a.sh\n" };
  expect(places(await outcomeOf(STEPS, others))).toEqual(["bin/a.sh:1"]);
});

test("options are inherited through sourced files, even in a circle", async () => {
  const others = {
    "bin/common": '#!/bin/sh\n. "$(dirname "$0")/base"\n',
    "bin/base": "#!/bin/sh\nset -eu\n. ./common\n",
  };
  expect(places(await outcomeOf(`. "\${0%/*}/common"\n${STEPS}`, others))).toEqual([]);
  expect(places(await outcomeOf(`# ; . ./common\n${STEPS}`, others))).toEqual(["bin/a.sh:1"]);
});

test.each([
  ['X=1\nls\necho "$X ${Y:-none}"', "set -euo pipefail"],
  ['ls\nif [ -n "$DEBUG" ]; then echo on; fi', "set -eo pipefail"],
  ['ls\ncase "$1" in -v) V=1 ;; esac', "set -eo pipefail"],
  ['if false; then V=1; fi\nls\necho "$V"', "set -eo pipefail"],
  ['FLAGS="$FLAGS -v"\nls\necho', "set -eo pipefail"],
  ['if true; then V=1; echo "$V"; fi\nls\necho', "set -euo pipefail"],
  ['if ls; then V=1; elif ls; then exit; else V=2; fi\nls\necho "$V"', "set -euo pipefail"],
  ['case a in a) V=1 ;; *) V=2 ;; esac\nls\necho "$V"', "set -euo pipefail"],
  ['ls && V=1 || V=2\nls\necho "$V"', "set -euo pipefail"],
  ['show() { echo "$1 $V"; W=1; }\nV=1\nshow a\nls\necho "$W"', "set -euo pipefail"],
  [': "${V:=1}"\nfor ((i = 0; i < V; i++)); do ls; echo "$i"; done', "set -euo pipefail"],
  ['show() { echo "$2"; }\nshow a\nls\necho', "set -eo pipefail"],
  ['show() { echo "$V"; }\nshow\nV=1\nls\necho', "set -eo pipefail"],
  ['f() { local V=1; }\nf\nls\necho "$V"', "set -eo pipefail"],
  ['for f in; do V=1; done\n(V=1)\nls\necho "$V"', "set -eo pipefail"],
  ["n=$((n + 1))\nls\necho", "set -eo pipefail"],
  ["yes | head -1\nls\necho", "set -eu"],
])("the script still runs with its remedy applied: %j", async (body, command) => {
  expect((await outcomeOf(body)).observations[0].remedy).toContain(`\`${command}\``);
  const env = { PATH: process.env.PATH };
  expect(spawnSync("bash", ["-c", `${command}\n${body}`], { env }).status).toBe(0);
});

test.each([
  `[ $# -gt 0 ] || exit 1\necho "$1"\n${STEPS}`,
  `. /etc/os-release\necho "$ID"\n${STEPS}`,
  `[ -n "\${V:-}" ] && echo "$V"\n${STEPS}`,
])("a variable that a test or a sourced file may see to is not blamed: %j", async (body) => {
  expect((await outcomeOf(body)).observations[0].remedy).toBe(
    "Add `set -eo pipefail` before its first command.",
  );
});

test("the failure that is cited is one that the remedy would catch", async () => {
  const piped = "grep a b | head -3\n";
  const repo = plainFolder({
    "a.sh": `#!/bin/bash\n${piped}make\necho done\n`,
    "b.sh": `#!/bin/bash\n${piped}echo done\n`,
    "c.sh": "#!/bin/sh\nmake | tee log\necho done\n",
    "examples/d.sh": "#!/bin/sh\nmake\necho done\n",
  });
  const { observations, doubtful = [] } = await runCheck(check, repo);
  expect(observations).toMatchObject([{ evidence: "It goes on if `make` fails on line 3." }]);
  expect(doubtful.map(({ path }) => path)).toEqual(["b.sh", "c.sh", "examples/d.sh"]);
});

test("a script with no shebang is not told to use pipefail", async () => {
  const { observations } = await runCheck(check, plainFolder({ "a.sh": "make\nmake install\n" }));
  expect(observations).toMatchObject([{ remedy: "Add `set -eu` before its first command." }]);
});

test.each([
  'logger "$1"\nnotify-send "$1"\nexit 0',
  'make\nif [ ! -f out ]; then echo "Failed to build"; exit 1; fi\n./out',
])("no finding for %j", async (body) => {
  expect(places(await runCheck(check, plainFolder({ "a.sh": `#!/bin/bash\n${body}\n` })))).toEqual(
    [],
  );
});

test("a ShellSpec file is no script of its own", async () => {
  const repo = plainFolder({
    "oven_spec.sh": 'Describe "oven"\n  cd kitchen\n  When call heat\nEnd\n',
    "heat.sh": 'Describe "oven"\ncd kitchen\nheat\n',
  });
  expect(places(await runCheck(check, repo))).toEqual(["heat.sh:1"]);
});

test("a function whose only program is a condition has no failure to miss", async () => {
  const need = 'need() { if ! command -v "$1"; then exit 1; fi; }';
  const { observations, doubtful } = await outcomeOf(`${need}\nneed make\nmake\n`);
  expect([...observations, ...doubtful]).toEqual([]);
});
