import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { findClone, RUN_CHECK } from "../documentation.mjs";
import { harnessGc, milliseconds, peakMegabytes, race, run } from "../measure.mjs";

const TARGETS = { "vitejs/vite": 5, "Habitat-Thinking/ai-literacy-superpowers": 15 };

/** The plugin, in the node_modules whose .bin is on PATH. */
function findValidateLinks() {
  return process.env.PATH.split(delimiter)
    .map((folder) => join(folder, "../remark-validate-links/index.js"))
    .find(existsSync);
}

export default function* documentationSpeed({ repos }) {
  const plugin = findValidateLinks();
  for (const [repository, atLeast] of Object.entries(TARGETS)) {
    const { root: cwd, skipped } = findClone(repos, repository);
    if (skipped) {
      yield { name: `documentation on ${repository}`, skipped };
      continue;
    }
    const ours = () => harnessGc(RUN_CHECK, { cwd });
    const compare = (name, theirs, target) => {
      const [their, our] = race(7, theirs, ours);
      return { name, value: their / our, atLeast: target, detail: milliseconds(their, our) };
    };

    const remark = `remark-validate-links ÷ documentation on ${repository}`;

    const remarkArgs = [".", "--quiet", "--no-stdout", "--no-config", "--use", plugin];
    yield plugin
      ? compare(remark, () => run("remark", remarkArgs, { cwd }), atLeast)
      : {
          name: remark,
          skipped: "install remark-cli and remark-validate-links, and put their .bin on PATH",
        };

    const value = peakMegabytes(RUN_CHECK, { cwd });
    yield { name: `documentation on ${repository}, peak MB`, value, atMost: 200 };
  }
}
