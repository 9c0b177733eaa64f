import { useMutation } from "@tanstack/preact-query";
import { useState } from "preact/hooks";
import { batched } from "../../util/batched.ts";
import { messageOf } from "../../util/errors.ts";
import { hashText } from "../../util/hash.ts";
import { call, domainApi, hasCode } from "../api.ts";
import { useDomain } from "../domain.ts";
import { readFile } from "../files.ts";
import { counted } from "../format.ts";
import { DropZone } from "../parts/drop-zone.tsx";
import { Field, focused, submitted } from "../parts/layout.tsx";
import { Failure } from "../parts/states.tsx";
import { toast } from "../parts/toasts.tsx";

const BATCH = { items: 50, bytes: 6 * 2 ** 20 };
const DOCUMENT_NAME = /^[^.].*\.(?:x?html?|eml|txt)(?:\.gz)?$/i;

const folderOf = (file: File) => file.webkitRelativePath.split("/").at(-2);

export function Upload({ large }: { large: boolean }) {
  const { domain, refresh } = useDomain();
  const [files, setFiles] = useState<File[]>([]);
  const [source, setSource] = useState("");
  const [sent, setSent] = useState(0);
  const [refused, setRefused] = useState(new Map<File, string>());

  const upload = useMutation({
    async mutationFn() {
      const failed = new Map<File, string>();
      let [done, added] = [0, 0];
      setSent(0);
      for (const batch of batched(files, ({ size }) => size, BATCH)) {
        added += await send(domain, batch, source.trim(), failed);
        done += batch.length;
        setSent(done);
      }
      setFiles([...failed.keys()]);
      setRefused(failed);
      const known = files.length - failed.size - added;
      toast(`Added ${counted(added, "document")}.${known ? ` Passed over ${counted(known, "duplicate")}.` : ""}`);
    },
    onSettled: refresh,
  });
  function take(chosen: File[]) {
    // A folder also holds a saved page's images, and a corpus its schema and labels.
    const documents = chosen.filter((file) => !folderOf(file) || DOCUMENT_NAME.test(file.name));
    if (documents.length < chosen.length)
      toast(`Left out ${counted(chosen.length - documents.length, "file")} other than pages and mails.`);
    setFiles(documents);
    setSource("");
    setRefused(new Map());
    upload.reset();
  }

  if (files.length === 0) {
    return (
      <DropZone onFiles={take} withFolder large={large}>
        Drop pages (.html), mails (.eml) or text of one site or sender, or choose a folder that has a folder for each.
      </DropZone>
    );
  }
  return (
    <form class="card stack" onSubmit={submitted(upload.mutate)}>
      {refused.size > 0 && (
        <div class="notice bad" role="alert">
          <ul>
            {[...refused].slice(0, 8).map(([file, reason]) => (
              <li key={file.name}>
                <b>{file.name}</b>: {reason}
              </li>
            ))}
            {refused.size > 8 && <li>and {refused.size - 8} more</li>}
          </ul>
        </div>
      )}
      <Field
        label="Site or sender"
        hint="If it is left empty, the folder’s name, the mail’s sender or the page’s own address tells."
      >
        <input
          ref={focused}
          placeholder="example.com"
          value={source}
          onInput={(event) => setSource(event.currentTarget.value)}
        />
      </Field>
      <Failure error={upload.error} />
      <div class="row end">
        {upload.isPending && <progress class="grow" aria-label="Uploaded" value={sent} max={files.length} />}
        <button type="button" disabled={upload.isPending} onClick={() => setFiles([])}>
          Cancel
        </button>
        <button type="submit" class="primary" disabled={upload.isPending}>
          Upload {counted(files.length, "file")}
        </button>
      </div>
    </form>
  );
}

/** Returns how many were new, and notes in `failed` those that were refused. */
async function send(domain: string, files: File[], source: string, failed: Map<File, string>): Promise<number> {
  const read = [];
  for (const file of files) {
    try {
      const upload = await readFile(file);
      // Saved pages often share a name, and one must not replace another.
      const id = upload.id.replace(/(?=\.\w+$)|$/, `-${hashText(upload.body).toString(36).slice(-4)}`);
      read.push({ file, document: { ...upload, id, source: source || folderOf(file) } });
    } catch (error) {
      failed.set(file, messageOf(error));
    }
  }
  try {
    const json = { documents: read.map(({ document }) => document) };
    const { documents } = await call(domainApi.documents.$post({ param: { domain }, query: {}, json }));
    for (const [at, { error }] of documents.entries()) if (error) failed.set(read[at]!.file, error.message);
    return documents.filter(({ status }) => status === "stored").length;
  } catch (error) {
    if (!hasCode(error, "request_too_large")) throw error;
    for (const { file } of read) failed.set(file, messageOf(error));
    return 0;
  }
}
