import fc from "fast-check";
import { expect, test } from "vitest";
import { parseBaseline } from "../../../src/checks/architecture/baseline.js";
import { parseContract } from "../../../src/checks/architecture/contract.js";
import { InputError } from "../../../src/domain/errors.js";

function complaint(parse: () => unknown) {
  try {
    parse();
  } catch (error) {
    if (error instanceof InputError) return `${error.message} ${error.remedy}`;
    throw error;
  }
  return "accepted";
}

const withComponent = (text: string) =>
  `{ "version": 1, "components": [\n{ "id": "core", "paths": ["a"] },\n${text}] }`;
const withRule = (text: string) => `{ "version": 1, "rules": [\n{ "rationale": "r",\n${text} }] }`;

test.each([
  [
    withComponent('{ "id": "ui", "path": ["b"] }'),
    "c:3: components[1].path is no known key. Did you mean paths?",
  ],
  [
    withComponent('{ "id": "ui" }'),
    'c:3: components[1].paths is missing. Write it like "paths": [',
  ],
  [withComponent('{ "id": "ui", "paths": [] }'), "c:3: components[1].paths must not be empty."],
  [
    withComponent('{ "id": "ui", "paths": [7] }'),
    "c:3: components[1].paths[0] must be a text in quotes.",
  ],
  [withComponent('{ "id": "ui", "paths": ["!b"] }'), "cannot start with !"],
  [withComponent('{ "id": "ui", "paths": ["src\\\\ui"] }'), "forward slashes"],
  [withComponent('{ "id": "core", "paths": ["b"] }'), 'c:3: components[1].id repeats "core".'],
  [
    withComponent('{ "id": "ui", "paths": "b", "requires": ["cor"] }'),
    'names "cor", which is no component. Did you mean core?',
  ],
  [
    withComponent('{ "id": "ui", "paths": "b", "requires": ["db"] }'),
    'Or add it to components: { "id": "db", "paths": ["src/db/**"] }.',
  ],
  [
    withComponent('{ "id": "ui", "paths": "b",\n"paths": "c" }'),
    "c:4: components[1].paths is given twice.",
  ],
  [withComponent('{ "id": "ui", "paths": "b", }'), "c:3: This is not valid JSON"],
  [
    withRule('"kind": "layer_order"'),
    'c:3: rules[0].kind cannot be "layer_order". Did you mean layer-order?',
  ],
  [
    withRule('"kind": "max-file-lines", "max_lines": 3'),
    "c:3: rules[0].max_lines is no known key. Did you mean maxLines?",
  ],
  [
    withRule('"kind": "max-file-lines", "maxLines": 0'),
    "c:3: rules[0].maxLines must be at least 1.",
  ],
  [withRule('"kind": "forbidden-construct", "constructs": ["evil"]'), "Did you mean eval?"],
  [
    '{ "version": 1, "rules": [{ "kind": "complete-assignment" }] }',
    "rules[0].rationale is missing.",
  ],
  ['{ "version": 2, "future": true }', "reads up to 1. Upgrade harness-gc."],
  ['{ "components": [] }', "c:1: version is missing."],
  ['{ "version": 1 }', "checks nothing"],
  ["[]", "c:1: The file must be an object."],
])("%s", (text, expected) => {
  expect(complaint(() => parseContract(text, "c"))).toContain(expected);
});

test("a baseline is held to its format too", () => {
  const text = '{ "version": 1,\n"violations": [{ "rule": "a", "subject": "b", "count": -1 }] }';
  expect(complaint(() => parseBaseline(text, "b"))).toContain(
    "b:2: violations[0].count must be at least 1.",
  );
});

test("any value in any place is accepted or refused with a line", () =>
  fc.assert(
    fc.property(fc.json(), fc.constantFrom("paths", "requires", "public", "id"), (value, key) => {
      for (const text of [
        value,
        withComponent(`{ "${key}": ${value} }`),
        withRule(`"kind": ${value}`),
      ]) {
        expect(complaint(() => parseContract(text, "c"))).toMatch(/^c:\d+: |^accepted$/);
      }
    }),
  ));
