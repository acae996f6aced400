import { generateRepo } from "../generated-repo.mjs";
import { cost, harnessGc, median, milliseconds } from "../measure.mjs";

const JSON_REPORT = ["--format", "json"];
const ROUNDS = 3;

export default function* scaling() {
  const repos = [generateRepo(10), generateRepo(1)];
  const { results } = JSON.parse(harnessGc(["run", ...JSON_REPORT], { cwd: repos[1].cwd }).stdout);
  for (const { rule } of results) {
    const laps = Array.from({ length: ROUNDS }, () => repos.map((repo) => measure(rule, repo)));
    const [large, small] = repos.map((_, index) => ({
      ms: median(laps.map((lap) => lap[index].ms)),
      megabytes: Math.max(...laps.map((lap) => lap[index].megabytes)),
    }));
    const detail = milliseconds(large.ms, small.ms);
    yield {
      name: `${rule}, CPU for 10 times the repository`,
      value: large.ms / small.ms,
      atMost: 15,
      detail,
    };
    yield { name: `${rule}, peak MB`, value: large.megabytes, atMost: 300 };
  }
}

function measure(rule, { cwd, stale }) {
  const measured = cost(["run", rule, ...JSON_REPORT], { cwd, ok: [0, 1] });
  const { findings } = JSON.parse(measured.stdout).results[0];
  if (rule in stale && findings.length !== stale[rule]) {
    throw new Error(
      `${rule} found ${findings.length} of ${stale[rule]}, so the times would not compare.`,
    );
  }
  return measured;
}
