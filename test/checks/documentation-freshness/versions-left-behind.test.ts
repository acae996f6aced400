import { describe, expect, test } from "vitest";
import { gitRepo } from "../../support/repo.js";
import { age, expectStale, fence, found } from "./support.js";

describe("the project's own version", () => {
  const pom = (version: string) => ({
    "pom.xml": `<project><groupId>org.kiln</groupId><artifactId>kiln</artifactId><version>${version}</version></project>`,
  });

  test.each([
    ["1.4.0", "1.5.1-SNAPSHOT", " STALE"],
    ["1.4.0", "1.4.3-SNAPSHOT", " STALE"],
    ["1.4.0", "1.4.1-SNAPSHOT", ""],
    ["1.4.2", "1.5.0-SNAPSHOT", ""],
  ])("%s while %s is in the making:%s", async (stated, now, mark) => {
    const line = `implementation "org.kiln:kiln:${stated}"${mark}`;
    await expectStale("README.md", fence("groovy", line), pom(stated), pom(now));
  });

  test("a range holds until the version leaves it", async () => {
    const gem = (version: string) => ({
      "kiln.gemspec": `s.name = "kiln"\ns.version = "${version}"\n`,
    });
    const page = fence("ruby", 'gem "kiln", "~> 3.0"').join("\n");
    const repo = gitRepo(gem("3.0.0")).commit(gem("3.1.0")).commit({ "README.md": page });
    expect(await found(repo)).toEqual([]);
    expect(await found(age(repo.commit(gem("4.0.0")), 60))).toEqual(["README.md:2 3.0"]);
  });
});

describe("releases", () => {
  function released(lines: string[], files = {}) {
    const repo = gitRepo({ "README.md": `${lines.join("\n")}\n`, ...files });
    repo.git("remote", "add", "origin", "https://github.com/potters/kiln.git");
    repo.git("tag", "v1.0.0");
    repo.commit({ "a.txt": "2" }).git("tag", "v2.0.0");
    return repo;
  }
  const download = (owner: string, tag = "v1.0.0") =>
    fence("sh", `wget https://github.com/${owner}/kiln/releases/download/${tag}/kiln.zip`);

  test.each([
    ["go install github.com/potters/kiln/cmd/kiln@v1.0.0", 1],
    ["docker run ghcr.io/potters/kiln:1.0.0", 1],
    ["docker run potters/kiln:v1.0.0", 1],
    ["- uses: potters/kiln@v1.0.0", 1],
    ["- uses: potters/kiln/fire@v1", 1],
    ['implementation "org.kiln:kiln-glaze:1.0.0"', 1],
    ["- uses: potters/kiln@v2", 0],
    ["- uses: potters/wheel@v1", 0],
    ["docker run potters/kiln:1.2.3", 0],
    ["helm pull oci://ghcr.io/charts/potters/kiln:1.0.0", 0],
  ])("`%s` gives %i", async (line, count) => {
    const repo = released(fence("", line), { "kiln-glaze/a.txt": "" });
    expect(await found(repo)).toHaveLength(count);
  });

  test("a page that also gives the image with no number shows how to pin it", async () => {
    const lines = fence("sh", "docker run potters/kiln:latest", "docker run potters/kiln:1.0.0");
    expect(await found(released(lines))).toEqual([]);
  });

  test("a number that the manifest and the tags both prove old is one finding", async () => {
    const at = (version: string) => ({
      "package.json": JSON.stringify({ name: "kiln", version }),
      "README.md": fence("sh", `docker run potters/kiln:${version}`).join("\n"),
    });
    const repo = released([]);
    for (const version of ["2.1.0", "2.2.0", "2.3.0", "2.4.0"]) repo.commit(at(version));
    repo.git("tag", "v2.4.0");
    repo.commit({ "package.json": at("2.5.0")["package.json"] }).git("tag", "v2.5.0");
    expect(await found(repo)).toEqual(["README.md:2 2.4.0"]);
  });

  test("a release may have been tagged on a branch", async () => {
    const repo = released(download("potters", "v1.0.1"));
    repo.git("tag", "v1.0.1", repo.git("commit-tree", "HEAD^{tree}", "-m", "Release"));
    expect(await found(repo)).toEqual(["README.md:2 v1.0.1"]);
  });

  test("an address counts under the owner that the badges give, and no other", async () => {
    const badge = "![CI](https://ci.example/ada/kiln.svg)";
    expect(await found(released([...download("ada"), badge]))).toEqual(["README.md:2 v1.0.0"]);
    expect(await found(released([...download("grace"), badge]))).toEqual([]);
  });
});

