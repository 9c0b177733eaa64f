// What is shared between domains: which exist, and which take a mail address. R2 keeps both consistent.
import { DOMAIN_NAME } from "../../api/names.ts";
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

/** Each domain that takes an address has a key of its own below it. Format 1 had one domain's name in the address's key. */
async function takersOf(bucket: Bucket, address: string): Promise<string[]> {
  const prefix = takerKey(address, "");
  const sole = await soleTakerOf(bucket, address);
  const names = new Set(sole ? [sole] : []);
  for await (const keys of bucket.keys(prefix)) for (const key of keys) names.add(key.slice(prefix.length));
  return [...names].sort();
}

const takerKey = (address: string, domain: string) => `${addressKey(address)}/${domain}`;

async function soleTakerOf(bucket: Bucket, address: string): Promise<string | undefined> {
  const name = await bucket.find(addressKey(address));
  return name && new TextDecoder().decode(name);
}

/** `trips+ann@example.com` goes where `trips@example.com` does, unless it is mapped itself. */
export async function domainsForAddress(bucket: Bucket, address: string): Promise<string[]> {
  const plain = address.replace(/\+[^@]*(?=@)/, "");
  const takers = await takersOf(bucket, address);
  return takers.length || plain === address ? takers : takersOf(bucket, plain);
}

export async function claimAddresses(bucket: Bucket, domain: string, addresses: string[]): Promise<void> {
  for (const address of addresses) await bucket.putIfAbsent(takerKey(address, domain), "");
}

export async function releaseAddresses(bucket: Bucket, domain: string, addresses: string[]): Promise<void> {
  for (const address of addresses) {
    const isSole = (await soleTakerOf(bucket, address)) === domain;
    await bucket.delete([takerKey(address, domain), ...(isSole ? [addressKey(address)] : [])]);
  }
}
