import { z } from "zod";

/** What a column's values in one template, taken together, say about how to read each of them. Stored in rules. */
export const conventionsShape = z
  .object({
    dayFirst: z.boolean(),
    /** In `25/04/23`. */
    yearFirst: z.boolean(),
    decimalComma: z.boolean(),
    /** What a sign such as `$` stands for. */
    currency: z.string(),
    /** The locales and the forms of the values that showed these four. Other values are read without them. */
    locales: z.array(z.string()),
    forms: z.array(z.string()),

    /** The side of the document's own date on which the column's dates lie. */
    side: z.enum(["before", "after"]),
    /** The last year that two digits can stand for. */
    lastYear: z.int(),
    /** All dates had a day, so a year beside an unknown word is a part of one. */
    hasDays: z.boolean(),
    /** No date was one end of a range, so such an end is a part of a value. */
    hasNoRanges: z.boolean(),
    /** Which day of `10–12 May` the labels mean. */
    rangeEnd: z.enum(["first", "last"]),
    /** The labels give no offset for `EDT`. */
    dropsZoneName: z.boolean(),
    /** Brackets and loose dashes are no minus. */
    isUnsigned: z.boolean(),
    /** The unit that numbers are wanted in. */
    unit: z.string(),
    /** The first unit in a duration such as `1:10`. */
    clockUnit: z.string(),
    /** The marks at the edges of a text that the labels had, and those that only the documents had. */
    ownMarks: z.string(),
    strayMarks: z.string(),
  })
  .partial();

export type Conventions = z.infer<typeof conventionsShape>;
