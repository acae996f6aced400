import { fill } from "./template.js";

/** Where a workflow would run. `other` is a server on which ours does not. */
export type Server = "github" | "enterprise" | "other";

/** Judged by the remote's host name alone, since init contacts no server. */
export function serverAt(host = ""): Server {
  if (/gitlab|bitbucket|codeberg|gitea|forgejo|azure|visualstudio/i.test(host)) return "other";
  // A name with no dot, or one like github.com-work, is an SSH alias.
  return !host.includes(".") || /(?:^|\.)(?:github|ghe)\.com(?:-|$)/i.test(host)
    ? "github"
    : "enterprise";
}

/** The parts of the workflow that differ on Enterprise Server, which has no hosted runners and only v3 artifacts. */
export function serverSteps(server: Server): Record<"runner" | "upload" | "download", string> {
  const isHosted = server !== "enterprise";
  const [up, down] = isHosted ? ["v7", "v8"] : ["v3", "v3"];
  return {
    runner: `runs-on: ${isHosted ? "ubuntu-latest" : "[self-hosted, linux]"}`,
    upload: fill("steps/artifact.yml", {
      upload: `- uses: actions/upload-artifact@${up}`,
      overwrite: isHosted,
    }),
    download: fill("steps/artifact.yml", { download: `- uses: actions/download-artifact@${down}` }),
  };
}

export function serverAdvice(server: Server, host = ""): string {
  const daemon =
    "run `harness-gc daemon --issues`, or `harness-gc run --due --issues` from its own scheduler";
  return server === "enterprise"
    ? `${host} is taken for GitHub Enterprise Server: the workflow needs a self-hosted Linux runner with gh. If it is Gitea, delete the workflow and ${daemon}.`
    : `${host} runs no GitHub Actions: use \`harness-gc daemon\` there. On Gitea, ${daemon}.`;
}