describe("a language's version", () => {
  const ruby = (least: string) => ({ "kiln.gemspec": `s.required_ruby_version = ">= ${least}"` });

  test.each([
    ["README.md", "# Support", "Kiln is officially supported for CRuby 2.6 through 3.1. STALE"],
    ["README.md", "# Support", "- Ruby (MRI) >= 2.6 STALE"],
    ["README.md", "# Support", "- JRuby >= 2.6"],
    ["README.md", "# Support", "Glazing is not supported for Ruby 2.6."],
    ["CONTRIBUTING.md", "# Dependencies", "- [Ruby](https://r.example), (2.7 for now) STALE"],
    ["CONTRIBUTING.md", "# Tools required", "- [Ruby](https://r.example) (Ruby 2.6+) STALE"],
    ["CONTRIBUTING.md", "# Style", "- Endless ranges (Ruby 2.6+)"],
    ["README.md", "# Prerequisites", "- Ruby 2.6 and git (if you do not use Docker) STALE"],
    ["README.md", "# Prerequisites", "- Ruby 2.6 does not work"],
  ])("%s, %s: %s", async (path, heading, line) => {
    await expectStale(path, [heading, "", line], ruby("2.6"), ruby("3.0"));
  });

  test.each([
    ["docs/installation.md", 1],
    ["docs/glazes/installation.md", 0],
  ])("the prerequisites in %s, written after the change, give %i", async (path, count) => {
    const repo = gitRepo({ ...ruby("2.6"), "README.md": `[Install](${path})` })
      .commit(ruby("3.0"))
      .commit({ [path]: "# Prerequisites\n\n- Ruby 2.6 or later\n" });
    expect(await found(age(repo, 60))).toHaveLength(count);
  });
});

describe(".NET", () => {
  const targets = (list: string, name = "Kiln") => ({
    [`src/${name}/${name}.csproj`]: `<TargetFrameworks>${list}</TargetFrameworks>`,
  });
  const sdk = (version: string) => ({ "global.json": `{ "sdk": { "version": "${version}" } }` });

  test.each([
    ["Kiln requires .NET 6.0 or later. STALE", "net6.0", targets("net8.0;net9.0")],
    ["Kiln supports .NET Framework 4.5.2 and later. STALE", "net452", targets("net462;net8.0")],
    ["Kiln requires .NET 6.0 or later.", "net6.0", targets("netstandard2.0;net8.0")],
    ["Kiln requires .NET 6.0 or later.", "net6.0", targets("$(Oldest);net8.0")],
    [
      "Kiln requires .NET 6.0 or later.",
      "net6.0",
      { ...targets("net8.0"), ...targets("net6.0", "Glaze") },
    ],
    ["Kiln supports .NET Framework 4.6.1 and later.", "net472", targets("net48;netstandard2.0")],
  ])("%s (it was %s)", async (line, before, after) => {
    await expectStale("README.md", [line], targets(before), after);
  });

  test.each([
    ["CONTRIBUTING.md", "Install the .NET 6 SDK or later. STALE"],
    ["README.md", "You need .NET Core SDK 6.0 to build. STALE"],
    ["README.md", "You need the .NET 6 SDK to run the tool."],
    ["CONTRIBUTING.md", "Install .NET SDK 8.0, and .NET SDK 6.0 for some tests."],
  ])("global.json pins the SDK. %s: %s", async (path, line) => {
    await expectStale(path, [line], sdk("6.0.100"), sdk("8.0.100"));
  });
});

describe("dependencies", () => {
  test.each(["requirements.txt", "optional-requirements.txt", "requirements/base.txt"])(
    "a list in reStructuredText names one that %s lost",
    async (path) => {
      await expectStale(
        "README.rst",
        ["- ``clay`` (to throw)", "- ``slipware`` (to coat) STALE", "- ``glaze`` (to seal)"],
        { [path]: "clay\nslipware\nglaze\n" },
        { [path]: "clay\nglaze\n" },
      );
    },
  );

  test("Composer installs the former name in a block with no language", async () => {
    const named = (name: string) => ({ "composer.json": JSON.stringify({ name }) });
    const lines = fence("", "composer require ada/kiln STALE");
    await expectStale("README.md", lines, named("ada/kiln"), named("potters/kiln"));
  });
});
