import { groupBy } from "../../domain/collections.js";
import type { Gap } from "../../domain/outcome.js";
import { count } from "../../domain/text.js";
import type { SurveyedFile } from "./survey.js";

const MOST_GAPS = 1000;

const WHY = {
  unread: "No model has read it yet.",
  changed: "It has changed since a model read it.",
  "code-changed": "The code that it refers to has changed since a model read it.",
};

/** What is unread or has changed since: each file or, where there are very many, their folders. */
export function coverageGaps(files: SurveyedFile[]): Gap[] {
  const gaps = files.flatMap(({ path, state, obstacle }) =>
    state === "read" ? [] : [{ path, message: obstacle ?? WHY[state] }],
  );
  if (gaps.length <= MOST_GAPS) return gaps;
  for (let depth = 6; ; depth--) {
    const groups = groupBy(gaps, ({ path }) => path.split("/", depth).join("/"));
    if (groups.size > MOST_GAPS) continue;
    return [...groups].flatMap(([path, group]): Gap[] => {
      const message = `${count(group.length, "file")} here are unread, or have changed since a model read them.`;
      return group.length === 1 ? group : [{ path: path || ".", message }];
    });
  }
}
