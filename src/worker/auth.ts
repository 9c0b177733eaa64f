import { hash, timingSafeEqual } from "node:crypto";
import { createMiddleware } from "hono/factory";
import { GleanerError } from "../errors.ts";
import type { Env } from "../store/env.ts";

/** From the least to the most that a caller may do. */
const ROLES = ["extract", "admin"] as const;

export type Role = (typeof ROLES)[number];

/** Hashing first makes the lengths equal, so that the time taken tells nothing of the secret. */
const isSame = (a: string, b: string) => timingSafeEqual(hash("sha256", a, "buffer"), hash("sha256", b, "buffer"));

/** A secret may hold several tokens with commas between them, so that one can be replaced without downtime. */
function isIn(secret: string | undefined, token: string): boolean {
  return (secret ?? "").split(",").filter((known) => isSame(known.trim(), token)).length > 0;
}

function roleOf(env: Env, authorization = ""): Role {
  const token = /^Bearer +(\S+)$/i.exec(authorization.trim())?.[1];
  if (token && isIn(env.ADMIN_TOKEN, token)) return "admin";
  if (token && isIn(env.EXTRACT_TOKEN, token)) return "extract";
  const reason = token ? "The token is not valid." : "Send a token in the header Authorization: Bearer <token>.";
  const unset = env.ADMIN_TOKEN || env.EXTRACT_TOKEN ? "" : " None is set yet: npx wrangler secret put ADMIN_TOKEN";
  throw new GleanerError("unauthorized", reason + unset);
}

export const requireRole = (role: Role) =>
  createMiddleware<{ Bindings: Env }>((c, next) => {
    if (ROLES.indexOf(roleOf(c.env, c.req.header("Authorization"))) >= ROLES.indexOf(role)) return next();
    throw new GleanerError("forbidden", `This call needs the ${role} token.`);
  });
