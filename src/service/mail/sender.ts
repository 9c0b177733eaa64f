import type { Email } from "postal-mime";

const RECEIVER = "mx.cloudflare.net";

/**
 * The domain in From, if Cloudflare found that DMARC or a DKIM signature of that domain holds (RFC 8601).
 * Only the topmost verdict counts: the sender can have written any below it.
 */
export function authenticatedSender({ headers, from }: Pick<Email, "headers" | "from">): string | undefined {
  const verdict = headers.find(({ key }) => key === "authentication-results")?.value ?? "";
  // Comments and quoted strings repeat what the sender chose, such as the envelope address.
  const plain = verdict.toLowerCase().replace(/"(?:[^"\\]|\\.)*"|\([^()]*\)/g, " ");
  const [receiver, ...checks] = plain.split(";").map((part) => part.trim().split(/\s+/));
  const domain = from?.address?.split("@").at(-1)?.toLowerCase();
  if (receiver?.[0] !== RECEIVER || !domain || headers.filter(({ key }) => key === "from").length !== 1)
    return undefined;
  const passed = (method: string, property: string) =>
    checks.some(
      ([outcome, ...properties]) => outcome === `${method}=pass` && properties.includes(`${property}=${domain}`),
    );
  return passed("dmarc", "header.from") || passed("dkim", "header.d") ? domain : undefined;
}
