// Files from the user's disk, as the API takes them. They go as bytes: the service knows best how to decode them.
import { GleanerError } from "../util/errors.ts";
import { isMboxName, opensAsMbox } from "../util/mbox.ts";

export interface Upload {
  id: string;
  body: string;
  encoding: "base64";
}

const OPENING_BYTES = 512;

/** The one document in a file, or the mails of an mbox as `name-1.eml`, `name-2.eml`… */
export async function documentsIn(file: File): Promise<File[]> {
  const name = file.name.replace(/\.gz$/i, "");
  try {
    const blob =
      name === file.name ? file : await new Response(file.stream().pipeThrough(new DecompressionStream("gzip"))).blob();
    if (!/\.(?:eml|x?html?)$/i.test(name) && opensAsMbox(await blob.slice(0, OPENING_BYTES).text()))
      return mailsIn(new Uint8Array(await blob.arrayBuffer())).map(
        (mail, at) => new File(mail, `${name}-${at + 1}.eml`),
      );
    if (!isMboxName(name)) return [new File([blob], name)];
  } catch {
    throw new GleanerError("unreadable_file", `${file.name} cannot be read. Is it a folder, damaged or very large?`);
  }
  throw new GleanerError("no_documents", `${file.name} is no mbox: it does not start with a "From " line.`);
}

/** Each mail as its pieces. The command line's reader needs Node's streams. */
function mailsIn(bytes: Uint8Array<ArrayBuffer>): BlobPart[][] {
  // In this encoding a character is a byte, so the offsets hold for both.
  const text = new TextDecoder("latin1").decode(bytes);
  const mails: BlobPart[][] = [];
  let from = 0;
  for (const { 0: mark, index } of text.matchAll(/(?<=\n|^\W{0,99})(?:From \S+ .*\d\d:\d\d.*\r?\n|>(?=>*From ))/g)) {
    mails.at(-1)?.push(bytes.subarray(from, index));
    if (mark !== ">") mails.push([]);
    from = index + mark.length;
  }
  mails.at(-1)?.push(bytes.subarray(from));
  return mails;
}

export async function toUpload(document: File): Promise<Upload> {
  const url = await readAs("readAsDataURL", document);
  return { id: document.name, body: url.split(",")[1] ?? "", encoding: "base64" };
}

/** Unlike `file.text()`, this heeds a byte-order mark. */
export const readText = (file: File) => readAs("readAsText", file);

function readAs(method: "readAsDataURL" | "readAsText", blob: Blob): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.onerror = () => reject(reader.error);
    reader[method](blob);
  });
}
