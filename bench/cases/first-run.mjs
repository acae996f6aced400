import { copyAt, findClone } from "../documentation.mjs";
import { harnessGc, milliseconds, race } from "../measure.mjs";
import { RELEASE, releasedProgram } from "../released.mjs";

export default function* firstRun({ repos, released }) {
  const name = `first run on renovatebot/renovate, ${RELEASE} ÷ now`;
  const { root, skipped } = findClone(repos, "renovatebot/renovate");
  if (skipped) return yield { name, skipped };
  const options = { cwd: copyAt(root, "c2dd4f856f"), ok: [0, 1] };
  // It takes most of a minute, so it is timed once.
  const { ms: before } = releasedProgram(released)(["run"], options);
  const [now] = race(3, () => harnessGc(["run"], options));
  yield { name, value: before / now, atLeast: 6, detail: milliseconds(before, now) };
}
