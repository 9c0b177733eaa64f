import { languageOf } from "../locale/detect.ts";
import { checkFetchedAt, type InputDocument } from "../schema/input.ts";
import { LIMITS } from "../schema/limits.ts";
import type { Warning } from "../schema/result.ts";
import { GleanerError } from "../util/errors.ts";
import type { Context } from "../values/types.ts";
import { readAddress } from "./address.ts";
import { emptyHead, type Head } from "./attributes.ts";
import { TreeBuilder } from "./builder.ts";
import { decodeText, mediumOf } from "./decode.ts";
import { readMetas, readScripts } from "./embedded.ts";
import { readHtml } from "./html.ts";
import { JsonWriter } from "./json-writer.ts";
import { hasText, type MailPart, parseMail } from "./mail/message.ts";
import { microdataIn } from "./mail/microdata.ts";
import { readPlainText } from "./plain-text.ts";
import { siteOf } from "./site.ts";
import { styleSheetOf } from "./style-sheet.ts";
import { applyStyles } from "./styles.ts";
import { type Document, Flag, textOf } from "./tree.ts";

const LANGUAGE_SAMPLE = 6000;
const TELLING_WORDS = 12;
const CUT_SHORT: Warning = {
  code: "cut_short",
  message:
    "The document ends in the middle of its markup. Values at the cut are left out, and lists may be incomplete.",
};

/** A PDF is as private as the mail that it came in. */
const NO_ENVELOPE: MailPart = {
  subject: "",
  sender: undefined,
  senderName: undefined,
  sent: undefined,
  addressees: [],
};

export interface ReadOptions {
  dictionaries?: Context["dictionaries"];
  /** `false` leaves out JSON-LD, `<meta>` and state blobs. */
  embedded?: boolean;
  fetchedAt?: string;
}

/** A document's markup or plain text, decoded and taken out of its MIME parts. */
export interface Content {
  html?: string;
  text?: string;
  mail?: MailPart;
  /** The attachments and the quoted history of a mail. Each is a document of its own. */
  annexes?: Content[];
  warnings?: Warning[];
  /** For an excerpt, the style sheets of the whole page. */
  styles?: string[];
}

/** The one reader: bytes of a page, a mail or plain text to a compact tree. */
export async function readDocument(input: InputDocument, options: ReadOptions = {}): Promise<Document> {
  return buildDocument(await contentOf(input), input.url, { ...options, fetchedAt: input.fetchedAt });
}

export async function readParts(input: InputDocument, options: ReadOptions = {}): Promise<Document[]> {
  return buildParts(await contentOf(input), input.url, { ...options, fetchedAt: input.fetchedAt });
}

export async function contentOf(input: InputDocument): Promise<Content> {
  const medium = mediumOf(input, LIMITS.mailBytes);
  if (medium === "pdf") {
    const text = await (await import("./pdf.ts")).readPdf(input.body as Uint8Array);
    return { text, mail: NO_ENVELOPE };
  }
  if (medium !== "mail") return { [medium]: decodeText(input) };
  const mail = await parseMail(input.body);
  const [first, ...annexes] = [mail, ...mail.annexes]
    .filter(hasText)
    .map((part) => ({ html: part.html, text: part.text, mail: part }));
  if (first) return { ...first, annexes, warnings: mail.warnings };
  const reasons = mail.warnings.map(({ message }) => ` ${message}`).join("");
  throw new GleanerError("empty_document", `The mail has no text or HTML part.${reasons}`);
}

/** A document and its annexes. An annex that passes a limit is left out with a warning. */
export function buildParts(content: Content, url: string | undefined, options: ReadOptions): [Document, ...Document[]] {
  const document = buildDocument(content, url, options);
  let nodes = document.nodes.length;
  const annexes = (content.annexes ?? []).flatMap((annex) => {
    try {
      if (nodes > LIMITS.nodes) throw new GleanerError("too_many_nodes", `The mail has over ${LIMITS.nodes} nodes.`);
      const built = buildDocument(annex, url, options);
      nodes += built.nodes.length;
      return built;
    } catch (error) {
      if (!(error instanceof GleanerError)) throw error;
      document.warnings.push({ code: "skipped", message: `A part of the mail was not read. ${error.message}` });
      return [];
    }
  });
  return [document, ...annexes];
}

