// The console's only way to the service, typed by its routes.

import { QueryClient } from "@tanstack/preact-query";
import type { Api } from "gleaner/worker";
import { type ClientResponse, hc } from "hono/client";
import { encodingParams } from "../api/encode-params.ts";
import { GleanerError } from "../util/errors.ts";

const TOKEN_KEY = "gleaner-token";

/** The token lives as long as the tab, and travels only in a header. */
export const session = {
  token: () => sessionStorage.getItem(TOKEN_KEY),
  /** Whether the service, and not the person, ended the last session. */
  wasRefused: false,
  set(token: string | null, wasRefused = false) {
    session.wasRefused = wasRefused;
    if (token === null) sessionStorage.removeItem(TOKEN_KEY);
    else sessionStorage.setItem(TOKEN_KEY, token);
    queries.clear();
    dispatchEvent(new Event("sessionchange"));
  },
};

export const authorized = (token = session.token()) => ({ Authorization: `Bearer ${token}` });

export const { domains: domainsApi, tokens: tokensApi } = encodingParams(
  hc<Api>(location.origin, { headers: () => authorized() }),
).v1;
export const domainApi = domainsApi[":domain"];
export const sourceApi = domainApi.sources[":source"];
export const documentApi = sourceApi.documents[":id"];

export const queries = new QueryClient({
  defaultOptions: {
    queries: { retry: false, refetchOnWindowFocus: false, staleTime: 15_000, networkMode: "always" },
    mutations: { networkMode: "always" },
  },
});

type Success<Response> = Response extends ClientResponse<infer Body, 200 | 201 | 202 | 204, string> ? Body : never;

/** The body of a call that went well. Anything else is thrown with the service's own message. */
export async function call<Response extends ClientResponse<unknown, number, string>>(
  request: Promise<Response>,
): Promise<Success<Response>> {
  const token = session.token();
  const response = await request.catch(() => {
    throw new GleanerError("unreachable", "The service does not answer. Check that it is running.");
  });
  const body: unknown = await response.json().catch(() => undefined);
  if (response.ok) return body as Success<Response>;
  // A late refusal of an earlier token says nothing of the present one.
  if (response.status === 401 && token !== null && token === session.token()) session.set(null, true);
  const { error } = (body ?? {}) as { error?: { code: string; message: string } };
  throw new GleanerError(error?.code ?? "internal", error?.message ?? `The service answered with ${response.status}.`);
}

export const hasCode = (error: unknown, code: string) => error instanceof GleanerError && error.code === code;
