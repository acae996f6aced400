import { harnessGc, milliseconds, race, run } from "../measure.mjs";

export default function* startup() {
  const [ours, bare] = race(
    41,
    () => harnessGc(["--version"]),
    () => run(process.execPath, ["-e", "0"]),
  );
  yield {
    name: "--version ÷ node -e 0",
    value: ours / bare,
    atMost: 1.5,
    detail: milliseconds(ours, bare),
  };
}
