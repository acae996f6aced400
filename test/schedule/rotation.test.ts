import { writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { nextInRotation, type Rotation, updateRotation } from "../../src/schedule/rotation.js";
import { tempFolder } from "../support/repo.js";

const blank = (): Rotation => ({ tried: [], slow: new Map(), told: new Map() });

test("among rules never tried, the day of the year chooses", () => {
  const days = ["2027-01-01", "2027-01-02", "2027-01-03T23:59Z"];

  const chosen = days.map((day) => nextInRotation(["a", "b", "c"], blank(), new Date(day)));

  expect(chosen).toEqual(["b", "c", "a"]);
});

test("any N turns in a row cover N rules, on whatever days", () => {
  const days = fc.array(fc.date({ noInvalidDate: true, min: new Date(0), max: new Date(4e12) }), {
    minLength: 20,
  });
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 8 }), days, (n, times) => {
      const ids = Array.from({ length: n }, (_, index) => `rule-${index}`);
      const rotation = blank();
      const turns = times.map((now) => {
        const next = nextInRotation(ids, rotation, now)!;
        rotation.tried = [...rotation.tried.filter((id) => id !== next), next];
        return next;
      });

      for (let at = 0; at + n <= turns.length; at++) {
        expect(turns.slice(at, at + n).sort()).toEqual(ids);
      }
    }),
  );
});

test("a slow rule makes way for a week", async () => {
  const state = tempFolder();
  const start = new Date("2027-01-01T09:00Z");
  await updateRotation(state, start, (rotation) => {
    rotation.tried = ["slow", "quick"];
    rotation.slow.set("slow", start.toISOString());
  });
  const nextAt = (time: string) =>
    updateRotation(state, new Date(time), (rotation) =>
      nextInRotation(["slow", "quick"], rotation, new Date(time)),
    );

  expect(await nextAt("2027-01-08T08:59Z")).toBe("quick");
  expect(await nextAt("2027-01-08T09:00Z")).toBe("slow");
});

test.each(["", "[1]", '{"version":1,"tried":7,"slow":[],"told":{"a":null}}'])(
  "a damaged record, %j, starts again",
  async (content) => {
    const state = tempFolder();
    writeFileSync(join(state, "rotation.json"), content);

    expect(await updateRotation(state, new Date(), (rotation) => rotation)).toEqual(blank());
  },
);
