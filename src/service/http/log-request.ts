import type { Context } from "hono";
import { routePath } from "hono/route";
import { type Fields, log } from "../log.ts";
import { openDomain } from "../object/client.ts";
import type { App } from "./context.ts";

/**
 * Cloudflare stores a request's path with each line that it logs. So where the path names a document, the domain's
 * object writes the line, or nobody if the caller is unknown.
 */
export function logRequest(c: Context<App>, event: string, more: Fields): void {
  const domain = /^\/v1\/domains\/([\w.-]{1,64})/.exec(c.req.path)?.[1];
  const caller = c.get("caller")?.name;
  const fields = { method: c.req.method, route: routePath(c, -1), domain, caller, ...more };
  if (!/\/documents\/./.test(c.req.path)) log(event, fields);
  else if (domain && caller)
    c.executionCtx.waitUntil(
      openDomain(c.env, domain)
        .state.logApart(event, fields)
        .catch(() => {}),
    );
}
