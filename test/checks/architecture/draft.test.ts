import fc from "fast-check";
import { expect, test } from "vitest";
import { draftContract } from "../../../src/checks/architecture/draft.js";
import { CONTRACT_FILE } from "../../../src/checks/architecture/files.js";
import { openRepo } from "../../../src/repo/repo.js";
import { type Files, plainFolder } from "../../support/repo.js";
import { places, SOURCES } from "./support.js";

async function drafted(files: Files) {
  const folder = plainFolder(files);
  const text = await draftContract(await openRepo(folder.root), {});
  return { ...JSON.parse(text), findings: await places(folder.write({ [CONTRACT_FILE]: text })) };
}

test("it describes today's code, less its tests, and invents no cycle", async () => {
  expect(
    await drafted({
      ...SOURCES,
      "src/main.ts": 'import "./ui/page";',
      "src/util.ts": "",
      "src/core/db.ts": 'import "../util";',
      "src/core/db.test.ts": 'import "../ui/page";',
    }),
  ).toEqual({
    version: 1,
    exclude: ["**/*.test.*"],
    components: [
      { id: "core", paths: ["src/core/**"], requires: ["shared"], public: ["src/core/index.ts"] },
      { id: "ui", paths: ["src/ui/**"], requires: ["core"] },
      { id: "entry", paths: ["src/main.ts"], requires: ["ui"] },
      { id: "shared", paths: ["src/util.ts"], requires: [] },
    ],
    rules: [],
    findings: [],
  });
});

test("a repository with no source is refused", async () => {
  await expect(drafted({ "README.md": "" })).rejects.toThrow("no TypeScript");
});

test("code with no cycle passes its own draft, whatever its layout", () => {
  const folder = fc.constantFrom(
    "",
    "src/",
    "src/a/",
    "src/a/b/",
    "src/[id]/",
    "src/(shop)/",
    "src/entry/",
    "lib/a/",
    "pkg/x/",
    "pkg/",
  );
  return fc.assert(
    fc.asyncProperty(fc.uniqueArray(folder, { minLength: 1 }), async (folders) => {
      const files = folders.sort().map((own, index) => {
        const up = "../".repeat(own.split("/").length - 1) || "./";
        return [`${own}f.ts`, index === 0 ? "" : `import "${up}${folders[index - 1]}f";`];
      });
      expect((await drafted(Object.fromEntries(files))).findings).toEqual([]);
    }),
    { numRuns: 40 },
  );
});

test("source beside the packages gets components too", async () => {
  const packages = { "site/package.json": "{}", "tools/package.json": "{}" };
  const { components, findings } = await drafted({
    ...{ ...packages, "site/a.ts": "", "tools/a.ts": "" },
    ...{ "src/ui/v.ts": 'import "../core/a";', "src/core/a.ts": "", "src/main.ts": "" },
  });
  expect(components.flatMap(({ paths }) => paths)).toEqual([
    ...["site/**", "tools/**", "src/core/**", "src/ui/**", "src/main.ts"],
  ]);
  expect(findings).toEqual([]);
});
