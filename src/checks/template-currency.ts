import { ran, skipped, unknown } from "../domain/outcome.js";
import type { Check } from "./check.js";
import { noSubjects } from "./shared/coverage.js";
import { compareVersions, findPluginVersion } from "./shared/plugin-version.js";

export const check: Check = async (context) => {
  const { harness, rule } = context;
  if (!harness?.templateVersion) {
    return skipped("not-applicable", "There is no template-version marker in a HARNESS.md.");
  }
  const { value, line } = harness.templateVersion;
  const plugin = await findPluginVersion(context);
  if (!plugin && rule.paths.length > 0) return noSubjects(rule, "plugin.json");
  if (!plugin) {
    return unknown(
      "tool-missing",
      `The plugin that ships the template is neither in the repository nor installed, so version ${value} has nothing to be compared with.`,
      "Install the plugin, set CLAUDE_PLUGIN_ROOT to a copy of it, or name its plugin.json in Paths.",
    );
  }

  const notes = [`Compared template version ${value} with ${plugin.version}, from ${plugin.from}.`];
  const order = compareVersions(value, plugin.version);
  if (order === 0) return ran([], { notes });
  const observation = {
    subject: "template-version",
    path: harness.path,
    line,
    message: `${harness.path} is marked as template ${value}, but the plugin is at ${plugin.version}.`,
    evidence: `Version ${plugin.version} is that of ${plugin.from}.`,
    remedy:
      order < 0
        ? `Review what the template has gained, then set the marker to ${plugin.version}.`
        : `Update the plugin to ${value} or later.`,
  };
  return ran([observation], { notes });
};
