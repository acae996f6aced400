import { afterAll, beforeAll, expect, test } from "vitest";
import filed from "../issues/filed-by-0.1.json" with { type: "json" };
import { publish } from "../../src/engine/publish.js";
import { Repo } from "../../src/repo/repo.js";
import { finding, judged, RELEASED_FINDINGS, report, result } from "../issues/support.js";
import { cli } from "../support/cli.js";
import { harnessText } from "../support/harness.js";
import { type Files, gitRepo, tempFolder } from "../support/repo.js";
import { startGitea } from "./gitea-server.js";

// Alice owns the organisation, Bob and Carol may write, and Eve is an outsider.
let gitea: Awaited<ReturnType<typeof startGitea>>;
beforeAll(async () => {
  gitea = await startGitea(["alice", "bob", "carol", "eve"]);
  await gitea.api("alice", "POST /orgs", { username: "team" });
  await gitea.api("alice", "POST /orgs/team/labels", { name: "docs", color: "#00aabb" });
});
afterAll(() => gitea?.stop());

async function project(name: string, files: Files) {
  const base = `/repos/team/${name}`;
  const api = (user: string, method: string, path: string, body?: object) =>
    gitea.api(user, `${method} ${base}${path}`, body);
  await gitea.api("alice", "POST /orgs/team/repos", { name, default_branch: "main" });
  for (const user of ["bob", "carol"])
    await api("alice", "PUT", `/collaborators/${user}`, { permission: "write" });
  const repo = gitRepo(files);
  repo.git("remote", "add", "origin", `${gitea.url}/team/${name}.git`);
  const push = () =>
    repo.git(
      "-c",
      "http.proxy=",
      "-c",
      `http.extraHeader=Authorization: token ${gitea.tokens.alice}`,
      "push",
      "origin",
      "main",
    );
  push();
  const issues = async () => {
    const all = [];
    for (let page = 1; ; page++) {
      const some = await api("alice", "GET", `/issues?state=all&limit=10&page=${page}`);
      if (some.length === 0) return all.reverse();
      all.push(...some);
    }
  };
  const envOf = (user: string) => ({
    GITHUB_API_URL: `${gitea.url}/api/v1`,
    GITHUB_REPOSITORY: `team/${name}`,
    GITEA_TOKEN: gitea.tokens[user],
  });
  return { api, repo, push, issues, envOf };
}

const harness = (Issues: string) =>
  harnessText({
    Loud: { Tool: "`grep -rn LEGACY src | sort | grep .`", Labels: "debt", Issues },
    Quiet: {
      Tool: "`grep -rn STALE docs | grep .`",
      Labels: "docs",
      Owner: "@alice, @nobody-here",
    },
  });
const loud = (n: number) => `src/f${String(n).padStart(2, "0")}.js`;
const pathsIn = ({ title, body }) => {
  const text = body.match(/^- \[.\] .*$/gm)?.join() ?? title;
  return [...new Set(text.match(/(?:src|docs)\/\w+\.\w+/g))];
};

