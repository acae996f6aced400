import { describe, expect, test } from "vitest";
import { gitRepo } from "../../support/repo.js";
import { afterDeleting, expectStale, found } from "./support.js";

describe("a link that works where its page is shown", () => {
  test.each([
    [{ repository: "acme/kiln" }, 0],
    [{ repository: { url: "https://github.com/acme/kiln" } }, 0],
    [{ repository: { url: "https://github.com/acme/kiln", directory: "npm" } }, 1],
    [{ repository: "acme/kiln", private: true }, 1],
    [{}, 1],
  ])("from the root, in the README of the package %j", async (manifest, count) => {
    const repo = gitRepo({
      "npm/package.json": JSON.stringify({ name: "kiln", ...manifest }),
      "npm/README.md": "![Firing](firing.gif)\n",
      "firing.gif": "GIF",
    });
    expect(await found(repo)).toHaveLength(count);
  });

  test("to a page that the build names after its title", async () => {
    const repo = gitRepo({
      "pages.yml": "pages:\n  - source: docs/index.md\n  - title: Fire & cool\n    source: a.md\n",
      "docs/index.md": "[Fire](fire-&-cool.md)\n\n[Glaze](glaze.md)\n",
    });
    expect(await found(repo)).toEqual(["docs/index.md:3 glaze.md"]);
  });

  test("to a route that has the name of a removed file", async () => {
    const repo = afterDeleting(["gallery"], { "docs/app/index.mdx": "[See](/gallery)\n" });
    expect(await found(repo)).toEqual([]);
  });

  test("to a heading with an emoji's code, in VitePress", () =>
    expectStale(
      "docs/index.md",
      [
        "## Fire :wrench:",
        "## `on:cool:end`",
        "[a](#fire) [b](#on-cool-end)",
        "",
        "[c](#glaze) STALE",
      ],
      { "docs/.vitepress/config.ts": "export default {}\n" },
      { "a.txt": "a\n" },
    ));

  test("to a page that a list of redirects serves", async () => {
    const repo = afterDeleting(["docs/fire.md", "docs/cool.md"], {
      "docs/conf.py": 'html_baseurl = "https://kiln.dev/"\n',
      "docs/index.md": "# Kiln\n",
      "docs/redirects.txt": '"fire.md" "cool.md"\n',
      "README.md": "[a](https://kiln.dev/fire/)\n\n[b](https://kiln.dev/cool/)\n",
    });
    expect(await found(repo)).toEqual(["README.md:3 https://kiln.dev/cool/"]);
  });
});

test.each([
  ["This project is no longer maintained.", 0],
  ["**This repository has been archived** in favour of Oven.", 0],
  ["This project is not abandoned.", 1],
  ["This project is no longer maintained on Windows.", 1],
  ["## Oven\n\nThis project is deprecated.", 1],
])("a README that says %j", async (words, count) => {
  const repo = afterDeleting(["src/fire.js"], {
    "README.md": `# Kiln\n\n${words}\n`,
    "CONTRIBUTING.md": "Edit `src/fire.js`.\n",
  });
  expect(await found(repo)).toHaveLength(count);
});
