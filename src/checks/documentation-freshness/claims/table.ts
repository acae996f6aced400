import type { ClaimKind } from "../claim-kind.js";
import { anchor } from "./anchor.js";
import { antoraResource } from "./antora-resource.js";
import { artifactGroup } from "./artifact-group.js";
import { asciidocAnchor } from "./asciidoc-anchor.js";
import { badge } from "./badge.js";
import { serviceBadge } from "./service-badge.js";
import { commandLine } from "./command-line.js";
import { dependency } from "./dependency.js";
import { drawnTree } from "./drawn-tree.js";
import { goName } from "./go-name.js";
import { importedModule } from "./imported-module.js";
import { javadoc } from "./javadoc.js";
import { label } from "./label.js";
import { link } from "./link.js";
import { linkMarkup } from "./link-markup.js";
import { ownVersion } from "./own-version.js";
import { path } from "./path.js";
import { pythonMethod } from "./python-method.js";
import { pythonName } from "./python-name.js";
import { formerPackage } from "./former-package.js";
import { qualifiedName } from "./qualified-name.js";
import { release } from "./release.js";
import { tool } from "./tool.js";
import { runtime } from "./runtime.js";
import { settingEntry } from "./setting-entry.js";
import { slashCommand } from "./slash-command.js";
import { sphinxPage } from "./sphinx-page.js";
import { symbol } from "./symbol.js";
import { task } from "./task.js";

/** Every kind of claim. What an entry's reader finds goes to that entry's judge, and nowhere else. */
export const CLAIM_KINDS = {
  link,
  anchor,
  badge,
  serviceBadge,
  label,
  sphinxPage,
  antoraResource,
  asciidocAnchor,
  linkMarkup,
  javadoc,
  path,
  task,
  settingEntry,
  symbol,
  importedModule,
  qualifiedName,
  goName,
  pythonName,
  pythonMethod,
  drawnTree,
  commandLine,
  slashCommand,
  dependency,
  runtime,
  ownVersion,
  release,
  formerPackage,
  artifactGroup,
  tool,
} satisfies Record<string, ClaimKind>;

export type KindName = keyof typeof CLAIM_KINDS;

export const KINDS = Object.entries(CLAIM_KINDS) as [KindName, ClaimKind][];
