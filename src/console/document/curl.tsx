import { session } from "../api.ts";
import { useDomain } from "../domain.ts";
import { quoted } from "../format.ts";
import { CopyButton } from "../parts/copy.tsx";

/** The extract call for some files, which held this many documents. */
export function Curl({ files, source, documents }: { files: File[]; source: string; documents: number }) {
  const { domain } = useDomain();
  if (documents > files.length)
    return <small>The endpoint takes single mails. For an mbox, use gleaner extract.</small>;
  const url = `${location.origin}/v1/domains/${domain}/extract${source ? `?${new URLSearchParams({ source })}` : ""}`;
  // In -F, curl gives commas and semicolons a meaning unless the name is in double quotes.
  const inForm = (name: string) => (/[,;"\\]/.test(name) ? `"${name.replace(/["\\]/g, "\\$&")}"` : name);
  const bodies = files.map(({ name }) =>
    files.length > 1 ? `-F ${quoted(`files=@${inForm(name)}`)}` : `--data-binary ${quoted(`@${name}`)}`,
  );
  const lineWith = (header: string) => [`curl ${quoted(url)}`, `-H ${header}`, ...bodies].join(" \\\n  ");
  return (
    <>
      <div class="row spread">
        <h3>The same with curl</h3>
        <CopyButton text={lineWith(quoted(`Authorization: Bearer ${session.token()}`))}>Copy with my token</CopyButton>
      </div>
      <pre class="command">{lineWith('"Authorization: Bearer $EXTRACT_TOKEN"')}</pre>
      <small>
        Run it in the files’ folder. After npm start, EXTRACT_TOKEN is in .dev.vars; an admin issues others under
        Tokens.
      </small>
    </>
  );
}
