import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { takeLock } from "../../src/state/lock.js";
import { tempFolder } from "../support/repo.js";

test("a lock is held until it is freed, and a dead process's is taken over", async () => {
  const file = `${tempFolder()}/lock`;
  writeFileSync(file, `${spawnSync("true").pid} 1`);

  const free = await takeLock(file, 0);

  expect(await takeLock(file, 100)).toBeUndefined();
  free!();
  expect(await takeLock(file, 0)).toBeDefined();
});
