import { useDomain } from "../domain.ts";

/** Says when the endpoint's columns are not the saved ones. */
export function SchemaNotice() {
  const { schemaServes, refusal } = useDomain().status;
  if (schemaServes) return null;
  return (
    <p class="notice warn">
      The endpoint still gives the columns of an earlier schema.{" "}
      {refusal
        ? "The model for the saved one was rejected, and waits under Health."
        : "The saved one serves after the next run."}
    </p>
  );
}
