import { expect, test } from "vitest";
import { eachBlob, eachFile, textsAt } from "../../../src/repo/history/contents.js";
import { openRepo } from "../../../src/repo/repo.js";
import { gitRepo } from "../../support/repo.js";

test("hands on each blob whole, and fails for a missing one after the rest", async () => {
  const texts = ["", "12\n", "é\n".repeat(200_000), "no line break"];
  const made = gitRepo(Object.fromEntries(texts.map((text, index) => [`f${index}`, text])));
  const blobs = texts.map((_, index) => made.git("rev-parse", `HEAD:f${index}`));
  const read = new Map<string, string>();

  const reading = eachBlob(
    { repo: await openRepo(made.root) },
    ["1".repeat(40), ...blobs],
    (bytes, id) => read.set(id, bytes.toString()),
  );

  await expect(reading).rejects.toMatchObject({ name: "GitError" });
  expect([...read]).toEqual(texts.map((text, index) => [blobs[index], text]));
});

test("requests that share a process each get their own answers, though one of them throws", async () => {
  const made = gitRepo({ a: "first", b: "second" });
  const context = { repo: await openRepo(made.root) };
  const refuse = () => {
    throw new Error("Refused.");
  };

  const [before, refused, after] = await Promise.allSettled([
    textsAt(context, ["HEAD:a", "HEAD:none"]),
    eachFile(context, ["HEAD:a", "HEAD:b"], refuse),
    textsAt(context, ["HEAD:b"]).then(async (one) => [
      ...one,
      ...(await textsAt(context, ["HEAD:a"])),
    ]),
  ]);

  expect([...before.value]).toEqual([["HEAD:a", "first"]]);
  expect(refused.reason.message).toBe("Refused.");
  expect(after.value).toEqual([
    ["HEAD:b", "second"],
    ["HEAD:a", "first"],
  ]);
});
