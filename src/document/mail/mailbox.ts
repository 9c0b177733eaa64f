// An mbox file holds mails one after another, each below a line that starts with "From ".
import type { InputDocument } from "../../schema/input.ts";
import { opensAsMbox } from "../../util/mbox.ts";

const [LINE_FEED, CAPITAL_F] = [0x0a, 0x46];
const LOOKAHEAD = 512;

const textAt = (bytes: Uint8Array, at: number) => String.fromCharCode(...bytes.subarray(at, at + LOOKAHEAD));

/**
 * The mails of an mbox, as `id#1`, `id#2`… Any other document comes back alone, as does an mbox of one mail.
 *
 *     await extract(model, splitMailbox({ id: "inbox", body }));
 */
export function splitMailbox<Input extends InputDocument>(input: Input): Input[] {
  const { body, id = "" } = input;
  if (!opensAsMbox(typeof body === "string" ? body.slice(0, LOOKAHEAD) : textAt(body, 0))) return [input];
  const bytes = typeof body === "string" ? new TextEncoder().encode(body) : body;
  const starts: number[] = [];
  for (let at = bytes.indexOf(CAPITAL_F); at >= 0; at = bytes.indexOf(CAPITAL_F, at + 1))
    if ((bytes[at - 1] ?? LINE_FEED) === LINE_FEED && opensAsMbox(textAt(bytes, at))) starts.push(at);
  if (starts.length < 2) return [input];
  return starts.map((start, at) => {
    const mail = bytes.subarray(start, starts[at + 1]);
    return {
      ...input,
      id: `${id}#${at + 1}`,
      contentType: "message/rfc822",
      body: typeof body === "string" ? new TextDecoder().decode(mail) : mail,
    };
  });
}
