import { beforeAll, describe, expect, test, vi } from "vitest";
import { ADMIN_TOKEN, EXTRACT_TOKEN, modelFile, useService } from "./service.ts";
import { book, page, range } from "./shops.ts";

const service = useService();
const shops = service.domain("shops");
const grant = (json) => service.call("POST", "/v1/tokens", { json });
const issue = async (name, role, domains) => (await grant({ name, role, domains })).body.token;
const extractWith = (token, query = "") => shops.call("POST", `/extract${query}`, { token, body: page("alder", 50) });
const statusWith = async (token) => (await extractWith(token)).status;

/** Written out, so that a new call is closed to all but admins until someone decides otherwise here. */
const SOURCE = "/v1/domains/{domain}/sources/{source}";
const FOR_REVIEWERS = [
  /^GET \/v1\/domains(\/\{domain\}(\/(documents|sources|runs|runs\/\{id\}|versions|health|drift|queue|coverage))?)?$/,
  /^DELETE \/v1\/domains\/\{domain\}\/drift\/\{source\}$/,
  /^POST \/v1\/domains\/\{domain\}\/(try|highlight)$/,
  (call) => call.includes(SOURCE) && ![`DELETE ${SOURCE}`, `DELETE ${SOURCE}/documents/{id}`].includes(call),
];
const isForReviewers = (call) => FOR_REVIEWERS.some((rule) => rule.test?.(call) ?? rule(call));

beforeAll(async () => shops.push(await modelFile()));

test("every call in the OpenAPI document admits only the tokens that it should", async () => {
  const tokens = {
    none: null,
    wrong: "wrong",
    forged: `gleaner_reviewer_${"0".repeat(48)}`,
    extractSecret: EXTRACT_TOKEN,
    extractor: await issue("extractor", "extract", ["walked"]),
    reviewer: await issue("reviewer", "review", ["walked"]),
    owner: await issue("owner", "admin", ["walked"]),
    stranger: await issue("stranger", "admin", ["walked-not", "Walked"]),
    admin: ADMIN_TOKEN,
  };
  const { paths } = (await service.call("GET", "/openapi.json", { token: null })).body;
  const calls = Object.entries(paths).flatMap(([path, methods]) =>
    Object.keys(methods).map((method) => [method.toUpperCase(), path]),
  );
  expect(calls.length).toBeGreaterThan(30);
  for (const [method, path] of calls) {
    const call = `${method} ${path}`;
    const answers = await Promise.all(
      Object.entries(tokens).map(async ([who, token]) => {
        const { status } = await service.call(method, path.replace(/\{\w+\}/g, "walked"), { token });
        return [who, status === 401 || status === 403 || status >= 500 ? status : "in"];
      }),
    );
    const only = (isAdmitted) => (isAdmitted ? "in" : 403);
    const [isExtract, isList] = [path.endsWith("/extract"), ["GET /v1/domains", "POST /v1/extract"].includes(call)];
    const expected = {
      ...{ none: 401, wrong: 401, forged: 401, extractSecret: only(isExtract), extractor: only(isExtract) },
      reviewer: only(isExtract || isForReviewers(call)),
      owner: only(isList || path.includes("{domain}")),
      stranger: only(isList),
      admin: "in",
    };
    if (path === "/health") for (const who in expected) expected[who] = "in";
    expect(Object.fromEntries(answers), call).toEqual(expected);
  }
  const among = await service.call("POST", "/v1/extract?domains=walked", { token: tokens.stranger, body: "<p>Hi</p>" });
  expect(among.status).toBe(403);
});

