import fc from "fast-check";
import { expect, test } from "vitest";
import { CRITERION_IDS } from "../../../src/domain/score.js";
import { criterionOf } from "../../../src/score/scorecard/criterion.js";
import { measured, notMeasured } from "../../../src/score/scorecard/metric.js";
import { composite } from "../../../src/score/scorecard/scorecard.js";
import { measure } from "./support.js";

function metric(score: number | null, id = "m", critical = false) {
  const name = { id, name: id };
  return score === null
    ? notMeasured(name, "No tool.", "Install it.")
    : measured(name, { score, summary: "Seen.", nextStep: `Fix ${id}.`, critical });
}

function card(scores: (number | null)[], critical = false) {
  const criteria = scores.map((score, index) =>
    criterionOf(CRITERION_IDS[index]!, [metric(score, `m${index}`, critical && index === 0)]),
  );
  return composite(criteria, new Map());
}

test.each([
  [2, "red"],
  [2.04, "red"],
  [2.05, "amber"],
  [3.5, "amber"],
  [3.6, "green"],
])("a criterion at %d is %s", (score, colour) => {
  expect(criterionOf("tests", [metric(score)]).colour).toBe(colour);
});

test("a withheld metric leaves the mean, and is owned up to", () => {
  expect(criterionOf("tests", [metric(5), metric(null), metric(2, "weak")])).toMatchObject({
    score: 3.5,
    summary: expect.stringContaining("2 of 3 metrics"),
    nextStep: "Fix weak.",
  });
  expect(criterionOf("tests", [metric(null)])).toMatchObject({
    score: null,
    colour: null,
    withheld: { kind: "not-measured", reason: "No tool." },
    nextStep: "Install it.",
  });
});

test("duplication is half of simplicity", () => {
  const metrics = [metric(4, "complexity"), metric(0, "complexity-gate"), metric(5, "duplication")];
  expect(criterionOf("simplicity", metrics).score).toBe(3.5);
});

test.each([
  [[2, 2], 40, "red"],
  [[2, 2.1], 41, "amber"],
  [[3.5, null], 70, "amber"],
  [[3.5, 3.6], 71, "green"],
  [[null], null, null],
])("%j makes %s, %s", (scores, score, colour) => {
  expect(card(scores)).toMatchObject({ score, colour, capped: false });
});

test("it says how much it covers", () => {
  expect(card([5, null, 1]).coverage).toEqual({
    criteria: 2,
    ofCriteria: 7,
    metrics: 2,
    ofMetrics: 3,
  });
});

test("a Critical finding scales the score by 0.4, so that it is always red", () => {
  expect(card([4, 5, 1], true)).toMatchObject({ score: 27, capped: true, nextStep: "Fix m0." });
  const scores = fc.array(
    fc.integer({ min: 0, max: 50 }).map((n) => n / 10),
    { minLength: 1, maxLength: 7 },
  );
  fc.assert(fc.property(scores, (some) => card(some, true).colour === "red"));
});

test("a measurement that fails is withheld with its cause", async () => {
  const secrets = () => Promise.reject(new Error("The disk is gone."));
  const { score, withheld } = await measure("security", {}, { secrets });
  expect([score, withheld?.reason]).toEqual([null, "Measuring failed: The disk is gone."]);
});
