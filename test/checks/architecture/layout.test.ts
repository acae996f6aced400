import fc from "fast-check";
import { expect, test } from "vitest";
import { parseContract } from "../../../src/checks/architecture/contract.js";
import { Layout } from "../../../src/checks/architecture/layout.js";
import { pathMatcher } from "../../../src/domain/globs.js";

const pathOf = (...steps: string[]) =>
  fc.array(fc.constantFrom(...steps), { minLength: 1, maxLength: 3 }).map((all) => all.join("/"));

test("a file's owners are exactly the components whose paths match it", () => {
  const pattern = fc
    .tuple(
      fc.constantFrom("", "./", "/"),
      pathOf("a", "ab", "a.ts", "é", "*", "**", "a*", "*.ts", "{a,ab}"),
      fc.constantFrom("", "/"),
    )
    .map((parts) => parts.join(""));
  const owned = fc.array(fc.array(pattern, { minLength: 1, maxLength: 2 }), { minLength: 1 });
  fc.assert(
    fc.property(owned, pathOf("a", "ab", "a.ts", "é"), (lists, path) => {
      const components = lists.map((paths, index) => ({ id: `c${index}`, paths }));
      const layout = new Layout(parseContract(JSON.stringify({ version: 1, components })));
      const expected = components.filter(({ paths }) => pathMatcher(paths)(path));
      expect(layout.ownersOf(path).toSorted()).toEqual(expected.map(({ id }) => id).sort());
    }),
    { numRuns: 300 },
  );
});
