// `gleaner/client`: hono's client for the service, typed by the Worker's own routes.
import { type ClientRequestOptions, hc } from "hono/client";
import { encodingParams } from "./api/encode-params.ts";
import type { Api } from "./service/app.ts";

export { DetailedError, parseResponse } from "hono/client";
export type { Result } from "./schema/result.ts";

export interface ClientOptions extends Pick<ClientRequestOptions, "fetch" | "init"> {
  token: string;
}

/**
 * A client for every call of the service.
 *
 *     const { domains } = createClient("https://gleaner.example.com", { token }).v1;
 *     const { runs } = await parseResponse(domains[":domain"].runs.$get({ param: { domain: "jobs" }, query: {} }));
 */
export function createClient(endpoint: string, { token, ...options }: ClientOptions) {
  return encodingParams(hc<Api>(endpoint, { ...options, headers: { Authorization: `Bearer ${token}` } }));
}
