import { expect, test } from "vitest";
import { check } from "../../../src/checks/reflection-log-aged-out-review.js";
import { runCheck } from "../../support/check.js";
import { places } from "../../support/outcome.js";
import { plainFolder } from "../../support/repo.js";

const entry = (date: string, more = "") =>
  `- **Date**: ${date}\n- **Surprise**: Stale caches broke nightly builds\n${more}`;

test("lists unpromoted entries past the threshold, with their evidence", async () => {
  const repo = plainFolder({
    "AGENTS.md": "# Gotchas\n\nBe kind.\n\n- A stale cache can break the nightly build.\n",
    "reflections/active/old.md": entry("2025-12-31"),
    "reflections/active/on-the-limit.md": entry("2026-01-01"),
    "reflections/active/promoted.md": entry(
      "2025-01-01",
      "- **Promoted**: 2025-02-01 → AGENTS.md\n",
    ),
    "reflections/archive/2024.md": entry("2024-01-01"),
  });
  const outcome = await runCheck(check, repo);
  expect(places(outcome)).toEqual(["reflections/active/old.md:1"]);
  expect(outcome.observations[0]?.evidence).toMatch(/3 other entries.*AGENTS\.md:5/);
  expect(places(await runCheck(check, repo, { rule: { threshold: "1 year" } }))).toEqual([]);
});

test("entries that cannot be read are not passed as fresh", async () => {
  const text = `${entry("last spring")}\n\`\`\`\n${entry("2020-01-01")}`;
  const { gaps } = await runCheck(check, plainFolder({ "REFLECTION_LOG.md": text }));
  expect(gaps?.map(({ message }) => message.split(" ")[0])).toEqual([
    "REFLECTION_LOG.md:4:",
    "REFLECTION_LOG.md:1:",
  ]);
});
