import { globSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";

const MIGRATIONS = "src/service/storage/migrations.ts";

test("each table has one file that runs SQL on it", () => {
  const named = (pattern, file) => [...readFileSync(file, "utf8").matchAll(pattern)].map(([, table]) => table);
  const dropped = [...named(/DROP TABLE (\w+)/g, MIGRATIONS), "migrations"];
  const tables = named(/CREATE TABLE (?:IF NOT EXISTS )?(\w+)/g, MIGRATIONS).filter((one) => !dropped.includes(one));
  const files = globSync("src/service/**/*.ts").filter((file) => file !== MIGRATIONS);
  const used = new Map(files.map((file) => [file, named(/\b(?:FROM|INTO|UPDATE|JOIN) (\w+)/g, file)]));
  expect(tables.length).toBeGreaterThan(15);
  for (const table of tables)
    expect(
      files.filter((file) => used.get(file).includes(table)),
      table,
    ).toHaveLength(1);
});
