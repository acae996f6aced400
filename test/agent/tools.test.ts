import { symlinkSync } from "node:fs";
import { relative } from "node:path";
import { describe, expect, test } from "vitest";
import { MAX_OUTPUT_CHARS } from "../../src/agent/tools/tool.js";
import { gitRepo, plainFolder } from "../support/repo.js";
import { TOKEN, useTool } from "./support.js";

const lines = (count: number, text = "line") =>
  Array.from({ length: count }, (_, index) => `${text} ${index + 1}\n`).join("");

describe("what the tools may see", () => {
  const outside = plainFolder({ "notes.txt": "PRIVATE outside\n" });
  const repo = gitRepo({ "README.md": "hello\n", "local.cfg": "PRIVATE once tracked\n" });
  symlinkSync(outside.path("notes.txt"), repo.path("out-file"));
  symlinkSync(outside.root, repo.path("out-folder"));
  symlinkSync("local.cfg", repo.path("to-ignored"));
  symlinkSync("README.md", repo.path("to-readme"));
  repo.git("rm", "-q", "--cached", "local.cfg");
  repo.commit({
    ".gitignore": "local.cfg\nbuild/\n",
    "build/out.js": "PRIVATE built\n",
    ".env": "NAME=PRIVATE\n",
    ".env.example": "NAME=\n",
  });

  test.each([
    [outside.path("notes.txt"), /outside the repository/],
    [relative(repo.root, outside.path("notes.txt")), /outside the repository/],
    ["out-file", /outside the repository/],
    ["out-folder/notes.txt", /outside the repository/],
    ["out-folder/absent.txt", /outside the repository/],
    ["local.cfg", /ignored by git/],
    ["to-ignored", /ignored by git/],
    ["build/out.js", /ignored by git/],
    ["build", /ignored by git/],
    [".env", /may hold credentials/],
    [".git/config", /ignored by git/],
  ])("case %# is refused by every tool", async (path, why) => {
    for (const name of ["read_file", "list_files", "search", "git_log", "git_diff", "git_blame"]) {
      const reply = await useTool(repo, name, { path, pattern: "." });
      expect(reply).toEqual({ isError: true, text: expect.stringMatching(why) });
    }
  });

  test("a search or diff of everything passes over them", async () => {
    expect((await useTool(repo, "search", { pattern: "PRIVATE" })).text).toBe("No line matches.");
    const { text } = await useTool(repo, "git_diff", { from: "HEAD^", to: "HEAD" });
    expect(text).toContain("+build/");
    expect(text).not.toContain("PRIVATE");
  });

  test.each(["HEAD^:local.cfg", "--output=written", "HEAD^{tree}"])(
    "%s is no revision",
    async (from) => {
      expect((await useTool(repo, "git_diff", { from })).isError).toBe(true);
      expect(repo.has("written")).toBe(false);
    },
  );

  test("a link inside and a sample file are read", async () => {
    expect((await useTool(repo, "read_file", { path: "to-readme" })).text).toBe("1\thello");
    expect((await useTool(repo, "read_file", { path: "./.env.example" })).text).toBe("1\tNAME=");
  });
});

test("every tool masks secrets, and a pattern cannot match one", async () => {
  const body = "MIIE" + "vQIBADAN".repeat(7) + "abcd";
  const key = (last: string) =>
    [
      "-----BEGIN " + "PRIVATE KEY-----",
      ...Array(8).fill(body),
      last,
      "-----END " + "PRIVATE KEY-----",
    ].join("\n");
  const repo = gitRepo({ "a.txt": "one\n", key: key("A".repeat(64)) }).commit(
    { "a.txt": `use ${TOKEN}\n`, key: key("B".repeat(64)) },
    { message: `Add ${TOKEN}` },
  );
  const replies = await Promise.all([
    useTool(repo, "read_file", { path: "a.txt" }),
    useTool(repo, "read_file", { path: "key", start_line: 3, end_line: 4 }),
    useTool(repo, "search", { pattern: "use" }),
    useTool(repo, "git_log", {}),
    useTool(repo, "git_diff", { from: "HEAD^" }),
    useTool(repo, "git_blame", { path: "key", start_line: 3, end_line: 4 }),
  ]);
  for (const { text } of replies) {
    expect(text).toContain("[masked]");
    expect(text).not.toMatch(/ghp_|MIIE|BBBB/);
  }
  expect((await useTool(repo, "search", { pattern: "ghp_a1" })).text).toBe("No line matches.");
});

