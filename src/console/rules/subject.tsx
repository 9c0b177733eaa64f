import type { ComponentChildren } from "preact";
import { useDomain, useTemplates } from "../domain.ts";
import { Empty, Loaded } from "../parts/states.tsx";
import type { Subject } from "./correction.ts";

interface Props {
  source: string;
  /** The id of a template's rules, or one of its samples. Without either, the largest template. */
  rules?: string | null;
  sample?: string;
  property: string;
  children: (subject: Subject) => ComponentChildren;
}

/** Finds the template and the property that an address or an entry of the queue names. */
export function WithSubject({ source, rules, sample, property: name, children }: Props) {
  const property = useDomain().schema.properties.find((each) => each.name === name);
  return (
    <Loaded query={useTemplates(source)} doing="Reading the source’s documents…">
      {({ templates, revision }) => {
        const template = templates.find(({ rulesId, documents }) =>
          sample ? documents.includes(sample) : !rules || rulesId === rules,
        );
        if (template && property) return children({ source, template, property, revision });
        return (
          <Empty title="No sample of this template">
            Upload a document of it, or turn on sampling, to review its rules.
          </Empty>
        );
      }}
    </Loaded>
  );
}
