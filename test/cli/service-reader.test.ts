import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";
import { REQUEST_LIMITS } from "../../src/api/limits.ts";
import { serviceReader } from "../../src/cli/service-reader.ts";
import { LIMITS } from "../../src/schema/limits.ts";

test("documents go to a service in bounded requests, and again if it is busy or leaves some over", async () => {
  const requests = [];
  const server = createServer(async (request, response) => {
    const { documents } = await json(request);
    requests.push([request.url, request.headers.authorization, documents.length]);
    if (request.headers["content-length"] > REQUEST_LIMITS.bytes) return response.writeHead(413).end();
    if (requests.length === 2) return response.writeHead(503).end();
    const results = documents.map(({ id, body }, at) => ({
      id,
      error: at > 0 ? { code: "over_budget" } : undefined,
      model: "m",
      record: { length: atob(body).length },
      evidence: { length: { reason: "absent" } },
    }));
    response.end(JSON.stringify({ results }));
  }).listen(0, "127.0.0.1");
  onTestFinished(() => void server.close());
  await once(server, "listening");

  const endpoint = `http://127.0.0.1:${server.address().port}`;
  const reader = await serviceReader("jobs", { endpoint, token: "t", source: "a&b", each: true });
  const lengths = [3 * 2 ** 20, 5, LIMITS.documentBytes];
  const results = await reader.read(lengths.map((length, index) => ({ id: `${index}`, body: new Uint8Array(length) })));

  expect(reader.headings).toEqual([{ name: "length", path: ["length"] }]);
  expect(results.map(({ record }) => record.length)).toEqual(lengths);
  expect(requests).toEqual(
    [1, 2, 2, 1, 1].map((count) => ["/v1/domains/jobs/extract?source=a%26b&each=true", "Bearer t", count]),
  );
});
