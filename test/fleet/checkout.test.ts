import { existsSync, symlinkSync } from "node:fs";
import { expect, test } from "vitest";
import { checkOut } from "../../src/fleet/checkout.js";
import { environmentFor, githubUrl } from "../../src/fleet/github-host.js";
import type { System } from "../../src/fleet/system.js";
import { result, tracker } from "../issues/support.js";
import { harnessText } from "../support/harness.js";
import { loopback } from "../support/loopback.js";
import { gitRepo, plainFolder, tempFolder, TestRepo } from "../support/repo.js";
import { contentsOf, fleetOf, service } from "./support.js";

const TOKEN = "stand-in-" + "credential";

async function checkedOut(place: System["place"], env = process.env) {
  const system = { name: "app", id: "app", source: "app", place };
  return new TestRepo(await checkOut(system, tempFolder(), { trustCommands: false, env }));
}

test("a subfolder is scanned as a repository of its own, with its real history", async () => {
  const repo = gitRepo({ ".gitignore": "dist/\n", "other/bad.sh": "#!/bin/bash\nfi\n" });
  repo.commit({
    "apps/w [1]/lib/old.js": "export const one = 1;\n",
    "apps/w [1]/README.md": "See `lib/old.js`.\n",
  });
  repo.git("mv", "apps/w [1]/lib/old.js", "apps/w [1]/lib/new.js");
  const moved = repo.commit({}, { date: "2026-02-01" }).git("rev-parse", "HEAD");
  repo
    .commit({ "other/more.txt": "more" }, { date: "2026-03-01" })
    .write({ "apps/w [1]/dist/out.js": "" });
  const before = contentsOf(repo.root, { times: true });

  const copy = await checkedOut({ folder: repo.path("apps/w [1]") });
  expect(copy.git("ls-files").split("\n")).toEqual(["README.md", "lib/new.js"]);
  expect(copy.git("status", "--porcelain")).toBe("");
  expect(copy.git("check-ignore", "dist/out.js")).toBe("dist/out.js");
  expect(copy.git("log", "--format=%H %as", "lib/new.js")).toBe(`${moved} 2026-02-01`);
  expect(copy.git("remote")).toBe("");

  const fleet = fleetOf({ web: { path: repo.path("apps/w [1]") } });
  await fleet.scan();
  const { report } = fleet.latest("web");
  expect(report).toMatchObject({
    branch: "main",
    commit: repo.git("rev-parse", "HEAD"),
    dirty: false,
  });
  expect(report.results.flatMap(({ findings }) => findings)).toMatchObject([
    { path: "README.md", message: expect.stringContaining(moved.slice(0, 7)) },
  ]);
  expect(contentsOf(repo.root, { times: true })).toEqual(before);
});

test("a subfolder of a shallow clone stays shallow, and one never committed has no history", async () => {
  const repo = gitRepo({ "web/a.txt": "a" }).commit({ "web/a.txt": "b" }).clone({ shallow: true });
  const shallow = await checkedOut({ folder: repo.path("web") });
  expect(shallow.git("rev-parse", "--is-shallow-repository")).toBe("true");
  const fresh = await checkedOut({ folder: repo.write({ "new/b.txt": "b" }).path("new") });
  expect(contentsOf(fresh.root)).toEqual({ "b.txt": "b" });
});

test("a copy has no link back to the original, and a submodule does not make it look changed", async () => {
  const repo = gitRepo({ "web/a.txt": "a" });
  repo.git(
    "update-index",
    "--add",
    "--cacheinfo",
    `160000,${repo.git("rev-parse", "HEAD")},web/lib`,
  );
  repo.git("commit", "-qm", "Add a submodule");
  symlinkSync(repo.path("web/a.txt"), repo.path("web/back"));
  symlinkSync("a.txt", repo.path("web/near"));
  expect((await checkedOut({ folder: repo.path("web") })).git("status", "--porcelain")).toBe(
    "?? near",
  );
});

