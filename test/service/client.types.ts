// Checked by tsc and never run: hono's client knows each call's path, input and answer.

import { createClient } from "gleaner/client";

const domain = createClient("http://127.0.0.1:8787", { token: "secret" }).v1.domains[":domain"];
const param = { domain: "jobs" };

const { runs } = await (await domain.runs.$get({ param, query: {} })).json();
runs[0]!.state satisfies "running" | "published" | "rejected" | "unchanged" | "failed";
// @ts-expect-error: a state is no number
runs[0]!.state satisfies number;

const { label } = domain.sources[":source"].documents[":id"];
await label.$patch({ param: { ...param, source: "a", id: "1.html" }, query: {}, json: { fields: { title: "Cook" } } });

await domain.extract.$post({ param, query: {}, json: { documents: [{ body: "<h1>Cook</h1>" }] } });
// @ts-expect-error: a document needs a body
await domain.extract.$post({ param, query: {}, json: { documents: [{ id: "1.html" }] } });
