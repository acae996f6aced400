import { expect, test } from "vitest";
import { plainFolder } from "../../support/repo.js";
import { services } from "./services.js";

const INDEX = "https://packages.corp.test/simple";

/** Runs the check as a user whose home holds `home`, and tells which packages were sent. */
async function sentWith(home: Record<string, string>, repository: Record<string, string> = {}) {
  const { run, sent, env } = await services();
  env.HOME = plainFolder(home).root;
  env.PIP_CONFIG_FILE = env.UV_CONFIG_FILE = "";
  const outcome = await run({
    "api/requirements.txt": "alpha==1.0",
    "web/requirements.txt": "beta==1.0",
    ...repository,
  });
  const all = Object.values(sent).join();
  return { outcome, names: ["alpha", "beta"].filter((name) => all.includes(name)) };
}

test.each([
  [".config/pip/pip.conf", `[global]\nextra-index-url = ${INDEX}\n`],
  [
    ".pip/pip.conf",
    `\uFEFF[install]\r\nExtra_Index_URL:\r\n  /wheels\r\n\r\n  # ours\r\n  ${INDEX}\r\n`,
  ],
  [".config/uv/uv.toml", `[[index]]\nurl = "${INDEX}"`],
  [".config/uv/uv.toml", `[pip]\nextra-index-url = ["${INDEX}"]`],
])("an extra index in the user's %s keeps unlocked names back", async (file, text) => {
  const { names, outcome } = await sentWith({ [file]: text });
  expect(names).toEqual([]);
  expect(JSON.stringify(outcome)).toContain("they may be private");
});

test.each([
  [".config/pip/pip.conf", `[global]\n# extra-index-url = ${INDEX}\n`],
  [".config/pip/pip.conf", "[global]\n  extra-index-url = file:///wheels\n  timeout = 60\n"],
  [".config/uv/uv.toml", `[[index]]\nurl = "${INDEX}"\nexplicit = true`],
])("%s with no index for all packages keeps nothing back: %#", async (file, text) => {
  expect((await sentWith({ [file]: text })).names).toEqual(["alpha", "beta"]);
});

test.each([
  [".config/pip/pip.conf", `[global]\nindex-url = ${INDEX}\n`],
  [".config/uv/uv.toml", `[[index]]\nurl = "${INDEX}"\ndefault = true`],
])("the main index in the user's %s is taken for a mirror, with a note", async (file, text) => {
  const { names, outcome } = await sentWith({ [file]: text });
  expect(names).toEqual(["alpha", "beta"]);
  expect(outcome.notes?.join()).toContain("Your Python index was taken for a mirror");
});

test.each([
  ["its URL", INDEX.replace("//", "//user:value@"), "", []],
  [".netrc", INDEX, "machine packages.corp.test\n  login user\n  password value\n", []],
  ["another host's entry", INDEX, "machine git.corp.test login user", ["alpha", "beta"]],
])(
  "a login in %s decides whether the user's main index is private",
  async (_, url, netrc, sent) => {
    const home = { ".config/pip/pip.conf": `[global]\nindex-url = ${url}\n`, ".netrc": netrc };
    expect((await sentWith(home)).names).toEqual(sent);
  },
);

test.each([
  ["api/pip.conf", `[global]\nindex-url = ${INDEX}\n`],
  ["api/uv.toml", `index-url = "${INDEX}"`],
])("the repository's %s covers the manifests at and below it", async (file, text) => {
  expect((await sentWith({}, { [file]: text })).names).toEqual(["beta"]);
});

test("a uv.toml that cannot be read stops the check, and is named", async () => {
  await expect(sentWith({}, { "api/uv.toml": "[[index" })).rejects.toThrow(/^api\/uv\.toml could/);
});
