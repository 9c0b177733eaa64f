import { dequal } from "dequal/lite";
import type { Label } from "../../schema/labels.ts";
import { flatLabel } from "../../schema/nesting.ts";
import { own } from "../../util/collections.ts";
import { useDomain } from "../domain.ts";
import { Table } from "../parts/layout.tsx";
import { Failure } from "../parts/states.tsx";
import { ColumnName, Value } from "../parts/values.tsx";

interface Props {
  theirs: Label | null;
  mine: Label["fields"];
  onTake: () => void;
  onReplace: () => void;
}

/** Two people's labels for one document, where they differ. */
export function LabelConflict({ theirs, mine, onTake, onReplace }: Props) {
  const { schema } = useDomain();
  const sides = [theirs ? flatLabel(schema, theirs).fields : {}, mine];
  const differing = schema.properties.filter(({ name }) => !dequal(own(sides[0], name), own(mine, name)));
  return (
    <div class="stack tight conflict">
      <Table label="Both labels" head={["Column", "Theirs", "Yours"]}>
        {differing.map(({ name }) => (
          <tr key={name}>
            <td>
              <ColumnName name={name} />
            </td>
            {sides.map((fields, side) => (
              <td key={side} class="half after">
                <Value value={own(fields, name)} none={own(fields, name) === undefined ? "not labelled" : "absent"} />
              </td>
            ))}
          </tr>
        ))}
      </Table>
      <Failure error="Somebody has changed this label since you opened it.">
        <button type="button" onClick={onTake}>
          Take theirs
        </button>
        <button type="button" onClick={onReplace}>
          Replace it with mine
        </button>
      </Failure>
    </div>
  );
}