test("eight weeks with two identities, a loud rule and a quiet one", async () => {
  const backlog = Array.from({ length: 25 }, (_, n) => [loud(n), "use(LEGACY); // ask @carol\n"]);
  const { api, repo, push, issues, envOf } = await project("app", {
    ...Object.fromEntries(backlog),
    "HARNESS.md": harness("per-finding"),
    CODEOWNERS: "src/.* @carol\n",
    "docs/a.md": "STALE\n",
    "docs/index.md": "Fine\n",
  });
  const setAside = new Set<string>();
  let [all, week] = [[], 0];
  const open = () =>
    all.filter(({ state, title }) => state === "open" && /\] (Loud|Quiet)/.test(title));
  const about = (path: string) => all.find(({ title }) => title.includes(path));
  const dashboard = () => all.find(({ title }) => title.endsWith("Dashboard"));

  /** Pushes the changes, runs a week later as the other person, and checks what must always hold. */
  const play = async (changes?: Files) => {
    if (changes) repo.commit(changes);
    push();
    const now = new Date(Date.now() + 7 * 86_400_000 * week).toISOString();
    const env = { ...envOf(week++ % 2 ? "bob" : "alice"), HARNESS_GC_HOME: tempFolder() };
    const args = ["--now", now, "run", "--due", "--issues", "--trust-commands", "--format", "json"];
    const { stdout, stderr, exitCode } = await cli(repo, args, { env });
    expect([exitCode, stderr], `week ${week}`).toEqual([0, ""]);
    const ran = JSON.parse(stdout);
    const before = open().flatMap(pathsIn);
    all = (await issues()).filter(({ user }) => user.login !== "eve");
    const found = ran.results.flatMap(({ findings }) => findings.map(({ path }) => path));
    const tracked = open().flatMap(pathsIn);
    const wanted = found.filter((path) => !setAside.has(path));

    expect(new Set(all.map(({ title }) => title)).size, "no duplicate issue").toBe(all.length);
    expect(new Set(tracked).size, "no finding twice").toBe(tracked.length);
    expect(wanted, "nothing open that is gone or set aside").toEqual(
      expect.arrayContaining(tracked),
    );
    expect(tracked, "no wrong close").toEqual(
      expect.arrayContaining(before.filter((path) => wanted.includes(path))),
    );
    expect(tracked, "no starved rule").toEqual(
      expect.arrayContaining(wanted.filter((path) => path.startsWith("docs"))),
    );
    expect([...tracked, ...pathsIn(dashboard())].sort(), "nothing lost").toEqual(wanted.sort());
    return ran;
  };

  const { notes } = await play();
  expect(notes.join()).toContain("Gitea would not assign nobody-here");
  expect(about("docs/a.md")).toMatchObject({
    assignees: [{ login: "alice" }],
    labels: [{ name: "docs" }, { name: "harness-gc" }],
  });
  expect(about(loud(0)).body).toContain("**Code owners:** `@carol`");
  const link = /\]\((http[^)#]+)/.exec(about(loud(0)).body)[1];
  expect((await fetch(link, { redirect: "manual" })).status).toBe(200);

  // An outsider copies one issue, and tries to snooze another and to edit the dashboard.
  const { title, body } = about("docs/a.md");
  const forged = await api("eve", "POST", "/issues", { title, body });
  await api("eve", "POST", `/issues/${about(loud(1)).number}/comments`, { body: "/snooze 90d" });
  await expect(api("eve", "PATCH", `/issues/${dashboard().number}`, { body: "x" })).rejects.toThrow(
    "403",
  );
  await play({ "docs/b.md": "STALE\n" });
  expect(open().filter(({ title }) => title.includes("Loud"))).toHaveLength(10);

  await api("bob", "POST", `/issues/${about(loud(2)).number}/labels`, { labels: ["wontfix"] });
  for (const n of [2, 3])
    await api("bob", "PATCH", `/issues/${about(loud(n)).number}`, { state: "closed" });
  await api("bob", "POST", `/issues/${about("docs/b.md").number}/comments`, {
    body: "/snooze 30d",
  });
  setAside.add(loud(2)).add("docs/b.md");
  await play({ "src/zz.js": "LEGACY\n", [loud(0)]: null });
  expect(about("src/zz.js").state).toBe("open");

  const ticked = dashboard().body.replace(/- \[ \](?=.*f24\.js)/, "- [x]");
  await api("bob", "PATCH", `/issues/${dashboard().number}`, { body: ticked });
  await play({ "docs/a.md": "Fine\n" });
  expect([about(loud(24)).state, about("docs/a.md").state]).toEqual(["open", "closed"]);

  await play({ "HARNESS.md": harness("per-rule"), "docs/a.md": "STALE\n" });
  // The comment is dated by Gitea's own clock, which is still in the first week.
  setAside.delete("docs/b.md");
  await play({ [loud(5)]: null, "src/zy.js": "LEGACY\n" });
  await play({ "docs/c.md": "STALE\n" });
  expect(
    open()
      .map(({ title }) => /\] (\w+)/.exec(title)[1])
      .sort(),
  ).toEqual(["Loud", "Quiet", "Quiet", "Quiet"]);
  await play({ src: null, "src/clean.js": "" });
  expect(open().flatMap(pathsIn)).toEqual(["docs/a.md", "docs/b.md", "docs/c.md"]);

  expect(await api("alice", "GET", `/issues/${forged.number}`)).toMatchObject({
    state: "open",
    body,
    comments: 0,
  });
  expect(await api("alice", "GET", "/issues?state=all&mentioned_by=carol")).toEqual([]);
});

test("a commit that is not pushed, or is older than the issue, closes nothing", async () => {
  const { repo, push, issues, envOf } = await project("order", { a: "1" });
  const send = async (week: number, findings, revision: string) => {
    const sent = report(week, [result(findings)], { commit: repo.git("rev-parse", revision) });
    const { failures } = await publish(sent, {
      repo: new Repo(tempFolder(), false),
      env: envOf("bob"),
    });
    return [failures, (await issues())[0].state];
  };
  repo.commit({ a: "2" }).commit({ a: "3" });
  push();
  await send(0, [finding("a")], "HEAD~");
  expect(await send(1, [], "HEAD~2")).toEqual([[], "open"]);
  repo.commit({ a: "4" });
  expect(await send(2, [], "HEAD")).toEqual([[], "open"]);
  expect(await send(3, [], "HEAD~")).toEqual([[], "closed"]);
});

test("another member's unlabelled issues from version 0.1 are carried on, and get their labels", async () => {
  const { api, repo, issues, envOf } = await project("old", { a: "1" });
  for (const { title, body } of filed) await api("carol", "POST", "/issues", { title, body });
  const sent = report(
    2,
    [
      judged(
        Object.values(RELEASED_FINDINGS).filter(({ message }) => !message.startsWith("waiting")),
      ),
    ],
    {
      commit: repo.git("rev-parse", "HEAD"),
    },
  );
  const { failures } = await publish(sent, {
    repo: new Repo(tempFolder(), false),
    env: envOf("bob"),
  });
  const all = await issues();
  expect([failures, all.length]).toEqual([[], filed.length]);
  expect(all[0]).toMatchObject({
    labels: [{ name: "docs" }, { name: "harness-gc" }],
    body: expect.stringContaining("label `wontfix`"),
  });
});

test("an outsider's run files nothing beside the team's dashboard, and says why", async () => {
  const { repo, issues, envOf } = await project("outsider", { a: "1" });
  const send = (user: string, week: number, findings) =>
    publish(report(week, [result(findings)], { commit: repo.git("rev-parse", "HEAD") }), {
      repo: new Repo(tempFolder(), false),
      env: envOf(user),
    });
  await send("alice", 0, [finding("a")]);
  const { failures } = await send("eve", 1, [finding("a"), finding("b")]);
  expect(failures).toEqual([expect.stringContaining("eve may not edit the dashboard (#2)")]);
  await send("bob", 2, [finding("a"), finding("b")]);
  expect((await issues()).map(({ user }) => user.login)).toEqual(["alice", "alice", "bob"]);
});
