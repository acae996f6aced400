import { once } from "../../domain/collections.js";
import { isObject } from "../../domain/json.js";
import type { Client } from "../client.js";
import { unlessRefused } from "../errors.js";
import { everyItem } from "./lists.js";

const COLOUR = "#ededed";

/** Gitea takes labels by their ids, and does not create one that is missing. */
export class Labels {
  readonly #client: Client;

  constructor(client: Client) {
    this.#client = client;
  }

  readonly #known = once(async (): Promise<Map<string, number>> => {
    const { repository, repo } = this.#client;
    const shared = await unlessRefused(everyItem(this.#client, `/orgs/${repo.owner}/labels`));
    const own = await unlessRefused(everyItem(this.#client, `/repos/${repository}/labels`));
    return new Map(
      [...(shared ?? []), ...(own ?? [])].map(({ name, id }) => [String(name), Number(id)]),
    );
  });

  async has(name: string): Promise<boolean> {
    return (await this.#known()).has(name);
  }

  /** Creates those that are missing. One that the token may not create is left out. */
  async idsOf(names: readonly string[]): Promise<number[]> {
    const known = await this.#known();
    for (const name of names.filter((each) => !known.has(each))) {
      const { octokit, repository } = this.#client;
      const creating = octokit.request(`POST /repos/${repository}/labels`, { name, color: COLOUR });
      const label: unknown = (await unlessRefused(creating))?.data;
      if (isObject(label)) known.set(name, Number(label.id));
    }
    return names.flatMap((name) => known.get(name) ?? []);
  }
}
