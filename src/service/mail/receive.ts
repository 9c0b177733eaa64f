import PostalMime, { type Email } from "postal-mime";
import type { MailResult } from "../../api/result.ts";
import { parseMail } from "../../document/mime.ts";
import { nestedResult } from "../../schema/nesting.ts";
import { GleanerError } from "../../util/errors.ts";
import { domainForAddress } from "../domains/registry.ts";
import type { Env } from "../env.ts";
import { extractAll } from "../extract/read.ts";
import { servingModel } from "../extract/serving.ts";
import { Lease } from "../http/admission.ts";
import { openDomain } from "../object/client.ts";
import { Bucket } from "../storage/bucket.ts";
import { digest, digestOf } from "../storage/keys.ts";
import { noteTraffic } from "../traffic/tally.ts";
import { authenticatedSender } from "./sender.ts";

/** Extracts a routed mail and stores the result. A passing fault throws, so that the mail is not taken as delivered. */
export function receiveMail(message: ForwardableEmailMessage, env: Env, ctx: ExecutionContext): Promise<void> {
  return Lease.during(ctx, (lease) => lease.hold(message.rawSize).then(() => readMail(message, env, ctx)));
}

async function readMail(message: ForwardableEmailMessage, env: Env, ctx: ExecutionContext): Promise<void> {
  const recipient = message.to.toLowerCase();
  const name = await domainForAddress(new Bucket(env), recipient);
  if (!name) return message.setReject("Unknown recipient.");

  const raw = Buffer.from(await new Response(message.raw).arrayBuffer());
  const { headers, body } = await split(raw);
  // Relays add headers on each delivery. The body counts too, since senders reuse and forge Message-IDs.
  const id = digestOf([recipient, headers.messageId, headers.from, headers.subject, digest(body)]);
  const domain = openDomain(env, name);
  const { mail, definition, logApart } = domain.state;
  if (await mail.has(id)) return logApart("mail", { domain: name, repeated: true });

  const serving = await servingModel(domain);
  const documents = [{ id, body: raw, contentType: "message/rfc822" }];
  const result = (await extractAll(domain, serving, documents))[0]!;
  if (result.error?.code === "storage_unavailable") throw new GleanerError(result.error.code, result.error.message);
  const sender = (await definition.settings()).mail.trustVerdict ? authenticatedSender(headers) : undefined;
  const stored: MailResult = {
    id,
    recipient,
    messageId: headers.messageId ?? null,
    receivedAt: new Date().toISOString(),
    authenticated: sender !== undefined && result.error === undefined && sender === (await originOf(raw)),
    result: nestedResult(serving.model.schema, result),
  };
  await domain.bucket.put(domain.keys.mail(id), JSON.stringify(stored));
  await mail.add(id, recipient);
  await logApart("mail", {
    domain: name,
    status: result.status,
    method: result.method,
    authenticated: stored.authenticated,
  });
  // Anyone can write to the address, so only mail that is proven to be its sender's may shape that sender's rules.
  if (stored.authenticated) noteTraffic(ctx, domain, serving, documents, [result]);
}

/** A forwarded mail proves who forwarded it, and nothing about the sender that it quotes. */
async function originOf(raw: Uint8Array): Promise<string | undefined> {
  const { sender, forwarded } = await parseMail(raw);
  return forwarded ? undefined : sender;
}

async function split(raw: Buffer): Promise<{ headers: Email; body: Uint8Array }> {
  const ends = [raw.indexOf("\r\n\r\n"), raw.indexOf("\n\n")].filter((index) => index >= 0);
  const end = Math.min(raw.length, ...ends);
  return { headers: await PostalMime.parse(raw.subarray(0, end)), body: raw.subarray(end) };
}
