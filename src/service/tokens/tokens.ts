// Named tokens. All are in one R2 object, as hashes, so that a name is unique and a revocation is never read stale.
import { hash, randomBytes, timingSafeEqual } from "node:crypto";
import pRetry from "p-retry";
import type { Grant, Token } from "../../api/tokens.ts";
import { GleanerError } from "../../util/errors.ts";
import type { Env } from "../env.ts";
import { RECHECK_MS } from "../storage/cache.ts";
import { TOKENS_KEY } from "../storage/keys.ts";
import { retried } from "../storage/retry.ts";

const MAX_TOKENS = 1000;

/** An unknown token may have been issued by another isolate. Guessing costs at most one read in this time. */
const UNKNOWN_RECHECK_MS = 1000;

const FORM = /^gleaner_([\w-]+)_[0-9a-f]{48}$/;

type StoredToken = Token & { hash: string; previousHash: string | null };
type Tokens = Map<string, StoredToken>;

let cached: { tokens: Tokens; readAt: number } | undefined;

export const hashToken = (token: string) => hash("sha256", token);

/** Hashes have equal lengths, so the time taken tells nothing of the secret. */
export const isSameHash = (a: string, b: string) => timingSafeEqual(Buffer.from(a), Buffer.from(b));

/** The named token that has this secret. With a known one, an isolate reads the store once in 30 s. */
export async function findToken(env: Env, secret: string): Promise<Token | undefined> {
  const name = FORM.exec(secret)?.[1];
  if (!name) return undefined;
  const given = hashToken(secret);
  function among(tokens: Tokens) {
    const token = tokens.get(name!);
    if (!token) return undefined;
    const overlaps = token.previousHash !== null && Date.parse(token.previousUntil!) > Date.now();
    return isSameHash(token.hash, given) || (overlaps && isSameHash(token.previousHash!, given)) ? token : undefined;
  }
  const known = cached && among(cached.tokens);
  if (cached && Date.now() - cached.readAt < (known ? RECHECK_MS : UNKNOWN_RECHECK_MS)) return known;
  return among((await read(env)).tokens);
}

export async function listTokens(env: Env): Promise<Token[]> {
  return [...(await read(env)).tokens.values()].map(withoutHashes);
}

export function issueToken(env: Env, grant: Grant): Promise<Token & { token: string }> {
  return change(env, (tokens) => {
    if (tokens.has(grant.name))
      throw new GleanerError("conflict", `There is a token "${grant.name}" already. Rotate or revoke it.`);
    if (tokens.size >= MAX_TOKENS) throw new GleanerError("conflict", `The limit is ${MAX_TOKENS} tokens. Revoke one.`);
    const createdAt = new Date().toISOString();
    return withNewSecret(tokens, { ...grant, createdAt, previousHash: null, previousUntil: null });
  });
}

/** Gives a token a new secret. The old one works for `overlapSeconds` more. */
export function rotateToken(env: Env, name: string, overlapSeconds: number): Promise<Token & { token: string }> {
  return change(env, (tokens) => {
    const token = named(tokens, name);
    const previousUntil = new Date(Date.now() + overlapSeconds * 1000).toISOString();
    return withNewSecret(tokens, { ...token, previousHash: token.hash, previousUntil });
  });
}

export async function revokeToken(env: Env, name: string): Promise<void> {
  await change(env, (tokens) => tokens.delete(named(tokens, name).name));
}

function named(tokens: Tokens, name: string): StoredToken {
  const token = tokens.get(name);
  if (!token) throw new GleanerError("not_found", `There is no token "${name}".`);
  return token;
}

function withNewSecret(tokens: Tokens, rest: Omit<StoredToken, "hash">) {
  const token = `gleaner_${rest.name}_${randomBytes(24).toString("hex")}`;
  const stored = { ...rest, hash: hashToken(token) };
  tokens.set(stored.name, stored);
  return { ...withoutHashes(stored), token };
}

const withoutHashes = ({ hash: _, previousHash: __, ...token }: StoredToken): Token => token;

async function read(env: Env): Promise<{ tokens: Tokens; etag?: string }> {
  const readAt = Date.now();
  const { stored = [], etag } = await retried(async () => {
    const object = await env.CORPORA.get(TOKENS_KEY);
    return { stored: await object?.json<StoredToken[]>(), etag: object?.etag };
  });
  const tokens = new Map(stored.map((token) => [token.name, token]));
  if (!cached || readAt > cached.readAt) cached = { tokens, readAt };
  return { tokens, etag };
}

/** Writes only over what it has read, and starts again if another call wrote in between. */
function change<T>(env: Env, edit: (tokens: Tokens) => T): Promise<T> {
  const lostRace = new GleanerError("storage_unavailable", "Other calls are changing the tokens, so try again.");
  async function attempt() {
    const { tokens: before, etag } = await read(env);
    const tokens = new Map(before);
    const result = edit(tokens);
    const onlyIf = etag ? { etagMatches: etag } : { etagDoesNotMatch: "*" };
    if (!(await retried(() => env.CORPORA.put(TOKENS_KEY, JSON.stringify([...tokens.values()]), { onlyIf }))))
      throw lostRace;
    cached = { tokens, readAt: Date.now() };
    return result;
  }
  return pRetry(attempt, {
    retries: 6,
    minTimeout: 50,
    randomize: true,
    shouldRetry: ({ error }) => error === lostRace,
  });
}