/** Serves a repository as org/app.git to those who give the token, and notes each password offered. */
async function gitHost() {
  const repo = service().commit({ "later.txt": "later" });
  repo.git("update-server-info");
  const passwords: string[] = [];
  const url = await loopback(({ url: path, headers }, _, response) => {
    const moved = /^\/moved\/(\d+)\.git(.*)/.exec(path);
    if (moved)
      return response
        .writeHead(301, { location: `http://127.0.0.1:${moved[1]}/org/app.git${moved[2]}` })
        .end();
    const password = atob(headers.authorization?.slice("Basic ".length) ?? "").split(":")[1];
    if (password) passwords.push(password);
    if (password !== TOKEN) return response.writeHead(401, { "www-authenticate": "Basic" }).end();
    const file = path.replace(/^\/org\/app\.git|\?.*/g, "");
    if (!repo.has(`.git${file}`)) return response.writeHead(404).end();
    response.end(Buffer.from(contentsOf(repo.path(".git"))[file.slice(1)], "latin1"));
  });
  return { url, passwords };
}

test("the token goes to its own host alone, and into no file", async () => {
  const [github, other] = [await gitHost(), await gitHost()];
  const home = plainFolder();
  home.write({ gitconfig: `[credential]\nhelper = store --file ${home.path("saved")}\n` });
  const env = {
    ...process.env,
    ...{ GITHUB_API_URL: `${github.url}/api/v3`, GITHUB_TOKEN: TOKEN, no_proxy: "127.0.0.1" },
    GIT_CONFIG_GLOBAL: home.path("gitconfig"),
  };
  const fleet = fleetOf({
    ours: { repo: "org/app" },
    elsewhere: { repo: `${other.url}/org/app.git` },
    redirected: { repo: `moved/${new URL(other.url).port}` },
  });

  const { systems } = await fleet.scan({ env });

  expect(systems.map(({ status }) => status)).toEqual(["scanned", "unknown", "unknown"]);
  expect(fleet.latest("ours").report.repository).toBe("org/app");
  expect(other.passwords).toEqual([]);
  expect(existsSync(home.path("saved"))).toBe(false);
  expect(JSON.stringify(contentsOf(fleet.out))).not.toContain(TOKEN);
  const clone = await checkedOut({ github: "org/app" }, env);
  expect(clone.git("rev-list", "--count", "HEAD")).toBe("2");
  expect(JSON.stringify(contentsOf(clone.root))).not.toContain(TOKEN);
});

test.each([
  [{}, "https://github.com/"],
  [{ GITHUB_API_URL: "https://api.github.com" }, "https://github.com/"],
  [{ GITHUB_API_URL: "https://git.example.com/api/v3" }, "https://git.example.com/"],
  [{ GH_HOST: "git.example.com" }, "https://git.example.com/"],
])("owner/name under %j is on %s", (env, url) => {
  expect(githubUrl(env).href).toBe(url);
});

test("a system on another host gets neither our GitHub's address nor its token", () => {
  const env = { GITHUB_API_URL: "https://git.example.com/api/v3", GH_TOKEN: TOKEN, TZ: "UTC" };
  expect(environmentFor({ host: "git.example.com", repository: "a/b" }, env)).toEqual(env);
  expect(environmentFor({ host: "github.com", repository: "a/b" }, env)).toEqual({ TZ: "UTC" });
});

test("overdue rules come from each repository's own dashboard", async () => {
  const { github, run } = await tracker();
  await run(result([]));
  const [known, unknown] = ["127.0.0.1", "git.example.invalid"].map((host) => {
    const repo = service({ "HARNESS.md": harnessText({ Docs: { Tool: "builtin:shell-syntax" } }) });
    repo.git("remote", "add", "origin", `https://${host}/org/app.git`);
    return { path: repo.root };
  });
  const fleet = fleetOf({ known, unknown });
  github.requests.length = 0;

  await fleet.scan({ env: { ...process.env, ...github.env, GITHUB_REPOSITORY: "platform/fleet" } });

  expect(fleet.latest("known").schedule).toEqual([
    { rule: "docs", lastRun: "2026-01-05T09:00:00.000Z", overdue: true },
  ]);
  expect(fleet.latest("unknown").schedule).toEqual([]);
  expect(github.writes()).toEqual([]);
});