describe("bounds", () => {
  const repo = plainFolder({
    "600.txt": lines(600),
    "601.txt": lines(601),
    "wide.txt": lines(100, "x".repeat(5000)),
    "slow.txt": `${"a".repeat(60)}!\n`,
    "logo.png": new Uint8Array([137, 80, 78, 71, 0, 0, 0, 1]),
    ...Object.fromEntries(Array.from({ length: 450 }, (_, n) => [`many/${n}.js`, ""])),
  });
  const text = async (name: string, input: unknown) => (await useTool(repo, name, input)).text;

  test("a long file comes in pages", async () => {
    expect(await text("read_file", { path: "600.txt" })).toMatch(/600\tline 600$/);
    expect(await text("read_file", { path: "601.txt" })).toMatch(/601 lines; go on from line 601/);
    expect(await text("read_file", { path: "601.txt", start_line: 601 })).toBe("601\tline 601");
    expect((await text("read_file", { path: "wide.txt" })).length).toBeLessThan(
      MAX_OUTPUT_CHARS + 100,
    );
  });

  test("many files are listed by folder, and many matches are cut", async () => {
    expect(await text("list_files", {})).toContain("many/ (450 files)");
    expect(await text("list_files", { path: "many" })).toMatch(/50 more/);
    expect(await text("list_files", { glob: "*.png" })).toBe("logo.png");
    expect(await text("search", { pattern: "^LINE", ignore_case: true })).toMatch(
      /:100:line 100\n\[Cut/,
    );
  });

  test.each([
    ["search", { pattern: "^(a+)+$", path: "slow.txt" }, /took too long/],
    ["search", { pattern: "(" }, /Invalid regular expression/],
    ["read_file", { path: "logo.png" }, /not a text file/],
    ["read_file", { path: "many" }, /is a folder/],
    ["read_file", { path: "absent.txt" }, /no file absent.txt/],
    ["read_file", { path: "600.txt", start_line: 601 }, /has 600 lines/],
    ["read_file", {}, /path/],
    ["git_log", {}, /no git history/],
    ["write_file", { path: "a" }, /no tool write_file/],
  ])("%s %j is an error that the model can act on", async (name, input, why) => {
    expect(await useTool(repo, name, input)).toEqual({
      isError: true,
      text: expect.stringMatching(why),
    });
  });
});

test("history is read by path and by line, and a shallow clone says what it is", async () => {
  const repo = gitRepo({ "a.txt": "one\ntwo\n", "gone.txt": "x\n" }).commit(
    { "a.txt": "one\n2\n", "gone.txt": null },
    { date: "2026-02-03", message: "Tidy up" },
  );
  expect((await useTool(repo, "git_log", { path: "gone.txt" })).text).toMatch(
    /2026-02-03 Tidy up\s+D\tgone.txt/,
  );
  expect((await useTool(repo, "git_diff", { from: "HEAD~1", path: "a.txt" })).text).toContain(
    "-two\n+2",
  );
  expect((await useTool(repo, "git_blame", { path: "a.txt" })).text).toMatch(
    /^\w{9} 2026-01-01 1\tone\n\w{9} 2026-02-03 2\t2$/,
  );
  expect((await useTool(repo.clone({ shallow: true }), "git_log", {})).text).toContain(
    "shallow clone",
  );
});
