import { useMutation } from "@tanstack/preact-query";
import { useState } from "preact/hooks";
import type { Edit, Effect } from "../../api/review.ts";
import { groupBy } from "../../util/collections.ts";
import { messageOf } from "../../util/errors.ts";
import { call, hasCode, sourceApi } from "../api.ts";
import { fetchTemplates, useDomain } from "../domain.ts";
import { readText } from "../files.ts";
import { counted } from "../format.ts";
import { FileButton } from "../parts/drop-zone.tsx";
import { Card, Page, submitted, Table } from "../parts/layout.tsx";
import { Failure, Loading } from "../parts/states.tsx";
import { BeforeAfter, ColumnName } from "../parts/values.tsx";
import { parseSelectorList, type SelectorEntry } from "../rules/selector-list.ts";

/** What became of one entry on one template. */
interface Line extends SelectorEntry {
  ready?: { edit: Edit; effect: Effect; revision: string };
  error?: string;
  isSkipped?: boolean;
  isSaved?: boolean;
}

export function ImportSelectors() {
  const { domain, schema, refresh } = useDomain();
  const [text, setText] = useState("");
  const [lines, setLines] = useState<Line[]>([]);
  const update = (at: number, change: Partial<Line>) => setLines((all) => all.with(at, { ...all[at]!, ...change }));
  const isDue = ({ ready, error, isSkipped, isSaved }: Line) => ready && !error && !isSkipped && !isSaved;

  const check = useMutation({
    async mutationFn() {
      setLines([]);
      for (const [source, entries] of groupBy(parseSelectorList(text, schema), (each) => each.source)) {
        const tried = await trySource(domain, source, entries);
        setLines((all) => [...all, ...tried]);
      }
    },
  });
  const save = useMutation({
    async mutationFn() {
      const revisions = new Map<string, string>();
      for (const [at, line] of lines.entries()) {
        if (!isDue(line)) continue;
        const { source, ready } = line;
        const json = { ...ready!.edit, revision: revisions.get(source) ?? ready!.revision };
        try {
          revisions.set(
            source,
            (await call(sourceApi.corrections.$post({ param: { domain, source }, json }))).revision,
          );
          update(at, { isSaved: true });
        } catch (error) {
          update(at, { error: messageOf(error) });
        }
      }
    },
    onSettled: refresh,
  });
  const isBusy = check.isPending || save.isPending;
  const due = lines.filter(isDue).length;
  const saveButton = (
    <button type="button" class="primary" disabled={isBusy || due === 0} onClick={() => save.mutate()}>
      Save {counted(due, "correction")}
    </button>
  );
  return (
    <Page
      title="Import selectors"
      note="Each selector is tried on its source’s samples, and becomes a rule that outlasts a renamed class."
    >
      <form class="card stack" onSubmit={submitted(check.mutate)}>
        <textarea
          aria-label="Selectors as CSV"
          rows={7}
          required
          spellcheck={false}
          placeholder={`source,column,selector\nexample.com,${schema.columns[0]!.key},main h1`}
          value={text}
          onInput={(event) => setText(event.currentTarget.value)}
        />
        <Failure error={check.error} />
        <div class="row">
          <small class="grow">
            CSV, or cells pasted from a spreadsheet: source, column and selector, or source and one head for each
            column.
          </small>
          <FileButton label="Open a file" onFiles={([file]) => readText(file!).then(setText)} />
          <button type="submit" disabled={isBusy}>
            Try them
          </button>
        </div>
      </form>
      {lines.length > 0 && (
        <Card title="Effect on the samples" actions={saveButton}>
          <Table label="Selectors" head={["Source", "Column", "Selector", "Effect"]}>
            {lines.map((line, at) => (
              <ImportLine
                key={at}
                line={line}
                isLocked={isBusy}
                onToggle={() => update(at, { isSkipped: !line.isSkipped })}
              />
            ))}
          </Table>
        </Card>
      )}
      {isBusy && <Loading>{check.isPending ? "Trying the selectors…" : "Saving…"}</Loading>}
    </Page>
  );
}

/** A selector applies to each of the source's templates in which it finds something. */
async function trySource(domain: string, source: string, entries: SelectorEntry[]): Promise<Line[]> {
  const param = { domain, source };
  let found: Awaited<ReturnType<typeof fetchTemplates>>;
  try {
    found = await fetchTemplates(domain, source);
  } catch (error) {
    const advice = hasCode(error, "not_found") ? " Upload some of its documents first." : "";
    return entries.map((each) => ({ ...each, error: messageOf(error) + advice }));
  }
  const lines: Line[] = [];
  for (const each of entries) {
    const tried: Line[] = [];
    let miss = "The source has no documents to try it on.";
    for (const { samples } of found.templates) {
      const edit = { property: each.property, selectors: each.selectors, documents: samples.map(({ id }) => id) };
      try {
        const effect = await call(sourceApi.corrections.effect.$post({ param, json: edit }));
        tried.push({
          ...each,
          ready: { edit, effect, revision: found.revision },
          isSkipped: effect.warnings.length > 0,
        });
      } catch (error) {
        if (hasCode(error, "no_match")) miss = messageOf(error);
        else tried.push({ ...each, error: messageOf(error) });
      }
    }
    lines.push(...(tried.length ? tried : [{ ...each, error: miss }]));
  }
  return lines;
}

function ImportLine({ line, isLocked, onToggle }: { line: Line; isLocked: boolean; onToggle: () => void }) {
  const { source, property, selectors, ready, error, isSkipped, isSaved } = line;
  const { samples = [], warnings = [] } = ready?.effect ?? {};
  const changed = samples.filter(({ before, after }) => JSON.stringify(before) !== JSON.stringify(after));
  return (
    <>
      <tr>
        <td>
          <label class="check">
            <input
              type="checkbox"
              checked={!error && !isSkipped}
              disabled={isLocked || isSaved || !!error}
              onChange={onToggle}
            />{" "}
            {source}
          </label>
        </td>
        <td>
          <ColumnName name={property} />
        </td>
        <td class="brief">
          <code>{Object.values(selectors).join(" · ")}</code>
        </td>
        <td class="fill wrap">
          {error ? (
            <span class="problem">{error}</span>
          ) : isSaved ? (
            <span class="badge good">saved</span>
          ) : (
            [`Changes ${changed.length} of ${counted(samples.length, "sample")}.`, ...warnings].join(" ")
          )}
        </td>
      </tr>
      {ready && !isSaved && (
        <tr>
          <td colSpan={4} class="inner">
            <Table label={`Effect on ${property} of ${source}`} head={["Sample", "Before", "After"]}>
              {(changed.length ? changed : samples.slice(0, 1)).map(({ id, before, after }) => (
                <tr key={id} class={changed.length ? "changed" : undefined}>
                  <td class="brief">{id}</td>
                  <BeforeAfter before={before} after={after} />
                </tr>
              ))}
            </Table>
          </td>
        </tr>
      )}
    </>
  );
}
