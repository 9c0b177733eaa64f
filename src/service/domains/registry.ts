// What is shared between domains: which exist, and which one a mail address belongs to. R2 keeps both consistent.
import { DOMAIN_NAME } from "../../api/names.ts";
import { GleanerError } from "../../util/errors.ts";
import type { Env } from "../env.ts";
import { Bucket } from "../storage/bucket.ts";
import { addressKey, DOMAIN_MARKERS, kvKeys } from "../storage/keys.ts";
import { retried } from "../storage/retry.ts";

/** The domains that were created or pushed. */
export async function listDomains(env: Env): Promise<string[]> {
  const names = new Set<string>();
  for await (const keys of new Bucket(env).keys(DOMAIN_MARKERS)) {
    for (const key of keys) names.add(key.slice(DOMAIN_MARKERS.length));
  }
  const prefix = kvKeys.pushed("");
  let cursor: string | undefined;
  do {
    const page = await retried(() => env.MODELS.list({ prefix, cursor }));
    for (const { name } of page.keys) names.add(name.slice(prefix.length));
    cursor = page.list_complete ? undefined : page.cursor;
  } while (cursor);
  return [...names].filter((name) => DOMAIN_NAME.test(name)).sort();
}

async function ownerOf(bucket: Bucket, address: string): Promise<string | undefined> {
  const owner = await bucket.find(addressKey(address));
  return owner && new TextDecoder().decode(owner);
}

/** `trips+ann@example.com` goes where `trips@example.com` does, unless it is mapped itself. */
export async function domainForAddress(bucket: Bucket, address: string): Promise<string | undefined> {
  const plain = address.replace(/\+[^@]*(?=@)/, "");
  return (await ownerOf(bucket, address)) ?? (plain === address ? undefined : ownerOf(bucket, plain));
}

/** Takes all of the addresses for a domain, or none. */
export async function claimAddresses(bucket: Bucket, domain: string, addresses: string[]): Promise<void> {
  const claimed: string[] = [];
  for (const address of addresses) {
    if ((await ownerOf(bucket, address)) === domain) continue;
    await bucket.putIfAbsent(addressKey(address), domain);
    claimed.push(address);
    const owner = await ownerOf(bucket, address);
    if (owner === domain) continue;
    await releaseAddresses(bucket, domain, claimed);
    throw new GleanerError("conflict", `Mail to ${address} goes to the domain "${owner}" already.`);
  }
}

export async function releaseAddresses(bucket: Bucket, domain: string, addresses: string[]): Promise<void> {
  for (const address of addresses) {
    if ((await ownerOf(bucket, address)) === domain) await bucket.delete([addressKey(address)]);
  }
}
