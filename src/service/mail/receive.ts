import PostalMime, { type Email } from "postal-mime";
import type { MailResult } from "../../api/result.ts";
import { parseMail } from "../../document/mail/message.ts";
import { GleanerError } from "../../util/errors.ts";
import { domainsForAddress } from "../domains/registry.ts";
import type { Env } from "../env.ts";
import { extractAmong } from "../extract/among.ts";
import { Lease } from "../http/admission.ts";
import { openDomain } from "../object/client.ts";
import { Bucket } from "../storage/bucket.ts";
import { digest, digestOf } from "../storage/keys.ts";
import { authenticatedSender } from "./sender.ts";

/** Extracts a routed mail and stores the result. A passing fault throws, so that the mail is not taken as delivered. */
export function receiveMail(message: ForwardableEmailMessage, env: Env, ctx: ExecutionContext): Promise<void> {
  return Lease.during(ctx, (lease) => readMail(message, env, ctx, lease));
}

async function readMail(
  message: ForwardableEmailMessage,
  env: Env,
  ctx: ExecutionContext,
  lease: Lease,
): Promise<void> {
  const recipient = message.to.toLowerCase();
  const domains = (await domainsForAddress(new Bucket(env), recipient)).map((name) => openDomain(env, name));
  if (!domains.length) return message.setReject("Unknown recipient.");

  await lease.hold(message.rawSize);
  const raw = Buffer.from(await new Response(message.raw).arrayBuffer());
  lease.own(raw);
  const { headers, body } = await split(raw);
  // Relays add headers on each delivery. The body counts too, since senders reuse and forge Message-IDs.
  const id = digestOf([recipient, headers.messageId, headers.from, headers.subject, digest(body)]);
  for (const { name, state } of domains)
    if (await state.mail.has(id)) return state.logApart("mail", { domain: name, repeated: true });

  const { results, note } = await extractAmong(domains, [{ id, body: raw, contentType: "message/rfc822" }]);
  const result = results[0]!;
  // A mail that fits no domain is listed with the first, so that it is not lost from sight.
  const domain = domains.find(({ name }) => name === result.domain) ?? domains[0]!;
  const { mail, definition, logApart } = domain.state;
  if (result.error?.code === "storage_unavailable") throw new GleanerError(result.error.code, result.error.message);
  if (result.error) {
    await logApart("mail", { domain: domain.name, bounced: result.error.code });
    return message.setReject(result.error.message);
  }
  const sender = (await definition.settings()).mail.trustVerdict ? authenticatedSender(headers) : undefined;
  const stored: MailResult = {
    id,
    recipient,
    messageId: headers.messageId ?? null,
    receivedAt: new Date().toISOString(),
    authenticated: sender !== undefined && (await wasWrittenBy(sender, raw)),
    result,
  };
  await domain.bucket.put(domain.keys.mail(id), JSON.stringify(stored));
  await mail.add(id, recipient);
  await logApart("mail", {
    domain: domain.name,
    status: result.status,
    method: result.method,
    authenticated: stored.authenticated,
  });
  // Anyone can write to the address, so only mail that is proven to be its sender's may shape that sender's rules.
  if (stored.authenticated) note(ctx);
}

/** A forwarded mail proves who forwarded it, and nothing about the sender that it quotes. */
async function wasWrittenBy(sender: string, raw: Uint8Array): Promise<boolean> {
  const mail = await parseMail(raw);
  return !mail.forwarded && mail.sender === sender;
}

async function split(raw: Buffer): Promise<{ headers: Email; body: Uint8Array }> {
  const ends = [raw.indexOf("\r\n\r\n"), raw.indexOf("\n\n")].filter((index) => index >= 0);
  const end = Math.min(raw.length, ...ends);
  return { headers: await PostalMime.parse(raw.subarray(0, end)), body: raw.subarray(end) };
}
