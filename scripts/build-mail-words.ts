// Writes the stock words of machine-made mail, from the generators' wordings: node scripts/build-mail-words.ts
import { writeFile } from "node:fs/promises";
import { COMMON } from "../test/support/inbox/words/common.ts";
import { FLIGHTS } from "../test/support/inbox/words/flights.ts";
import { RECEIPTS, SHIPMENTS } from "../test/support/inbox/words/shops.ts";

const wordings = [COMMON, FLIGHTS, RECEIPTS, SHIPMENTS].flatMap(Object.values).join(" ");
const words = [
  ...new Set(
    wordings
      .replace(/\{\w+\}/g, "")
      .toLowerCase()
      .match(/\p{L}{2,}/gu),
  ),
].sort();
await writeFile(
  new URL("../src/locale/mail-words.generated.ts", import.meta.url),
  `// Made by scripts/build-mail-words.ts.\nexport const MAIL_WORDS = \`${words.join(" ").replace(/(.{100,}?) /g, "$1\n")}\`;\n`,
);
