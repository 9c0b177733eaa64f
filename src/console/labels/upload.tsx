import { useMutation } from "@tanstack/preact-query";
import { useState } from "preact/hooks";
import { batched } from "../../util/batched.ts";
import { messageOf } from "../../util/errors.ts";
import { hashText } from "../../util/hash.ts";
import { call, domainApi, hasCode } from "../api.ts";
import { useDomain } from "../domain.ts";
import { documentsIn, toUpload } from "../files.ts";
import { counted } from "../format.ts";
import { DropZone } from "../parts/drop-zone.tsx";
import { Field, focused, submitted } from "../parts/layout.tsx";
import { Failure } from "../parts/states.tsx";
import { toast } from "../parts/toasts.tsx";
import { isDocument, sourceOf } from "./folder.ts";

const BATCH = { items: 50, bytes: 6 * 2 ** 20 };

/** A document, and the source that its folder gives it. */
interface Chosen {
  file: File;
  source?: string;
}

export function Upload({ large }: { large: boolean }) {
  const { domain, refresh } = useDomain();
  const [files, setFiles] = useState<Chosen[]>([]);
  const [source, setSource] = useState("");
  const [sent, setSent] = useState(0);
  const [refused, setRefused] = useState(new Map<Chosen, string>());

  const upload = useMutation({
    async mutationFn() {
      const failed = new Map<Chosen, string>();
      let [done, added] = [0, 0];
      setSent(0);
      for (const batch of batched(files, ({ file }) => file.size, BATCH)) {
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
  const take = useMutation({
    async mutationFn(given: File[]) {
      const wanted = given.filter(({ webkitRelativePath: path }) => !path || isDocument(path));
      const chosen: Chosen[] = [];
      const unreadable = new Map<Chosen, string>();
      for (const original of wanted) {
        try {
          for (const file of await documentsIn(original))
            chosen.push({ file, source: sourceOf(original.webkitRelativePath, file.name) });
        } catch (error) {
          unreadable.set({ file: original }, messageOf(error));
        }
      }
      if (wanted.length < given.length)
        toast(`Left out ${counted(given.length - wanted.length, "file")}: parts of saved pages, or no pages or mails.`);
      setFiles(chosen);
      setSource("");
      setRefused(unreadable);
      upload.reset();
    },
  });

  const refusals = refused.size > 0 && (
    <div class="notice bad" role="alert">
      <ul>
        {[...refused].slice(0, 8).map(([{ file }, reason], at) => (
          <li key={at}>
            <b>{file.name}</b>: {reason}
          </li>
        ))}
        {refused.size > 8 && <li>and {refused.size - 8} more</li>}
      </ul>
    </div>
  );
  if (files.length === 0) {
    return (
      <>
        {refusals}
        <DropZone onFiles={take.mutate} withFolder large={large}>
          Drop pages (.html) or text of one site, or mails (.eml, .mbox), or choose a folder with a folder for each
          site.
        </DropZone>
      </>
    );
  }
  return (
    <form class="card stack" onSubmit={submitted(upload.mutate)}>
      {refusals}
      <Field
        label="Site or sender"
        hint="If it is left empty, a mail goes under its sender, and a page under its folder’s name or its own address."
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
        <button type="button" disabled={upload.isPending} onClick={() => take.mutate([])}>
          Cancel
        </button>
        <button type="submit" class="primary" disabled={upload.isPending}>
          Upload {counted(files.length, "document")}
        </button>
      </div>
    </form>
  );
}

/** Returns how many were new, and notes in `failed` those that were refused. */
async function send(domain: string, files: Chosen[], source: string, failed: Map<Chosen, string>): Promise<number> {
  const read = [];
  for (const chosen of files) {
    try {
      const upload = await toUpload(chosen.file);
      // Saved pages often share a name, and one must not replace another.
      const id = upload.id.replace(/(?=\.\w+$)|$/, `-${hashText(upload.body).toString(36).slice(-4)}`);
      read.push({ chosen, document: { ...upload, id, source: source || chosen.source } });
    } catch (error) {
      failed.set(chosen, messageOf(error));
    }
  }
  try {
    const json = { documents: read.map(({ document }) => document) };
    const { documents } = await call(domainApi.documents.$post({ param: { domain }, query: {}, json }));
    for (const [at, { error }] of documents.entries()) if (error) failed.set(read[at]!.chosen, error.message);
    return documents.filter(({ status }) => status === "stored").length;
  } catch (error) {
    if (!hasCode(error, "request_too_large")) throw error;
    for (const { chosen } of read) failed.set(chosen, messageOf(error));
    return 0;
  }
}
