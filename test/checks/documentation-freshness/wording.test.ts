import { expect, test } from "vitest";
import { afterDeleting, found } from "./support.js";

const BLOCK = "\n\n```sh\nnode src/job.js\n```";

test.each([
  ["README.md", "Entries are removed by `src/job.js` each night."],
  ["README.md", "When a user is deleted, `src/job.js` runs."],
  ["README.md", "`src/job.js` replaces every placeholder."],
  ["README.md", "## Database migrations\n\nRun `src/job.js`."],
  ["docs/database-migration.md", "Run `src/job.js`."],
  ["README.md", `We removed \`other\` long ago.${BLOCK}`],
])("what only sounds like history is reported: %s, %j", async (path, text) => {
  expect(await found(afterDeleting(["src/job.js"], { [path]: text }))).toHaveLength(1);
});

test.each([
  ["README.md", "`src/job.js` is removed."],
  ["README.md", "Once `src/job.js` is removed, nothing runs."],
  ["README.md", "The queue replaces `src/job.js`."],
  ["README.md", "## Migration\n\nRun `src/job.js`."],
  ["README.md", `Previously, \`other\` was started so:${BLOCK}`],
  ["README.md", `This no longer works.${BLOCK}`],
])("history is not: %s, %j", async (path, text) => {
  expect(await found(afterDeleting(["src/job.js"], { [path]: text }))).toEqual([]);
});
