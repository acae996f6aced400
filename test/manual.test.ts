import { readdirSync, readFileSync } from "node:fs";
import { execa } from "execa";
import { expect, test } from "vitest";
import { BIN, runJson } from "./support/cli.js";
import { startGitHub } from "./support/github/index.js";
import { harnessText } from "./support/harness.js";
import { messagesServer, verdict } from "./support/messages.js";
import { gitRepo, pathWith, plainFolder } from "./support/repo.js";

const RULE = "documentation-freshness";
const HARNESS = harnessText({
  "Documentation freshness": { Enforcement: "agent", "Auto-fix": "true" },
  "Restore drill": { Enforcement: "attested" },
  "Leftover debugging": { Tool: "`! grep -rn debugger src`" },
});
const STAND_INS = {
  // `--yes` stands for the person who answers, and the daemon is stopped as a person would stop it.
  "harness-gc": `case "$1" in
    init | approve) set -- "$@" --yes ;;
    daemon) exec timeout --preserve-status 8 node "${BIN}" "$@" ;;
    esac
    exec node "${BIN}" "$@"`,
  claude: `sed -i -e 's/npm run seed/npm test/' -e 's,src/pay.ts,src/core/charge.ts,' README.md`,
};

const pages = ["README.md", ...readdirSync("docs").map((name) => `docs/${name}`)]
  .filter((page) => page.endsWith(".md"))
  .map((page) => ({ page, commands: commandsOf(readFileSync(page, "utf8")) }))
  .filter(({ commands }) => commands.length > 0);

function commandsOf(text: string) {
  return [...text.matchAll(/^```sh\n([^]*?)^```/gm)]
    .flatMap(([, block]) => block.split("\n"))
    .filter((line) => /(?:^|\| )harness-gc(?: |$)|^git /.test(line));
}

/** A clone whose README names a moved file and a removed script. */
function shop(hasRules: boolean) {
  const code = "export const charge = () => 1;\n";
  const manifest = (scripts: object) => JSON.stringify({ name: "shop", scripts });
  const origin = gitRepo({
    "README.md": "# Shop\n\nPayments are in `src/pay.ts`.\n\nRun `npm run seed` first.\n",
    "package.json": manifest({ test: "true", seed: "true" }),
    "src/pay.ts": code,
    "vendor/harness-gc.tgz": "",
    ...(hasRules && { "HARNESS.md": HARNESS }),
  });
  origin.commit({
    "package.json": manifest({ test: "true" }),
    "src/pay.ts": null,
    "src/core/charge.ts": code,
  });
  const systems = { shop: { path: origin.root } };
  return origin.clone().write({ "fleet.json": JSON.stringify({ systems }) });
}

test.each(pages)("the commands of $page work in their order", async ({ page, commands }) => {
  const repo = shop(!/README|first-week|automation/.test(page));
  const scratch = plainFolder({ "answer.json": '{ "findings": [] }' }).root;
  const [github, model] = [await startGitHub(), await messagesServer(verdict([]))];
  const env = { ...github.env, ...model.env, PATH: pathWith(STAND_INS) };
  const [{ findings }] = (await runJson(repo, [RULE])).results;
  const start = repo.git("rev-parse", "HEAD");

  for (const command of commands) {
    // Each of these starts from the drift, which an earlier line of its page may have fixed.
    if (/^harness-gc (?:fix|allow FINGERPRINT|run --agent)/.test(command)) {
      repo.git("reset", "-q", "--hard", start);
    }
    const filled = command
      .replace("FINGERPRINT", findings[0].fingerprint)
      .replace(/\bRULE\b/g, RULE)
      .replace(/ URL\b/, " git+https://example.com/acme/harness-gc.git")
      .replace(/--until \d{4}/, "--until 2999")
      .replace("/tmp/", `${scratch}/`);
    const options = { cwd: repo.root, env, input: "", all: true, reject: false } as const;
    const { exitCode, all } = await execa("bash", ["-c", filled], options);
    expect(exitCode, `${command}\n${all}`).toBe(0);
  }
});
