import PostalMime from "postal-mime";
import { expect, test } from "vitest";
import { authenticatedSender } from "../../src/service/mail/sender.ts";

const verdict = (text) => `Authentication-Results: mx.cloudflare.net;\r\n\t${text}`;
const PASS = "dmarc=pass header.from=air.example policy.dmarc=reject";

test.each([
  ["DMARC passes", [verdict(`spf=pass (a comment; more) smtp.mailfrom=a@b.example;\r\n\t${PASS}`)], "air.example"],
  [
    "the sender's own signature passes",
    [verdict("dkim=pass header.d=air.example header.s=a; dmarc=none")],
    "air.example",
  ],
  ["there is no verdict", [], undefined],
  ["only another domain's signature passes", [verdict("dkim=pass header.d=relay.example; spf=pass")], undefined],
  ["DMARC passes for another domain", [verdict("dmarc=pass header.from=air.example.test")], undefined],
  ["a pass stands below the receiver's verdict", [verdict("dmarc=fail"), verdict(PASS)], undefined],
  ["the verdict is another server's", [`Authentication-Results: relay.example; ${PASS}`], undefined],
  ["a pass is only quoted", [verdict(`spf=fail smtp.mailfrom="; ${PASS} "@b.example`)], undefined],
  ["there are two From lines", [verdict(PASS), "From: b@air.example"], undefined],
])("%s", async (_, headers, sender) => {
  const mail = await PostalMime.parse([...headers, "From: Air <news@Air.example>", "", "Hello"].join("\r\n"));
  expect(authenticatedSender(mail)).toBe(sender);
});
