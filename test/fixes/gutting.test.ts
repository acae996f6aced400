import { expect, test } from "vitest";
import { isOnlyHidden } from "../../src/fixes/gutting.js";

const file = (text) => ({ content: Buffer.from(text), mode: 0o644 });

test.each([
  ["src/\n└── old/\n    └── a.py\n", false],
  ["src/\n└── *a.py*\n", true],
])("whether a tree that is redrawn as %j only hides its entry", (after, expected) => {
  const change = { path: "a.md", before: file("src/\n└── a.py\n"), after: file(after) };
  expect(isOnlyHidden({ path: "a.md", line: 2, quote: "a.py" }, [change])).toBe(expected);
});
