import { expect, test } from "vitest";
import { check } from "../../../src/checks/redirect-sunset.js";
import { runCheck } from "../../support/check.js";
import { places } from "../../support/outcome.js";
import { plainFolder } from "../../support/repo.js";

const marker = (day: string) => `<!-- redirect-sunset: ${day} -->`;

test("reports markers from the day after their date, and no samples of them", async () => {
  const repo = plainFolder({
    "docs/a.md": `# A\r\n${marker("2026-06-29")}\r\n`,
    "docs/b.md": "---\n# redirect-sunset: 2020-01-01\n---\n",
    "docs/sample.md": `\`${marker("2020-01-01")}\`\n\n~~~\n${marker("2020-01-01")}\n~~~\n`,
    "docs/today.md": marker("2026-06-30"),
    "docs/typo.md": marker("2026-13-01"),
    "elsewhere.md": marker("2020-01-01"),
  });
  const outcome = await runCheck(check, repo, { rule: { whatItChecks: "Pages in `docs/`" } });
  expect(places(outcome)).toEqual(["docs/a.md:2", "docs/b.md:2"]);
  expect(outcome.gaps).toMatchObject([{ path: "docs/typo.md" }]);
});

test("does not apply without markers, or without the folder that it names", async () => {
  const repo = plainFolder({ "README.md": "# Hello" });
  for (const whatItChecks of ["", "Pages in `docs/plugins/`"]) {
    expect(places(await runCheck(check, repo, { rule: { whatItChecks } }))).toBe("not-applicable");
  }
});

test("takes the folder that the rule gives to the absent script", async () => {
  const repo = plainFolder({ "docs/a.md": marker("2020-01-01"), "b.md": marker("2020-01-01") });
  const rule = { tool: "scripts/check-redirect-sunsets.sh docs" };
  expect(places(await runCheck(check, repo, { rule }))).toEqual(["docs/a.md:1"]);
});
