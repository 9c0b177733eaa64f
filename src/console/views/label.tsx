import { usePreview } from "../document/stored.ts";
import { useDomain } from "../domain.ts";
import { Labelling } from "../labels/labelling.tsx";
import { RemoveLabel } from "../labels/remove.tsx";
import { Page } from "../parts/layout.tsx";
import { Empty, Loaded } from "../parts/states.tsx";
import type { Params } from "../route.ts";

export function LabelDocument({ source = "", id = "" }: Params) {
  const { link } = useDomain();
  const query = usePreview({ source, id });
  const actions = (
    <>
      {query.data?.document && <RemoveLabel document={query.data.document} />}
      <a class="button" href={link("documents")}>
        All documents
      </a>
    </>
  );
  return (
    <Page fixed title={`Label ${id}`} note={source} actions={actions}>
      <Loaded query={query} doing="Reading the document…">
        {({ preview, document }) =>
          document ? (
            <Labelling key={`${source}/${id}`} preview={preview} document={document} reload={query.refetch} />
          ) : (
            <Empty title="This is a sample from traffic">Correct its template’s rules to keep it.</Empty>
          )
        }
      </Loaded>
    </Page>
  );
}
