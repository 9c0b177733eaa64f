import { z } from "@hono/zod-openapi";
import { documentShape } from "../../api/domain.ts";
import { outcomeShape, uploadShape } from "../../api/upload.ts";
import { labelShape } from "../../schema/labels.ts";
import { checkCount } from "../http/inputs.ts";
import {
  download,
  existingDomain,
  flag,
  json,
  jsonPage,
  jsonRequest,
  pageQuery,
  route,
  router,
} from "../http/route.ts";
import { checkLabel, upload } from "./upload.ts";

const collection = "/v1/domains/{domain}/documents";
const path = "/v1/domains/{domain}/sources/{source}/documents/{id}";

const add = route("admin", `POST ${collection}`, "Add documents, with or without labels, to the corpus", {
  query: z.object({ source: z.string().min(1).optional().describe("For the documents that name none.") }),
  body: jsonRequest(z.object({ documents: z.array(uploadShape) })),
  responses: { 200: json("What became of each, in order.", z.object({ documents: z.array(outcomeShape) })) },
});

const list = route("review", `GET ${collection}`, "List documents with their labels", {
  query: pageQuery().extend({ source: z.string().optional(), labelled: flag }),
  responses: { 200: jsonPage("By source and id.", "documents", documentShape) },
});

const read = route("review", `GET ${path}`, "Download a document", {
  responses: { 200: download("Its bytes.", "application/octet-stream") },
});

const remove = route("admin", `DELETE ${path}`, "Delete a document and its label", {
  responses: { 204: { description: "Deleted." } },
});

const revision = z.coerce.number<number | string>().int().optional();
const labelCall = {
  query: z.object({ revision: revision.describe("Refuse with 409 unless the label is at this revision.") }),
  responses: { 200: json("The document with its label.", documentShape) },
};

const withLabel = { ...labelCall, body: jsonRequest(labelShape) };
const setLabel = route("review", `PUT ${path}/label`, "Replace a document's label", withLabel);
const mergeLabel = route("review", `PATCH ${path}/label`, "Set some fields of a label and keep the rest", withLabel);
const removeLabel = route("review", `DELETE ${path}/label`, "Remove a document's label", labelCall);

export const documents = router()
  .openapi(add, async (c) => {
    const given = c.req
      .valid("json")
      .documents.map((one) => ({ ...one, source: one.source ?? c.req.valid("query").source }));
    checkCount(given);
    return c.json({ documents: await upload(await existingDomain(c), given) }, 200);
  })
  .openapi(list, async (c) => {
    const { items, cursor } = await (await existingDomain(c)).state.corpus.list(c.req.valid("query"));
    return c.json({ documents: items, cursor }, 200);
  })
  .openapi(read, async (c) => {
    const { bucket, state } = await existingDomain(c);
    const { key } = await state.corpus.get(c.req.valid("param"));
    // A stranger's page must never be shown as a page of this origin.
    const headers = { "Content-Type": "application/octet-stream", "Content-Disposition": "attachment" };
    return new Response(await bucket.stream(key), { headers });
  })
  .openapi(remove, async (c) => {
    await (await existingDomain(c)).state.removeDocument(c.req.valid("param"));
    return c.body(null, 204);
  })
  .openapi(setLabel, async (c) => {
    const { corpus } = (await existingDomain(c)).state;
    return c.json(await corpus.label(c.req.valid("param"), checkLabel(c.req.valid("json")), c.req.valid("query")), 200);
  })
  .openapi(mergeLabel, async (c) => {
    const { corpus } = (await existingDomain(c)).state;
    const options = { ...c.req.valid("query"), merge: true };
    return c.json(await corpus.label(c.req.valid("param"), checkLabel(c.req.valid("json")), options), 200);
  })
  .openapi(removeLabel, async (c) => {
    const { corpus } = (await existingDomain(c)).state;
    return c.json(await corpus.label(c.req.valid("param"), null, c.req.valid("query")), 200);
  });
