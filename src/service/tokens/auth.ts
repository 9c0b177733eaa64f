import { createMiddleware } from "hono/factory";
import { type Grant, ROLES, type Role } from "../../api/tokens.ts";
import { entry } from "../../util/collections.ts";
import { GleanerError } from "../../util/errors.ts";
import type { Env } from "../env.ts";
import type { App } from "../http/context.ts";
import { checkRate } from "./rate.ts";
import { findToken, hashToken, isSameHash } from "./tokens.ts";

const SECRETS = [
  ["ADMIN_TOKEN", "admin"],
  ["EXTRACT_TOKEN", "extract"],
] as const;

/** By a secret's value, so that a request hashes only its own token. */
const secretHashes = new Map<string, string[]>();

/** A secret may hold several tokens with commas between them, so that one can be replaced without downtime. */
function secretHolding(env: Env, token: string): Grant | undefined {
  const given = hashToken(token);
  for (const [secret, role] of SECRETS) {
    const held = env[secret] ?? "";
    const hashes = entry(secretHashes, held, () => held.split(",").map((known) => hashToken(known.trim())));
    const at = hashes.findIndex((known) => isSameHash(known, given));
    if (at >= 0) return { name: `${secret}:${at + 1}`, role, domains: "all" };
  }
  return undefined;
}

async function callerOf(env: Env, authorization = ""): Promise<Grant> {
  const token = /^Bearer +(\S+)$/i.exec(authorization.trim())?.[1];
  const caller = token && (secretHolding(env, token) ?? (await findToken(env, token)));
  if (caller) return caller;
  const reason = token ? "The token is not valid." : "Send a token in the header Authorization: Bearer <token>.";
  const unset = env.ADMIN_TOKEN || env.EXTRACT_TOKEN ? "" : " None is set yet: npx wrangler secret put ADMIN_TOKEN";
  throw new GleanerError("unauthorized", reason + unset);
}

export const mayOpen = ({ domains }: Grant, domain: string) => domains === "all" || domains.includes(domain);

/** Checks the token's role, its domains and its rate. An admin's call without a domain needs a token for all of them. */
export const requireRole = (role: Role) =>
  createMiddleware<App>(async (c, next) => {
    const caller = await callerOf(c.env, c.req.header("Authorization"));
    c.set("caller", caller);
    if (ROLES.indexOf(caller.role) < ROLES.indexOf(role))
      throw new GleanerError("forbidden", `This call needs a token with the role ${role}.`);
    const domain = c.req.param("domain");
    if (domain !== undefined && !mayOpen(caller, domain))
      throw new GleanerError("forbidden", "The token is not for this domain.");
    if (domain === undefined && role === "admin" && caller.domains !== "all")
      throw new GleanerError("forbidden", "This call needs an admin token for all domains.");
    await checkRate(c.env, caller.name);
    await next();
  });
