import { expect, test } from "vitest";
import { gitRepo } from "../../support/repo.js";
import { expectStale, fence, found, run } from "./support.js";

const GO = { "go.mod": "module example.com/kiln\n" };
const NODE = { "package.json": '{ "name": "kiln", "bin": "src/cli.js" }' };
const PYTHON = { "pyproject.toml": '[project.scripts]\nkiln = "kiln.cli:main"\n' };

const cobra = (name: string, use = `"${name}"`) =>
  `var ${name}Cmd = &cobra.Command{\n\tUse: ${use},\n}\n`;
const added = (name: string, use?: string) =>
  `${cobra(name, use)}func init() { rootCmd.AddCommand(${name}Cmd) }\n`;
const commander = (...flags: string[]) =>
  flags.map((flag) => `program.option("${flag}");\n`).join("");
const argparse = (...flags: string[]) =>
  flags.map((flag) => `parser.add_argument("${flag}")\n`).join("");

test("a subcommand lives on when it is handed its parent, or named by a constant", async () => {
  const names = ["fire", "cool", "glaze", "trim"];
  await expectStale(
    "README.md",
    fence("sh", "kiln fire", "kiln cool", "kiln glaze STALE", "kiln trim"),
    { ...GO, ...Object.fromEntries(names.map((name) => [`cmd/${name}.go`, added(name)])) },
    {
      "cmd/fire.go": null,
      "cmd/oven/fire.go": `${cobra("fire")}func Register(to *cobra.Command) { to.AddCommand(fireCmd) }\n`,
      "cmd/cool.go": added("cool", "coolName"),
      "cmd/names.go": 'const coolName = "cool"\n',
      "cmd/glaze.go": null,
      "cmd/pot.go": `${cobra("glaze")}func init() { potCmd.AddCommand(glazeCmd) }\n`,
    },
  );
});

test("a flag or a subcommand lives on in a helper's call", async () => {
  const parsers = ["fire", "cool", "glaze"].map((name) => `sub.add_parser("${name}")\n`);
  await expectStale(
    "README.md",
    fence(
      "sh",
      "kiln fire",
      "kiln cool",
      "kiln glaze STALE",
      "kiln --no-vent",
      "kiln --soak STALE",
    ),
    { ...PYTHON, "kiln/cli.py": parsers.join("") + argparse("--no-vent", "--soak") },
    {
      "kiln/cli.py": 'sub.add_parser("trim")\napp.command()(fire)\n',
      "kiln/options.py": 'switch("no_vent")\nverb("cool")\n',
    },
  );
});

test.each([
  ["train.py", "python train.py", "--soak_time", argparse("--soak_time")],
  ["fire.sh", "bash fire.sh", "--soak", 'case "$1" in\n  -s|--soak) soak=1 ;;\nesac\n'],
  ["src/Options.cs", "dotnet kiln", "--soakTime", '[Option("soakTime")]\n'],
  ["src/Options.cs", "kiln", "--soak", 'new Option(new[] { "--soak", "-s" });\n'],
  ["src/main.rs", "kiln", "--soak", '(@arg SOAK: -s --soak "Hold it.")\n'],
  ["src/main.rs", "kiln", "--soak", 'match arg {\n    "--soak" => hold(),\n}\n'],
  ["main.go", "kiln", "--soak", 'type options struct {\n\tHold bool `long:"soak"`\n}\n'],
  ["main.go", "kiln", "--soak", 'set.VarP(&hold, "soak", "", "")\n'],
  [
    "src/cli.js",
    "npm run dev --",
    "--soak",
    'parseArgs({ options: {\n  soak: { type: "boolean" },\n}});\n',
  ],
])("a flag of %s is removed: %s %s", async (path, command, flag, code) => {
  const line = `${command} ${command.startsWith("npm") ? flag : `${flag} --vent`}`;
  const scripts = '{ "bin": { "kiln": "src/cli.js" }, "scripts": { "dev": "node src/cli.js" } }';
  const repo = gitRepo({
    "README.md": fence("sh", line).join("\n"),
    "package.json": scripts,
    [path]: code,
  });
  repo.git("remote", "add", "origin", "https://github.com/acme/Kiln.git");
  expect(await found(repo)).toEqual([]);
  expect(await found(repo.commit({ [path]: "\n" }))).toEqual([`README.md:2 ${flag}`]);
});

