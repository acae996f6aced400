import { rmSync } from "node:fs";
import { expect, test } from "vitest";
import { gitRepo } from "../../support/repo.js";
import { found, run } from "./support.js";

const README = "`media/tour.gif` is in `media/`.\n\n[Tour](media/tour.gif) and [all](media/)\n";

function withoutBlob() {
  const repo = gitRepo({ "README.md": README, "media/tour.gif": "first", "media/b.gif": "b" })
    .commit({ media: null })
    .commit({ "media/tour.gif": "second" });
  const id = repo.git("rev-parse", "HEAD:media/tour.gif");
  rmSync(repo.path(`.git/objects/${id.slice(0, 2)}/${id.slice(2)}`));
  return repo.write({ media: null });
}

test("a tracked file whose contents the clone lacks was not removed, nor was its folder", async () => {
  expect(await found(withoutBlob())).toEqual([]);
});

test("its removal from the index is a deletion", async () => {
  const repo = withoutBlob();
  repo.git("update-index", "--force-remove", "media/tour.gif");
  expect(await found(repo)).toContain("README.md:1 media/tour.gif");
});

test("so is the absence of a file that the clone has", async () => {
  const repo = gitRepo({ "README.md": "[Tour](media/tour.gif)", "media/tour.gif": "first" });
  expect((await run(repo.write({ media: null }))).observations).toMatchObject([
    { message: "`media/tour.gif` was removed in the working tree." },
  ]);
});

test("an empty line of a .gitignore with CRLF endings ignores nothing", async () => {
  const repo = gitRepo({
    "README.md": "`jobs/fire.yml` `out/logs/`",
    "jobs/fire.yml": "a",
    "out/logs/a": "b",
  }).commit({ jobs: null, out: null, ".gitignore": "logs/\r\n\r\n*.tmp\r\n" });
  expect(await found(repo)).toEqual(["README.md:1 jobs/fire.yml"]);
});
