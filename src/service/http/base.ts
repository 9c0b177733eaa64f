import { GleanerError } from "../../util/errors.ts";
import { checkBindings } from "../env.ts";
import { errorResponse } from "./errors.ts";
import { logRequest } from "./log-request.ts";
import { router } from "./route.ts";

/** A router without routes, which logs each request and answers errors in the service's form. */
export function baseRouter() {
  const base = router();
  base.use(async (c, next) => {
    checkBindings(c.env);
    await next();
    // `c.header` would copy the response.
    c.res.headers.set("X-Content-Type-Options", "nosniff");
    logRequest(c, "request", { status: c.res.status });
  });
  base.onError(errorResponse);
  base.notFound((c) => errorResponse(new GleanerError("not_found", "There is no such call. See /openapi.json."), c));
  return base;
}