test("flags are read outside code spans, and in a block with no language", async () => {
  await expectStale(
    "README.md",
    [
      "Give *--soak-time* to hold the heat. STALE",
      "",
      "- soaking (-s, --soak-rate) STALE",
      "",
      "Others have it, as in furnace --cone-size.",
      ...fence("", "kiln fire --cool-rate 3 STALE", "furnace --cone-size 3", "kiln --vent"),
    ],
    {
      ...NODE,
      "src/cli.js": commander("--soak-time", "--soak-rate", "--cool-rate", "--cone-size", "--vent"),
    },
    { "src/cli.js": commander("--vent") },
  );
});

test("a field of a struct that no parser reads does not keep a flag", async () => {
  const args = (...names: string[]) =>
    `use clap::Parser;\n${names.map((name) => `#[arg(long)]\n${name}: bool,\n`).join("")}`;
  await expectStale(
    "README.md",
    fence("sh", "kiln --color STALE", "kiln --vent"),
    { "Cargo.toml": '[package]\nname = "kiln"\n', "src/args.rs": args("color", "vent") },
    { "src/args.rs": args("vent"), "src/options/style.rs": "color: Option<Color>,\n" },
  );
});

test.each([
  ["`kiln --temprature`", "--temperature"],
  ["`kiln --time-soak`", "--soak-time"],
  ["`--glaze-option`", "--glaze-options"],
  ["`fire --soak-tmie 3`", "--soak-time"],
  ["`kiln --vents`", undefined],
  ["`kiln --soak-tile`", undefined],
  ["`furnace --temprature`", undefined],
  ["`--temperatures`", undefined],
  ["`kiln --cool-rates`", undefined],
])("%s is a slip for %s", async (span, now) => {
  const flags = commander(
    "--temperature",
    "--soak-time",
    "--glaze-options",
    "--vent",
    "--cool-rate",
  );
  const repo = gitRepo({
    ...NODE,
    "README.md": `Run ${span}, and then \`kiln --vent\`.\n`,
    "src/cli.js": `${flags}program.command("fire");\nswitches({ coolRates });\n`,
  });
  const { observations } = await run(repo);
  expect(observations.map(({ remedy }) => remedy)).toEqual(now ? [`Change it to \`${now}\`.`] : []);
});

test("argparse takes the start of a flag", async () => {
  const repo = gitRepo({
    ...PYTHON,
    "README.md": "Run `kiln --glaze-option`.\n",
    "kiln/cli.py": argparse("--glaze-options"),
  });
  expect(await found(repo)).toEqual([]);
});

test("a slash command lives on as a skill that joins its two names", async () => {
  await expectStale(
    "README.md",
    ["Run `/glaze:mix-batch`.", "", "Run `/glaze:dip-pot`. STALE"],
    { "pots/commands/glaze/mix-batch.md": "Mix.\n", "pots/commands/glaze/dip-pot.md": "Dip.\n" },
    {
      "pots/commands/glaze/mix-batch.md": null,
      "pots/commands/glaze/dip-pot.md": null,
      "pots/skills/glaze-mix-batch/SKILL.md": "Mix.\n",
    },
  );
});

test.each([
  ["args.glaze", ""],
  ["oven.glaze", " STALE"],
])("a flag that is no longer declared, while the code reads %s", async (read, mark) => {
  await expectStale(
    "README.md",
    fence("sh", `kiln --glaze red${mark}`),
    {
      "package.json": JSON.stringify({ name: "kiln", bin: "cli.js" }),
      "cli.js": 'program.option("--glaze <colour>");\n',
    },
    { "cli.js": `const args = minimist(process.argv);\nfire(${read});\n` },
  );
});
