import { routePath } from "hono/route";
import { GleanerError } from "../../util/errors.ts";
import { checkBindings } from "../env.ts";
import { log } from "../log.ts";
import { errorResponse } from "./errors.ts";
import { router } from "./route.ts";

/** A router without routes, which logs each request and answers errors in the service's form. */
export function baseRouter() {
  const base = router();
  base.use(async (c, next) => {
    checkBindings(c.env);
    await next();
    // `c.header` would copy the response.
    c.res.headers.set("X-Content-Type-Options", "nosniff");
    const domain = /^\/v1\/domains\/([\w.-]{1,64})/.exec(c.req.path)?.[1];
    const caller = c.get("caller")?.name;
    // The route's pattern, since the path and query can name a document.
    log("request", { method: c.req.method, route: routePath(c, -1), domain, caller, status: c.res.status });
  });
  base.onError(errorResponse);
  base.notFound((c) => errorResponse(new GleanerError("not_found", "There is no such call. See /openapi.json."), c));
  return base;
}
