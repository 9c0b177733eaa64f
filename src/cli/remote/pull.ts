import type { StoredRules } from "../../api/domain.ts";
import { decodeModel, encodeModel } from "../../index.ts";
import { servedRules } from "../../pipeline/precedence.ts";
import { readRules, rulesForSchema } from "../../service/storage/rules-file.ts";
import { saveModel } from "../models.ts";
import { plural, print } from "../terminal.ts";
import { connect, type ServiceOptions } from "./service.ts";

export async function run(domain: string, options: ServiceOptions & { out?: string }): Promise<void> {
  const service = await connect(domain, options);
  const model = decodeModel(await service.send(["model"]));
  const read = (stored: string | null) =>
    stored ? rulesForSchema(readRules(Buffer.from(stored, "base64")), model.schema) : undefined;
  const sources = new Map(model.sources.map((rules) => [rules.name, rules]));
  for await (const { source, learnt, corrections } of service.list<StoredRules>("rules")) {
    sources.set(source, servedRules(model, source, { corrections: read(corrections), learnt: read(learnt) })!);
  }
  const out = options.out ?? `${domain}.msgpack`;
  await saveModel(out, encodeModel({ ...model, sources: [...sources.values()] }));
  await print(`Wrote ${out}, with the rules of ${plural(sources.size, "source")}.`);
}
