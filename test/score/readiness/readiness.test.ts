import fc from "fast-check";
import { expect, test } from "vitest";
import { bandOf } from "../../../src/domain/score.js";
import { gitRepo, plainFolder } from "../../support/repo.js";
import { filesAt, readinessOf } from "./support.js";

test.each([
  [0, "Poor"],
  [25, "Poor"],
  [26, "Needs Improvement"],
  [50, "Needs Improvement"],
  [51, "Good"],
  [75, "Good"],
  [76, "Excellent"],
  [100, "Excellent"],
])("%i is %s", (percent, band) => {
  expect(bandOf(percent)).toBe(band);
});

test("critical checks weigh 3 and important ones 2", async () => {
  const readiness = await readinessOf(plainFolder({ "AGENTS.md": "a".repeat(1000), Makefile: "" }));
  // (3 for agents-md + 2 for source-of-truth) / 18
  expect(readiness).toMatchObject({ score: 28, band: "Needs Improvement", software: true });
  expect(readiness.categories).toContainEqual({ id: "agent-readiness", score: 60 });
});

test("without software, three checks drop out of the weights", async () => {
  expect(await readinessOf(plainFolder({ "AGENTS.md": "a".repeat(1000) }))).toMatchObject({
    score: 42,
    software: false,
    notApplicable: ["ci-pipeline", "repo-structure", "testing-provision"],
    checks: { length: 5 },
  });
});

test.each(
  "package.json Cargo.toml go.mod pyproject.toml requirements.txt Gemfile pom.xml build.gradle a/b/MAKEFILE CMakeLists.txt composer.json a.sln a.csproj".split(
    " ",
  ),
)("%s makes it software", async (path) => {
  expect((await readinessOf(plainFolder(filesAt(path)), [])).software).toBe(true);
});

test.each([
  ["legal/a policies/a", "pass"],
  ["legal/a policies/a brand/a design/a", "partial"],
  ["legal/a policies/a brand/a design/a adr/a specs/a", "partial"],
  ["legal/a policies/a brand/a design/a adr/a specs/a .env a/.env", "fail"],
])("the status of %s is %s", async (paths, status) => {
  const { checks } = await readinessOf(plainFolder(filesAt(paths)), ["source-of-truth"]);
  expect(checks[0]?.status).toBe(status);
});

test("the top three steps go by tier, then the lowest score, then name", async () => {
  const repo = plainFolder({ "AGENTS.md": "a".repeat(500), "README.md": "# A", Makefile: "" });
  const { recommendations } = await readinessOf(repo);
  expect(recommendations.map(({ check }) => check)).toEqual([
    "root-readme",
    "agents-md",
    "agent-skills",
  ]);
});

test("ignored files and build output count for nothing, and new files count", async () => {
  const repo = gitRepo({ ".gitignore": "local/\ndocs/\n", "dist/package.json": "{}" });
  repo.write({ ...filesAt("local/go.mod local/.env .env docs/a.md"), "AGENTS.md": "a" });
  expect(await readinessOf(repo, ["agents-md", "documentation", "source-of-truth"])).toMatchObject({
    software: false,
    checks: [{ score: 0.4 }, { score: 0 }, { score: 1 }],
  });
});

test("any tree scores within the scale, and a check that does not pass has a next step", async () => {
  const paths =
    "README.md AGENTS.md go.mod docs/a.md skills/a/SKILL.md src/a_test.go test/a.js .env x/.env".split(
      " ",
    );
  const text = fc.oneof(
    fc.string({ unit: "binary" }),
    fc.string().map((s) => `---\n${s}\n---\n<!--`),
  );
  await fc.assert(
    fc.asyncProperty(fc.dictionary(fc.constantFrom(...paths), text), async (files) => {
      for (const { score, status, nextStep } of (await readinessOf(plainFolder(files))).checks) {
        expect(score! >= 0 && score! <= 1).toBe(true);
        expect(status === "pass" || Boolean(nextStep)).toBe(true);
      }
    }),
    { numRuns: 40 },
  );
});