describe("a named token", () => {
  test("sees only its own domains, however the path is spelt", async () => {
    await service.domain("private").push(await modelFile());
    const token = await issue("labeller", "review", ["shops"]);
    expect((await service.call("GET", "/v1/domains", { token })).body).toEqual({
      domains: [{ name: "shops" }],
      role: "review",
    });
    expect((await shops.call("GET", "", { token })).status).toBe(200);
    for (const path of ["private", "%70rivate", "shops%2F..%2Fprivate", "shops/../private", "shops,private"])
      expect((await service.call("GET", `/v1/domains/${path}`, { token })).status, path).toBe(403);
  });

  test("for one domain cannot draw another's mail to it", async () => {
    const token = await issue("shop-admin", "admin", ["shops"]);
    const put = (addresses, as) => shops.call("PUT", "", { token: as, json: { settings: { mail: { addresses } } } });
    expect((await put(["trips+ann@inbox.example"], token)).status).toBe(403);
    expect((await put(["shops@inbox.example"])).status).toBe(200);
    expect((await put(["shops@inbox.example"], token)).status).toBe(200);
  });

  test("is shown once, and stored as a hash", async () => {
    const token = await issue("__proto__", "extract", "all");
    expect(await statusWith(token)).toBe(200);
    const { tokens } = (await service.call("GET", "/v1/tokens")).body;
    expect(tokens.at(-1)).toEqual({
      ...{ name: "__proto__", role: "extract", domains: "all" },
      ...{ createdAt: expect.any(String), previousUntil: null },
    });
    expect(await (await service.env.CORPORA.get("tokens.json")).text()).not.toContain(token.slice(-48));
    expect((await grant({ name: "__proto__", role: "admin", domains: "all" })).status).toBe(409);
    expect((await grant({ name: "vague", role: "admin" })).body.error.message).toContain("domains");
  });

  test("costs no read of a store while warm, and guessing costs few", async () => {
    const token = await issue("warm", "extract", ["shops"]);
    await extractWith(token);
    await service.control();
    const started = Date.now();
    const tokenReads = async () => (await service.control()).calls.filter(({ key }) => key === "tokens.json").length;
    for (const _ of range(0, 5)) expect(await statusWith(token)).toBe(200);
    expect(await tokenReads()).toBe(0);
    for (const n of range(0, 10)) expect(await statusWith(`gleaner_warm_${String(n).repeat(48)}`)).toBe(401);
    expect(await tokenReads()).toBeLessThanOrEqual(1 + (Date.now() - started) / 1000);
  });

  test("is rotated without a gap, and revoked", async () => {
    const old = await issue("crawler", "extract", ["shops"]);
    const { token } = (await service.call("POST", "/v1/tokens/crawler/rotate", { json: { overlapSeconds: 600 } })).body;
    expect([await statusWith(old), await statusWith(token)]).toEqual([200, 200]);
    await service.control({ seconds: 601 });
    expect([await statusWith(old), await statusWith(token)]).toEqual([401, 200]);
    expect((await service.call("DELETE", "/v1/tokens/crawler")).status).toBe(204);
    expect(await statusWith(token)).toBe(401);
  });

  test("that another isolate revokes stops within 30 s, also while R2 is down", async () => {
    const token = await issue("elsewhere", "extract", ["shops"]);
    await service.env.CORPORA.delete("tokens.json");
    await service.control({ seconds: 31, faults: [{ binding: "CORPORA", method: "get", key: "^tokens" }] });
    expect(await statusWith(token)).toBe(503);
    await service.control({ faults: [] });
    expect(await statusWith(token)).toBe(401);
  });

  test("is not lost when others are issued at the same time", async () => {
    const tokens = await Promise.all(range(0, 5).map((n) => issue(`racer-${n}`, "extract", ["shops"])));
    await service.control({ seconds: 31 });
    expect(await Promise.all(tokens.map(statusWith))).toEqual([200, 200, 200, 200, 200]);
  });
});

test("the log names the caller, and holds no text, address, erased value or token", async () => {
  service.harness.clearLogs();
  const { title } = book("alder", 50);
  const token = await issue("logged", "admin", ["shops"]);
  await extractWith(token, "?url=https://alder.example/private-path");
  await shops.call("POST", "/extract", { token, body: `{"documents": ${title}` });
  await shops.call("GET", "/sources/alder/documents/private-path", { token: `${token}0` });
  await shops.call("GET", "/sources/alder/documents/private-path", { token });
  await shops.call("POST", "/erase", { token, json: { value: title } });
  for (const route of ["/documents/", "/:domain/erase"])
    await expect.poll(() => JSON.stringify(service.harness.getLogs())).toContain(route);
  const lines = service.harness.getLogs().map(({ message }) => JSON.parse(message));
  expect(lines).toContainEqual({
    ...{ event: "request", method: "POST", route: "/v1/domains/:domain/extract" },
    ...{ domain: "shops", caller: "logged", status: 200 },
  });
  // Cloudflare would store the path with a line that the request wrote itself.
  expect(lines.filter(({ route }) => route?.includes("/documents/"))).toMatchObject([
    { caller: "logged", status: 404 },
  ]);
  expect(JSON.stringify(lines)).not.toMatch(new RegExp(`private-path|${title}|${token.slice(-48)}|${ADMIN_TOKEN}`));
});

test("the secrets can be rotated and fail closed when unset; each token has a rate of its own", async () => {
  const ratelimits = [{ name: "RATE_LIMIT", namespace_id: "1", simple: { limit: 3, period: 60 } }];
  await service.restart({ ADMIN_TOKEN: "", EXTRACT_TOKEN: "old, new" }, { ratelimits });
  expect(await Promise.all(["old", ADMIN_TOKEN, " ", "undefined"].map(statusWith))).toEqual([200, 401, 401, 401]);
  const refused = await vi.waitUntil(
    () => extractWith("old").then((answer) => answer.status === 429 && answer),
    30_000,
  );
  expect(refused.body.error).toMatchObject({ code: "rate_limited", message: expect.stringContaining("RATE_LIMIT") });
  expect(refused.headers.get("Retry-After")).toBe("10");
  expect(await statusWith("new")).toBe(200);
});
