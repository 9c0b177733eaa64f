// `gleaner/client`: hono's client for the service, typed by the Worker's own routes.
import { type ClientRequestOptions, hc } from "hono/client";
import type { Api } from "./worker/app.ts";

export { DetailedError, parseResponse } from "hono/client";
export type { Result } from "./types.ts";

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

/** hono puts parameters into the path as they are, so a source named `a/b` or `../x` would reach another call. */
function encodingParams<Client extends object>(client: Client): Client {
  return new Proxy(client, {
    get(target, name) {
      const next = Reflect.get(target, name);
      return typeof next === "function" ? encodingParams(next) : next;
    },
    apply(target, self, [input, ...rest]) {
      const params = Object.entries<string>(input?.param ?? {}).map(([key, value]) => [key, encodeURIComponent(value)]);
      const encoded = input?.param ? { ...input, param: Object.fromEntries(params) } : input;
      return Reflect.apply(target as () => unknown, self, [encoded, ...rest]);
    },
  });
}
