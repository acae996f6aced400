import { expect, test } from "vitest";
import { check } from "../../../src/checks/objection-record-freshness.js";
import { runCheck } from "../../support/check.js";
import { places } from "../../support/outcome.js";
import { gitRepo } from "../../support/repo.js";

const SPEC = "docs/superpowers/specs/2026-01-01-login.md";
const RECORDS = "docs/superpowers/objections";

test("a record goes stale when its spec changes, paired by name or by front matter", async () => {
  const repo = gitRepo({
    [SPEC]: "v1\n",
    [`${RECORDS}/login.md`]: "O1\n",
    [`${RECORDS}/second-look.md`]: `---\nspec: ${SPEC}\n---\n`,
    [`${RECORDS}/stray.md`]: "O1\n",
  });
  expect(places(await runCheck(check, repo))).toEqual([]);
  const outcome = await runCheck(check, repo.commit({ [SPEC]: "v2\n" }));
  expect(places(outcome)).toEqual([`${RECORDS}/login.md:1`, `${RECORDS}/second-look.md:1`]);
  expect(outcome.gaps).toMatchObject([{ path: `${RECORDS}/stray.md` }]);
  expect(places(await runCheck(check, repo.clone({ shallow: true })))).toBe("shallow-history");
});

test.each([
  ["src/login.ts", [`${RECORDS}/login-code.md:1`]],
  ["CHANGELOG.md", []],
])("a code record, when its branch goes on to change %s", async (path, expected) => {
  const repo = gitRepo({ [SPEC]: "v1\n" });
  repo.git("switch", "-qc", "login");
  repo.commit({ "src/login.ts": "1\n" }).commit({ [`${RECORDS}/login-code.md`]: "O1\n" });
  repo.commit({ [path]: "2\n" });
  expect(places(await runCheck(check, repo))).toEqual(expected);
  repo.git("switch", "-q", "main");
  repo.git("merge", "-q", "--no-ff", "--no-edit", "login");
  repo.commit({ "src/later.ts": "3\n" });
  expect(places(await runCheck(check, repo))).toEqual(expected);
});

test("a code record with no branch left is not checked", async () => {
  const repo = gitRepo({ [`${RECORDS}/a-code.md`]: "O1\n" }).commit({ "a.ts": "1\n" });
  expect(await runCheck(check, repo)).toMatchObject({
    observations: [],
    gaps: [{ path: `${RECORDS}/a-code.md` }],
  });
  expect(places(await runCheck(check, gitRepo({ [SPEC]: "v1" })))).toBe("not-applicable");
});
