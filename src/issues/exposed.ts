import {
  howToSee,
  NEEDS_ATTENTION,
  tellsOfSecret,
  withheldFingerprint,
} from "../domain/secret-places.js";
import { listSome } from "../domain/text.js";
import { shortDigest } from "./draft.js";
import { prose, titleText } from "./escape-markdown.js";
import { findingMarker } from "./finding-record.js";
import type { Ledger, Tracked } from "./ledger.js";
import { withText } from "./managed-body.js";
import { TITLE_PREFIX } from "./names.js";
import { edit, reread } from "./writer.js";

/** The issues, open or closed, that say where a secret is. They were filed by an earlier release, or while the repository was private. */
export function exposedIssues(ledger: Ledger): Tracked[] {
  return ledger.all().filter(({ issue, marker, record }) => {
    if (marker.kind !== "finding" || record.withheld) return false;
    if (marker.id === withheldFingerprint(record.rule)) return false;
    return tellsOfSecret(record.kind, issue.body);
  });
}

/** Takes the place out of an issue's title, text and marker. What people wrote in it stays. */
export async function withholdPlace(ledger: Ledger, listed: Tracked): Promise<void> {
  const current = await reread(ledger, listed);
  if (!current) return;
  const { path, quote, message, members, group, total, ...rest } = current.record;
  const title = titleText(`${TITLE_PREFIX}${rest.rule}: ${NEEDS_ATTENTION.slice(0, -1)}`);
  const record = { ...rest, withheld: true, content: "", title: shortDigest(title) };
  const body = withText(current.issue.body, findingMarker(current.marker.id, record), () =>
    prose(`${NEEDS_ATTENTION} ${howToSee(rest.rule)}`, 1000),
  );
  await edit(ledger, current, { title, body });
}

export function exposureNote(exposed: Tracked[], dryRun: boolean): string {
  const numbers = listSome(exposed.map(({ issue }) => String(issue.number)));
  return (
    `The details of these issues ${dryRun ? "would be" : "were"} removed, as the repository may be public: ${numbers}. ` +
    `Their edit history still shows them, so deal with the findings now and have an administrator delete the issues.`
  );
}
