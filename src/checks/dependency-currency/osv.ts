import { chunks, groupBy } from "../../domain/collections.js";
import { isObject } from "../../domain/json.js";
import type { Gap } from "../../domain/outcome.js";
import { count, listSome } from "../../domain/text.js";
import { type Advisory, advisoriesOf } from "./advisory.js";
import { tableAt, tablesOf, textOf } from "./loose.js";
import { type Dependency, packageKey } from "./model.js";
import { OSV_ECOSYSTEMS } from "./public-registries.js";
import type { Service } from "./service.js";

const BATCH = 1000;
const MOST_PAGES = 20;
const MOST_RECORDS = 3000;

export interface Vulnerable extends Dependency {
  /** Worst first; never empty. */
  advisories: Advisory[];
}

/** One version of one package, and what has been learnt of it. */
interface Query {
  dependency: Dependency;
  ids: Set<string>;
  pageToken?: string;
  isComplete?: boolean;
}

export interface OsvAnswers {
  vulnerable: Vulnerable[];
  gaps: Gap[];
  /** How many versions were looked up in full. */
  checked: number;
  /** Why OSV gave no answer at all. */
  outage?: string;
}

/** Looks up pinned dependencies whose names may be sent. */
export async function askOsv(osv: Service, dependencies: Dependency[]): Promise<OsvAnswers> {
  const groups = groupBy(dependencies, (it) => `${packageKey(it)} ${it.version}`);
  const queries = [...groups.values()].flatMap((places) =>
    places.slice(0, 1).map((dependency): Query & { places: Dependency[] } => ({
      dependency,
      places,
      ids: new Set(),
    })),
  );
  const batches = chunks(queries, BATCH);
  await Promise.all(batches.map((batch) => askInPages(osv, batch)));

  const ids = [...new Set(queries.flatMap((query) => [...query.ids]))];
  const records = new Map<string, Record<string, unknown>>();
  await Promise.all(
    ids.slice(0, MOST_RECORDS).map(async (id) => {
      const record = await osv.ask(`/v1/vulns/${encodeURIComponent(id)}`);
      if (isObject(record)) records.set(id, record);
    }),
  );
  const vulnerable = queries.flatMap(({ dependency, places, ids: own }) => {
    const advisories = advisoriesOf(
      dependency,
      [...own].sort().map((id) => ({ ...records.get(id), id })),
    );
    return advisories.length > 0 ? places.map((place) => ({ ...place, advisories })) : [];
  });

  const missed = queries.filter((query) => !query.isComplete).map((query) => query.dependency.name);
  const unread = ids.filter((id) => !records.has(id));
  const cause = osv.failure ?? "its answer was incomplete";
  const gaps: Gap[] = [];
  if (missed.length > 0) {
    gaps.push({
      message: `OSV did not list the vulnerabilities of ${count(missed.length, "package")} (${cause}): ${listSome(missed)}.`,
    });
  }
  if (unread.length > 0) {
    gaps.push({
      message: `OSV did not give the severity and the fix of ${listSome(unread)} (${cause}).`,
    });
  }
  const checked = queries.length - missed.length;
  const isSilent = missed.length > 0 && checked === 0 && ids.length === 0;
  return {
    vulnerable,
    gaps,
    checked,
    outage: isSilent ? `OSV could not be asked (${cause}).` : undefined,
  };
}

async function askInPages(osv: Service, batch: Query[]): Promise<void> {
  let pending = batch;
  for (let page = 0; page < MOST_PAGES && pending.length > 0; page++) {
    const { results } = tableAt(
      await osv.ask("/v1/querybatch", { queries: pending.map(wireForm) }),
    );
    const answers = tablesOf(results);
    // Answers are matched by position alone, so a short list says nothing about any package.
    if (answers.length !== pending.length) return;
    pending.forEach((query, at) => {
      for (const { id } of tablesOf(answers[at]?.vulns)) query.ids.add(String(id));
      query.pageToken = textOf(answers[at]?.next_page_token) || undefined;
      query.isComplete = query.pageToken === undefined;
    });
    pending = pending.filter((query) => !query.isComplete);
  }
}

function wireForm({ dependency: { ecosystem, name, version }, pageToken }: Query): object {
  return {
    package: { name, ecosystem: OSV_ECOSYSTEMS[ecosystem] },
    version: ecosystem === "go" ? version?.replace(/^v/, "") : version,
    page_token: pageToken,
  };
}
