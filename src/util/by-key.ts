import { z } from "zod";

/** Like `z.record`, which would drop a column or a source named `__proto__`. */
export function byKey<Value extends z.ZodType>(value: Value) {
  return z
    .custom<Record<string, z.input<Value>>>(
      (input) => typeof input === "object" && input !== null && !Array.isArray(input),
      "Invalid input: expected an object",
    )
    .transform((record, context) => {
      const entries = Object.entries(record).map(([key, each]) => {
        const { data, error } = value.safeParse(each);
        for (const { message, path } of error?.issues ?? [])
          context.addIssue({ code: "custom", message, path: [key, ...path] });
        return [key, data];
      });
      return Object.fromEntries(entries) as Record<string, z.output<Value>>;
    })
    .meta({ type: "object", additionalProperties: true });
}
