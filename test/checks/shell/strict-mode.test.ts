import { expect, test } from "vitest";
import { check } from "../../../src/checks/shell-strict-mode.js";
import { runCheck } from "../../support/check.js";
import { places } from "../../support/outcome.js";
import { plainFolder } from "../../support/repo.js";

const isStrict = async (body: string, threshold?: string) => {
  const repo = plainFolder({ "a.sh": `#!/bin/bash${body}\necho done\n` });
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
  "\nset +e",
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
  const lax = "#!/bin/sh\nX=1\n";
  const outcome = await runCheck(
    check,
    plainFolder({
      "main.sh": '#!/bin/sh\n. "$(dirname "$0")/lib/env.sh"\n',
      "lib/env.sh": lax,
      "lib/log.sh": "#!/bin/sh\nlog() {\n  echo\n}\n",
      "test/fixtures/a.sh": lax,
      gradlew: lax,
    }),
  );
  expect(places(outcome)).toEqual(["main.sh:1"]);
  expect(outcome.observations[0]?.remedy).toContain("`set -eu`");
  expect(outcome.notes?.[1]).toContain("gradlew, lib/env.sh, lib/log.sh, test/fixtures/a.sh");
});

test("a byte-order mark or a capital extension hides no script", async () => {
  const repo = plainFolder({ deploy: "\ufeff#!/bin/bash\nls\n", "RUN.SH": "#!/bin/bash\nls\n" });
  expect(places(await runCheck(check, repo))).toEqual(["RUN.SH:1", "deploy:1"]);
});
