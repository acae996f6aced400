import fc from "fast-check";
import { expect, test } from "vitest";
import { commentsOf } from "../../src/repo/comments/comments.js";

// In each, "no" stands in something that only looks like a comment.
const SAMPLES = [
  ["a.ts", "const s = `\n// no ${f(`x`)}\n`; const r = /[/*]no/; // yes"],
  ["a.js", "const s = `// no \\${/* no */} ${f({ a: '// no' }, /* yes */ 1)} /* no */`;"],
  ["a.tsx", 'const a = <p>It\'s {/* yes */} "// no"</p>;'],
  ["a.py", 's = """\n# no\n"""\nx = "#no"  # yes'],
  ["a.py", 'def f():\n    """yes"""\n    return """no"""'],
  ["a.rb", "check(<<~SRC, 1)\n  # no\n  it's\nSRC\n# yes"],
  ["Rakefile", "x = <<-'eos'.strip\n  # no\n  eos\n# yes"],
  ["a.kt", 'val a = "image/*no"\nval b = """\n// no\n""".trim()\n/* yes */'],
  ["a.java", 'String s = """\n  // no\n  """; // yes'],
  ["a.cs", 'var s = """\n  // no\n  """; var t = @"\n// no"; // yes'],
  ["a.rs", 'fn f<\'a>() { r#"\n// no "\n"#; \'"\'; } // yes'],
  ["a.go", "var s = `\n// no\n` // yes"],
  ["a.cc", 'auto s = R"x(\n// no\n)x"; // yes'],
  ["a.swift", 'let s = """\n// no\n"""\n// yes'],
  ["a.php", "<?php\n$s = <<<'EOT'\n// no\nEOT;\n// yes"],
  ["a.pl", 'print <<"END";\n# no\nEND\n# yes'],
  ["a.lua", "s = [[\n-- no\n]] -- yes"],
  ["a.sh", "cat <<-'E' >f\n\t# no\n\tE\necho \"\n# no\" ${#no} $(\n# yes\nls)"],
  ["tool", '#!/usr/bin/env python\ns = """\n# no\n"""\n# yes'],
  ["a.yml", "text: |\n  # no\nrun: |\n  # yes\n  make\n"],
  ["a.vue", '<p>// no</p>\n<script>\nconst a = "<!-- no"; // yes\n</script>'],
  ["a.rst", ".. code:: python\n\n   # no\n\n.. yes\n"],
  ["Dockerfile", 'RUN echo " # no" <<EOF\n# no\nEOF\n# yes'],
];

test.each(SAMPLES)("%s: %j", (path, text) => {
  const words = commentsOf(path, text).flatMap(
    (comment) => comment.text.match(/\b(?:yes|no)\b/g) ?? [],
  );
  expect(words).toEqual(["yes"]);
});

test("any text gives comments in order, each on the line that it states", () => {
  const pieces = [
    "//",
    "/*",
    "*/",
    "#",
    '"',
    '"""',
    "'",
    "`",
    "\n",
    " ",
    "a",
    "<<A",
    "A",
    "$(",
    ")",
  ];
  const texts = fc
    .array(fc.constantFrom(...pieces), { maxLength: 20 })
    .map((parts) => parts.join(""));
  fc.assert(
    fc.property(fc.constantFrom(...SAMPLES.map(([path]) => path)), texts, (path, text) => {
      let last = 0;
      for (const { start, end, line } of commentsOf(path, text)) {
        expect(start).toBeGreaterThanOrEqual(last);
        expect(line).toBe(text.slice(0, start).split("\n").length);
        last = end;
      }
    }),
    { seed: 1, numRuns: 400 },
  );
});
