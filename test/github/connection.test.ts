import { expect, test } from "vitest";
import { parseRemote } from "../../src/repo/head.js";
import { findConnection } from "../../src/tracker/connection.js";
import { pathWith } from "../support/repo.js";

// Like the real gh, it offers a variable's token for any host, and else what was saved for that one.
const gh = `echo "\${GH_TOKEN:-\${GH_ENTERPRISE_TOKEN:-$([ "$4" = saved.example ] && echo saved)}}"`;

const find = (env, host?) =>
  findConnection({
    env: { PATH: pathWith({ gh }), ...env },
    remote: host && { host, repository: "org/app" },
  });

test.each([
  [{ GITHUB_TOKEN: "a", GH_TOKEN: "b" }, "github.com", "https://api.github.com", "a"],
  [{ GITHUB_TOKEN: "", GH_TOKEN: "b\n" }, "github.com-work", "https://api.github.com", "b"],
  [{ GH_TOKEN: "b", GITHUB_REPOSITORY: "org/app" }, undefined, "https://api.github.com", "b"],
  [
    { GH_TOKEN: "b", GITHUB_API_URL: "https://ghe.example/api/v3/" },
    "github.com",
    "https://ghe.example/api/v3",
    "b",
  ],
  [{ GH_TOKEN: "b" }, "saved.example", "https://saved.example/api/v3", "saved"],
  [
    { GH_HOST: "ghe.example", GH_ENTERPRISE_TOKEN: "e" },
    "ghe.example",
    "https://ghe.example/api/v3",
    "e",
  ],
  [{ GH_HOST: "acme.ghe.com", GH_TOKEN: "b" }, "acme.ghe.com", "https://api.acme.ghe.com", "b"],
])("%o with a remote at %s", async (env, host, apiUrl, token) => {
  expect(await find(env, host)).toMatchObject({ repository: "org/app", apiUrl, token });
});

test.each([
  [
    { GH_TOKEN: "b", GH_ENTERPRISE_TOKEN: "e" },
    "other.example",
    /no GitHub token for other\.example/,
  ],
  [{ GH_TOKEN: "b" }, "github.com.other.example", /no GitHub token/],
  [{ GH_HOST: "ghe.example", GH_ENTERPRISE_TOKEN: "e" }, "github.com", /no GitHub token/],
  [{ GH_TOKEN: "b" }, undefined, /No GitHub repository/],
  [{ GH_TOKEN: "b", GITHUB_REPOSITORY: "org/.." }, undefined, /no repository's name/],
  [{ GH_TOKEN: "b", GITHUB_API_URL: "ghe.example" }, "github.com", /GITHUB_API_URL/],
  [{ GH_TOKEN: "b c" }, "github.com", /stray character/],
])("%o with a remote at %s is not set up", async (env, host, message) => {
  await expect(find(env, host)).rejects.toMatchObject({
    fault: "not-set-up",
    message: expect.stringMatching(message),
  });
});

test("the remedy keeps the remote's scheme and port", async () => {
  const remote = parseRemote("http://me:hunter2@git.example:3000/org/app.git");
  await expect(findConnection({ env: { PATH: pathWith({ gh }) }, remote })).rejects.toMatchObject({
    message: "There is no GitHub token for git.example:3000.",
    remedy: expect.stringMatching(
      /=http:\/\/git.example:3000\/api\/v3 .*=http:\/\/git.example:3000\/api\/v1 /,
    ),
  });
});

test("GITEA_TOKEN goes only to a Gitea that the environment names", async () => {
  const env = { GITEA_TOKEN: "g", GITHUB_API_URL: "https://git.example/api/v1" };
  expect(await find(env, "git.example")).toMatchObject({ server: "Gitea", token: "g" });
  await expect(find({ GITEA_TOKEN: "g" }, "github.com")).rejects.toThrow("no GitHub token");
});
