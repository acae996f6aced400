import { crashed, finding, report, result } from "../issues/support.js";

export const HOSTILE = `"'><img src=x onerror=alert(1)></script><b>&amp;`;

/** A report with a rule of every status. */
export function sampleReport() {
  const excerpt = { firstLine: 2, lines: ["before", `See old.js ${HOSTILE}`, "x".repeat(240)] };
  const named = (rule: string) => ({ rule, name: `The ${rule} rule` });
  return report(0, [
    result([], named("clean")),
    result(
      [finding("old.js", { excerpt }), finding("gone.js", { severity: "error" })],
      named("docs"),
    ),
    result([finding(HOSTILE, { path: `${"deep/".repeat(40)}a.sh` })], named("shell")),
    result([], {
      ...named("partial"),
      notChecked: [{ source: "agent", message: "No model judged it." }],
    }),
    crashed({ ...named("crashed"), broken: true, remedy: "Fix `lint.sh`." }),
    result([], {
      ...named("skipped"),
      status: "skipped",
      reason: "offline",
      detail: "It is offline.",
    }),
  ]);
}

/** What a reader sees of a page, near enough. */
export function textOf(html: string) {
  return html
    .replace(/<(style|script)>[^]*?<\/\1>/g, "")
    .replace(/<[^>]*>/g, " ")
    .replace(/&#(\d+);/g, (_, code) => String.fromCharCode(code))
    .replace(/\s+/g, " ");
}
