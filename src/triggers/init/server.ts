import type { Remote } from "../../repo/head.js";
import { fill } from "./template.js";

/** Where a workflow would run. `other` is a server on which ours does not. */
export type Server = "github" | "enterprise" | "other";

/** Judged by the remote's address alone, since init contacts no server. */
export function serverAt(remote: Remote | undefined): Server {
  if (!remote) return "github";
  const { host, origin } = remote;
  // A name like github.com-work is an SSH alias.
  if (/(?:^|\.)(?:github|ghe)\.com(?:[-_]|$)/i.test(host)) return "github";
  if (/gitlab|bitbucket|codeberg|gitea|forgejo|azure|visualstudio/i.test(host)) return "other";
  // Enterprise Server serves the web on the standard ports only, and Gitea on 3000 by default.
  if (origin && new URL(origin).port) return "other";
  // Over SSH, a name with no dot is an alias too.
  return origin || host.includes(".") ? "enterprise" : "github";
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

function giteaSettings(remote: Remote | undefined): string {
  const site = remote?.origin ?? `https://${remote?.host ?? "HOST"}`;
  return `GITHUB_API_URL=${site}/api/v1 and GITEA_TOKEN`;
}

export function enterpriseAdvice(remote: Remote | undefined): string {
  return (
    "The workflow is for GitHub Enterprise Server, and needs a self-hosted Linux runner with gh. " +
    "For github.com, run `harness-gc init --no-enterprise`. " +
    `For Gitea, delete it, set ${giteaSettings(remote)}, and ${WITHOUT_WORKFLOW}.`
  );
}

export function elsewhereAdvice(remote: Remote | undefined): string {
  return (
    `The workflow is only for GitHub. For ${remote?.host}, ${WITHOUT_WORKFLOW}. ` +
    `On Gitea, set ${giteaSettings(remote)}; anywhere else, leave --issues out. ` +
    "If it is GitHub, run `harness-gc init --workflow`, or `--enterprise` for Enterprise Server."
  );
}
