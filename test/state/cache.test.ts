import fc from "fast-check";
import { expect, test } from "vitest";
import { readCache, writeCache } from "../../src/state/cache.js";
import { plainFolder } from "../support/repo.js";

test("a list of any length and any text comes back as it was, and only under its key", () => {
  const { root } = plainFolder({});
  const text = fc.oneof(fc.string({ unit: "binary" }), fc.constant("釉".repeat(1500)));
  const property = fc.property(fc.array(text, { maxLength: 160, size: "max" }), (list) => {
    writeCache(root, "list", "one", list);
    expect(readCache(root, "list", "one")).toEqual(list);
    expect(readCache(root, "list", "other")).toBeUndefined();
  });
  fc.assert(property, { seed: 5, numRuns: 30 });
});
