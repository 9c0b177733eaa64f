// `gleaner extract` with neither --model nor --schema.
import { mediumOf } from "../document/decode.ts";
import { readDocument } from "../document/read.ts";
import type { Model } from "../model/model.ts";
import { chooseModel } from "../pipeline/choose-model.ts";
import type { InputDocument } from "../schema/input.ts";
import type { Result } from "../schema/result.ts";
import { groupBy } from "../util/collections.ts";
import { GleanerError } from "../util/errors.ts";
import { loadShipped } from "./models.ts";
import { localReader, type Reader, type ReadingOptions } from "./reader.ts";
import { readerAmong } from "./several-readers.ts";

const MAIL_MODELS = ["flights", "shipments", "receipts"];

/** Reads a page with the page model that fits it, and a mail with the mail models. To follow a column, a model must have it. */
export async function shippedReader(options: ReadingOptions & { follow?: string }): Promise<Reader> {
  const shipped = await loadShipped();
  const among = (models: Model[]) =>
    readerAmong(new Map(models.map((model) => [model.name, localReader(model, options)])));
  const forMail = shipped.filter(({ name }) => MAIL_MODELS.includes(name));
  const forPages = shipped.filter((model) => !forMail.includes(model));
  const following = forPages.filter(({ schema }) => schema.properties.some(({ name }) => name === options.follow));
  const pageReaders = new Map((following.length ? following : forPages).map((model) => [model, among([model])]));
  const mailReader = among(forMail);

  async function readerFor(input: InputDocument): Promise<Reader> {
    try {
      if (mediumOf(input, Infinity) !== "html") return mailReader;
      const page = await readDocument({ ...input, url: input.url ?? options.url });
      return pageReaders.get(chooseModel([...pageReaders.keys()], page))!;
    } catch (error) {
      if (!(error instanceof GleanerError)) throw error;
      // Any reader makes the same error into a result.
      return mailReader;
    }
  }

  return {
    ...among(following.length ? following : shipped),
    async read(documents) {
      const readers: Reader[] = [];
      for (const document of documents) readers.push(await readerFor(document));
      const results: Result[] = [];
      for (const [reader, places] of groupBy([...documents.keys()], (at) => readers[at]!)) {
        const read = await reader.read(places.map((at) => documents[at]!));
        for (const [nth, at] of places.entries()) results[at] = read[nth]!;
      }
      return results;
    },
  };
}
