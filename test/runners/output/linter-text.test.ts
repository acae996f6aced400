import { expect, test } from "vitest";
import { placesInText } from "../../../src/runners/output/linter-text.js";

test.each([
  [
    "ESLint",
    `
/app/a.js
  1:5  warning  'x' is unused  no-unused-vars

/app/b.js
  2:1  error  Parsing error: Unexpected token

✖ 2 problems (1 error, 1 warning)`,
    [
      ["/app/a.js", 1, "warning: 'x' is unused [no-unused-vars]", undefined],
      ["/app/b.js", 2, "error: Parsing error: Unexpected token", "error"],
    ],
  ],
  [
    "ShellCheck",
    `
In a b.sh line 2:
echo c.txt:1: $1 $2
              ^-- SC2086 (info): Quote it.
                 ^--^ SC1000 (error): Fix it.

For more information:
  https://example.com/SC2086 -- Quote it.
d.py:4: from the next tool`,
    [
      ["a b.sh", 2, "info: Quote it. [SC2086]", "info"],
      ["a b.sh", 2, "error: Fix it. [SC1000]", "error"],
      ["d.py", 4, "from the next tool", undefined],
    ],
  ],
  [
    "rustc and Ruff",
    `error[E0061]: too few arguments
 --> src/main.rs:7:5
  |
note: function defined here
 --> src/lib.rs:1:4

F821 Undefined name
  --> a.py:12:3`,
    [
      ["src/main.rs", 7, "error[E0061]: too few arguments", "error"],
      ["a.py", 12, "F821 Undefined name", undefined],
    ],
  ],
  [
    "annotations",
    "::error title=x,file=a%2Cb.py,line=3,endLine=4::100%25 wrong%0Aagain\n::error ::no place",
    [["a,b.py", 3, "error: 100% wrong again", "error"]],
  ],
])("%s", (_, output, expected) => {
  const found = [...placesInText(output)];

  expect(found.map(({ path, line, message, severity }) => [path, line, message, severity])).toEqual(
    expected,
  );
});
