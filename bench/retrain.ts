// Retrains on local workerd: npx node bench/retrain.ts [number of made-up sources, or a corpus folder]…
import { cpus } from "node:os";
import { isDeepStrictEqual } from "node:util";
import { run as uploadFolder } from "../src/cli/remote/upload.ts";
import { documents, page, range, record, schema } from "../test/service/shops.ts";
import { withService } from "./retrain-service.ts";

const DOCUMENTS = 100;
const LABELLED_EVERY = 10;
const look = { reviews: 60 };

async function madeUp({ call, retrain }, count) {
  const shops = range(0, count).map((index) => `${String.fromCharCode(97 + (index % 23))}shop-${index}`);
  const upload = (shop, options) => call("POST", "/documents", { documents: documents(shop, { ...look, ...options }) });
  await call("PUT", "", { schema });
  for (const [index, shop] of shops.entries())
    await upload(shop, { count: DOCUMENTS, labelled: index % LABELLED_EVERY ? 0 : 5 });
  console.log(
    `${count * DOCUMENTS} pages of ${Math.round(page("a", 0, look).length / 1024)} KB from ${count} sources.`,
  );

  const rows = [await retrain("first")];
  let right = 0;
  for (const source of shops) {
    const [result] = (await call("POST", "/extract", { documents: [{ source, body: page(source, 999, look) }] }))
      .results;
    if (result.method === "rules" && isDeepStrictEqual(result.record, record(source, 999))) right++;
  }
  console.log(`The rules of ${right} sources read a new page right.`);
  rows.push(await retrain("nothing changed"));
  await upload(shops[1], { from: DOCUMENTS, count: 5, labelled: 0 });
  rows.push(await retrain("new pages in one source"));
  await upload(shops[0], { from: DOCUMENTS, count: 5, labelled: 1 });
  rows.push(await retrain("new labels in one source"));
  return rows;
}

async function fromFolder({ retrain, options }, folder) {
  await uploadFolder(folder, options);
  return [await retrain("first"), await retrain("nothing changed")];
}

console.log(`${cpus().length} cores of ${cpus()[0].model}.`);
for (const given of process.argv.length > 2 ? process.argv.slice(2) : ["20", "200"]) {
  console.table(
    await withService((service) => (/^\d+$/.test(given) ? madeUp(service, Number(given)) : fromFolder(service, given))),
  );
}
