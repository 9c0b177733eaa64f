// A mail as the texts that it holds: the newest message, its attachments, and the history that it quotes.
import type { Attachment } from "postal-mime";
import type { Warning } from "../../schema/result.ts";
import { GleanerError } from "../../util/errors.ts";
import { isDecoration, isMessage, kindOf, readAttachment } from "./attachments.ts";
import { type Envelope, envelopeOf, printedEnvelope } from "./envelope.ts";
import { type Body, relationOf, splitQuotation, withoutPrefix } from "./forwarded.ts";
import { parseMime } from "./mime.ts";

/** One text of a mail, with the envelope of the message that it belongs to. */
export interface MailPart extends Envelope, Body {
  /** It is quoted history or a calendar entry, which says only what the rest does not. */
  isSecondary?: boolean;
}

/** A mail, or the original if it was forwarded. */
export interface Mail extends MailPart {
  forwarded: boolean;
  annexes: MailPart[];
  /** One for each attachment that is not read. */
  warnings: Warning[];
}

const MAX = { layers: 8, attachments: 20 };

export const hasText = ({ html, text }: Body) => Boolean(html?.trim() || text?.trim());

/**
 * Reads a MIME message.
 *
 *     const { html, sender, sent, annexes } = await parseMail(bytes);
 */
export function parseMail(body: Uint8Array | string): Promise<Mail> {
  return readMessage(body, { layers: MAX.layers, attachments: MAX.attachments });
}

/** What is `left` is shared by all the messages of one mail. */
async function readMessage(body: Uint8Array | string, left: typeof MAX): Promise<Mail> {
  const email = await parseMime(body);
  const own = unquoted({ ...envelopeOf(email), html: email.html, text: email.text });
  const [attached, files, warnings]: [Mail[], MailPart[], Warning[]] = [[], [], []];
  const { html: _, text: __, annexes: history, forwarded: ___, ...envelope } = own;
  for (const attachment of email.attachments.filter((each) => !isDecoration(each))) {
    try {
      if (isMessage(attachment) ? left.layers-- <= 0 : kindOf(attachment) && left.attachments-- <= 0)
        throw new GleanerError("limit_reached", "The mail has too many attachments.");
      const content = new Uint8Array(attachment.content as ArrayBuffer);
      if (isMessage(attachment) && content.length) attached.push(await readMessage(content, left));
      else files.push(...(await readAttachment(attachment)).map((part) => ({ ...envelope, ...part })));
    } catch (error) {
      if (!(error instanceof GleanerError)) throw error;
      warnings.push(skipped(attachment, error));
    }
  }
  const [first, ...others] = attached;
  warnings.push(...attached.flatMap((mail) => mail.warnings));
  if (!first) return { ...own, annexes: [...files, ...history], warnings };
  // What the forwarder wrote around an attached mail is a note.
  const annexes = [...first.annexes, ...others.flatMap((mail) => [mail, ...mail.annexes]), ...files];
  return { ...first, forwarded: true, annexes: [...annexes, { ...own, isSecondary: true }].filter(hasText), warnings };
}

/** The original of an inline forward, or a reply's own text. Older messages become annexes, newest first. */
function unquoted(whole: MailPart): Omit<Mail, "warnings"> {
  const thread: MailPart[] = [];
  let [mail, forwarded] = [whole, false];
  for (let layer = 0; layer < MAX.layers; layer++) {
    const relation = relationOf(mail) ?? (thread.length ? "reply" : undefined);
    const quotation = relation && splitQuotation(mail, relation === "forward");
    if (!quotation) {
      // The day of a forward says nothing about the years of what it passes on.
      if (relation === "forward") mail = { ...mail, sent: undefined };
      break;
    }
    if (relation === "reply") thread.push({ ...mail, ...quotation.above });
    else forwarded ||= !thread.length;
    const envelope = printedEnvelope(quotation.headers, withoutPrefix(mail.subject));
    // Its reader is most likely the one who now quotes it.
    const addressees = envelope.addressees.length
      ? envelope.addressees
      : [mail.senderName ?? [], mail.addressees].flat();
    mail = { ...envelope, addressees, ...quotation.original };
  }
  const [newest, ...older] = [...thread, mail];
  return { ...newest!, forwarded, annexes: older.filter(hasText).map((part) => ({ ...part, isSecondary: true })) };
}

/** A file's name may be a person's, and results are logged. */
const skipped = ({ mimeType }: Attachment, { message }: GleanerError): Warning => ({
  code: "skipped",
  message: `An attachment of type ${mimeType} was not read. ${message}`,
});
