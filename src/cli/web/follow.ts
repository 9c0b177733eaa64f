// `gleaner extract --follow`: each page of a list names the next.
import { valueAt } from "../../schema/nesting.ts";
import type { Result } from "../../schema/result.ts";
import { GleanerError } from "../../util/errors.ts";
import { errorResult } from "../batches.ts";
import { isWebAddress } from "../inputs.ts";
import type { Reader } from "../reader.ts";
import { plural, warn } from "../terminal.ts";
import { Fetcher, type FetchOptions } from "./fetcher.ts";

export interface FollowOptions extends FetchOptions {
  follow: string;
  maxPages?: number;
}

/** A fragment names a place on the same page. */
const pageOf = ({ href }: URL) => href.split("#")[0]!;

/** The result of each page, as soon as it has been read. */
export async function* followLists(reader: Reader, starts: string[], options: FollowOptions): AsyncGenerator<Result[]> {
  const { follow, maxPages = 10 } = options;
  const column = reader.headings.find(({ name }) => name === follow);
  if (!column) {
    const names = reader.headings.map(({ name }) => name).join(", ");
    throw new GleanerError("invalid_option", `There is no column "${follow}" to follow. The columns are ${names}.`);
  }
  if (!starts.length || !starts.every(isWebAddress))
    throw new GleanerError("invalid_option", "--follow starts from URLs, not from files.");
  const fetcher = new Fetcher(options);
  const visited = new Set<string>();

  for (let address of starts) {
    // Known once the first page has come, since that one may redirect anywhere.
    let host: string | undefined;
    const objectionTo = (url: URL) => {
      if (visited.has(pageOf(url))) return `${url} has been read already`;
      return host && url.host !== host ? `${url} is not on ${host}` : undefined;
    };
    for (let pages = 1; ; pages++) {
      const asked: URL[] = [];
      const input = await fetcher.get(address, (url) => {
        const objection = objectionTo(url);
        if (objection) throw new GleanerError("not_followed", `${objection}.`);
        asked.push(url);
      });
      for (const url of asked) visited.add(pageOf(url));
      if ("error" in input) {
        if (input.error.code === "not_followed") warn(`Stopped: ${input.error.message}`);
        else yield [errorResult(reader, input)];
        break;
      }
      host ??= asked.at(-1)!.host;
      const results = await reader.read([input]);
      yield results;
      const link = valueAt(results[0]!.record, column.path);
      const next = typeof link === "string" ? URL.parse(link, input.url) : null;
      const end = next
        ? (objectionTo(next) ?? (pages >= maxPages && `that is the limit of --max-pages. The next is ${next}`))
        : `no link was found for ${follow}`;
      if (end) {
        warn(`Stopped after ${plural(pages, "page")}: ${end}`);
        break;
      }
      address = next!.href;
    }
  }
}