export function buildDocument(
  { html, text: plain, mail, styles, warnings: unread = [] }: Content,
  url: string | undefined,
  options: ReadOptions,
): Document {
  const builder = new TreeBuilder();
  const body = builder.open("body");
  const head = html ? readHtml(html, builder, !mail) : emptyHead();
  if (!html) readPlainText(plain ?? "", builder);
  builder.closeTo(0);
  if (html) applyStyles(builder.nodes, styleSheetOf(styles ?? head.styles), mail !== undefined);
  const warnings = [...unread, ...(head.isCutShort ? [CUT_SHORT] : [])];

  const microdata = mail && html && microdataIn(html);
  if (microdata) head.scripts.push({ type: "application/ld+json", text: microdata, offset: 0 });

  const headNode = builder.open("head");
  builder.offset = head.title?.offset ?? 0;
  builder.block("title", Flag.title, () => builder.write(mail?.subject ?? head.title?.text ?? ""));
  const title = headNode.children[0];
  if (mail) writeSender(mail, builder);
  const readsEmbedded = options.embedded !== false;
  if (readsEmbedded) warnings.push(...readMetas(head, builder));
  const ownUrl = absolute(head.canonical, url) ?? absolute(head.base, url);
  if (readsEmbedded && !mail) readAddress(absolute(url) ?? ownUrl, head.language, builder);
  const settled = headNode.children.length;
  const opening = readsEmbedded ? readScripts(head, builder, false) : undefined;
  builder.closeTo(0);

  const text = builder.text;
  const language = languageOf(head.language || mail?.language, text.slice(0, Math.min(body.end, LANGUAGE_SAMPLE)));
  const document: Document = {
    kind: mail ? "mail" : "page",
    derived: [],
    isExcerpt: false,
    markup: mail ? undefined : html,
    text,
    nodes: builder.nodes,
    leaves: builder.leaves,
    alternatives: builder.alternatives,
    unread: undefined,
    body,
    title: "",
    baseUrl: absolute(head.base, url) ?? absolute(url) ?? ownUrl,
    host: mail ? mail.sender : hostOf(ownUrl),
    isSecondary: mail?.isSecondary === true,
    addressees: mail?.addressees ?? [],
    warnings: [...warnings, ...(opening?.warnings ?? [])],
    context: {
      language,
      sent: mail?.sent,
      fetchedAt: mail ? undefined : checkFetchedAt(options.fetchedAt),
      site: siteOf(html, mail ? mail.sender : hostOf(url)),
      dictionaries: options.dictionaries,
    },
  };
  if (title) document.title = textOf(document, title);
  if (opening && (head.scripts.length || head.captions.length))
    document.unread = { tags: new Set(opening.unread), ...restOf(document, head, settled) };
  return document;
}

/** The sender's name and domain stand beside the subject, where they compete as ordinary fields. */
function writeSender({ senderName, sender }: MailPart, builder: TreeBuilder): void {
  for (const [name, text] of Object.entries({ sender: senderName, "sender-domain": sender }))
    if (text) builder.block("meta", Flag.embedded, () => new JsonWriter(builder).write(name, text));
}

/** Made apart from `buildDocument`, so that it does not keep that one's builder alive. */
function restOf(document: Document, head: Head, settled: number) {
  const mayHold = (text: string) => {
    // Only plain letters and digits are sure not to be escaped. Dates and amounts may lose a leading zero.
    const words = (text.match(/[a-z]{3,}|[1-9]\d*/gi) ?? [])
      .slice(0, TELLING_WORDS)
      .map((word) => new RegExp(word, "i"));
    const holds = (raw: string) => words.every((word) => word.test(raw));
    return head.scripts.some(({ text }) => holds(text)) || head.captions.some(({ content }) => holds(content));
  };
  const read = () => {
    const builder = TreeBuilder.reopen(document, settled);
    const warnings = [...new Set([...document.warnings, ...readScripts(head, builder, true).warnings])];
    builder.closeTo(0);
    const { text, nodes, leaves, alternatives } = builder;
    Object.assign(document, { text, nodes, leaves, alternatives, warnings });
  };
  return { mayHold, read };
}

export function absolute(link: string | undefined, base?: string): string | undefined {
  return link ? (URL.parse(link) ?? (base ? URL.parse(link, base) : null))?.href : undefined;
}

/** The host of a URL without `www.`. People often leave out the scheme. */
export function hostOf(url: string | undefined): string | undefined {
  const parsed = url ? URL.parse(url.includes("://") ? url : `https://${url}`) : null;
  return parsed?.hostname.replace(/^www\./, "") || undefined;
}
