import { fill } from "./template.js";

/** Where a workflow would run. `other` is a server on which ours does not. */
export type Server = "github" | "enterprise" | "other";

/** Judged by the remote's host name alone, since init contacts no server. */
export function serverAt(host = ""): Server {
  if (/gitlab|bitbucket|codeberg|gitea|forgejo|azure|visualstudio/i.test(host)) return "other";
  // A name with no dot, or one like github.com-work, is an SSH alias.
  return !host.includes(".") || /(?:^|\.)(?:github|ghe)\.com(?:[-_]|$)/i.test(host)
    ? "github"
    : "enterprise";
}

/** The server that a workflow was written for. The first template was the same for all, and does not say. */
export function serverOf(workflow: string): Server | undefined {
  if (!workflow.includes("name: harness-gc check")) return undefined;
  return workflow.includes("actions/download-artifact@v3") ? "enterprise" : "github";
}

/** The parts of the workflow that differ on Enterprise Server, which has no hosted runners and only v3 artifacts. */
export function serverSteps(server: Server): Record<"runner" | "upload" | "download", string> {
  const isHosted = server !== "enterprise";
  const [up, down] = isHosted ? ["v7", "v8"] : ["v3", "v3"];
  return {
    runner: `runs-on: ${isHosted ? "ubuntu-latest" : "[self-hosted, linux]"}`,
    upload: fill("steps/artifact.txt", {
      upload: `- uses: actions/upload-artifact@${up}`,
      overwrite: isHosted,
    }),
    download: fill("steps/artifact.txt", { download: `- uses: actions/download-artifact@${down}` }),
  };
}

const WITHOUT_WORKFLOW =
  "run `harness-gc daemon --issues`, or `harness-gc run --due --issues` from your own scheduler";

export const ENTERPRISE_ADVICE =
  "The workflow is for GitHub Enterprise Server, and needs a self-hosted Linux runner with gh. " +
  `For github.com, run \`harness-gc init --no-enterprise\`. For Gitea, delete it and ${WITHOUT_WORKFLOW}.`;

export function elsewhereAdvice(host = ""): string {
  return `The workflow is only for GitHub. For ${host}, ${WITHOUT_WORKFLOW}. Leave --issues out unless it is Gitea. If it is GitHub Enterprise Server, run \`harness-gc init --enterprise\`.`;
}
