import type { Stores } from "../object/stores.ts";

export async function removeMail({ bucket, keys, mail }: Stores, ids: string[]): Promise<void> {
  await bucket.delete(ids.map(keys.mail));
  for (const id of ids) mail.remove(id);
}

export const expireMail = (stores: Stores) => removeMail(stores, stores.mail.expired());
