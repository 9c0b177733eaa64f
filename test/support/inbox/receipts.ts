// Order confirmations, invoices and payment receipts.
import { allFakers } from "@faker-js/faker";
import { addDays } from "../writing.ts";
import { type Draft, present, shuffled } from "./message.ts";
import { labelled } from "./render.ts";
import { fill, inventName } from "./sender.ts";

export const SHOP_SUFFIXES = [
  "",
  "",
  "",
  ".com",
  " Store",
  " Books",
  " & Co",
  " Outfitters",
  " Market",
  " Kitchen",
  " Labs",
];
export const ORDER_SHAPES =
  "###-#######-#######|#####|######|#########|W#########|??-######|##-#####-#####|############|**********|ORD-########|####-####|???########";
const GOODS =
  `USB-C Cable, 2 m (2-Pack)|Premium Plan (Monthly)|Margherita Pizza 12"|Flat White|Organic Bananas 1kg|The Long Way Home (Paperback)
Wireless Mouse M310, Black|General Admission Ticket|Domain renewal - 1 year|AA Batteries 24 Count|Chicken Pad Thai|200 GB Storage|Men's Trail Running Shoes
Stainless Steel Water Bottle 750ml with Straw Lid, Leak Proof, for Gym and Travel|Cotton Crew T-Shirt|Annual membership|Large Fries|Vitamin D3 1000 IU`.split(
    /[|\n]/,
  );

const DETAILS = [
  "",
  "",
  " - Blue / XL",
  ", 3 Pack",
  " (2024 Edition)",
  " 500 ml",
  " with Case, Compatible with Most Models, 2-Year Warranty...",
  " × 2",
];

export function inventItems(sender, random) {
  const faker = sender.language === "en" ? allFakers.en : sender.faker;
  faker.seed(random.between(1, 1e9));
  return random.several(GOODS, random.one([1, 1, 1, 2, 2, 3, 5])).map((good) => {
    const [quantity, cents] = [
      random.one([1, 1, 1, 2, 3]),
      100 * random.between(1, random.one([15, 160])) + random.one([0, 49, 50, 95, 99]),
    ];
    return {
      name: random.one([
        good,
        faker.commerce.productName(),
        `${inventName(random, ["", "®", " Pro"])} ${random.one([good, faker.commerce.productName()])}${random.one(DETAILS)}`,
        sender.language === "en" ? faker.food.dish() : faker.commerce.product(),
        allFakers.en.book.title(),
      ]),
      quantity,
      price: cents / 100,
      amount: (quantity * cents) / 100,
      sku: fill(random, "??#####"),
    };
  });
}

/** Each takes the items with their amounts as written. */
export const ITEM_LAYOUTS = [
  (items, { say }) => ({
    rows: items.map(({ name, seller, amount }, at) => [
      [
        `[[${name}]]`,
        seller,
        ...say("details")
          .split(";")
          .slice(at % 2),
        `${say("soldBy")} ${seller}`,
      ],
      amount,
    ]),
  }),
  (items, { say }) => ({
    rows: items.map(({ name, amount }, at) => [
      [
        name,
        ...say("details")
          .split(";")
          .slice(at % 2),
      ],
      amount,
    ]),
  }),
  (items) => ({ rows: items.map(({ name, amount }) => [name, amount]) }),
  (items, { say }) => ({
    header: [say("item"), say("quantity"), say("amount")],
    rows: items.map(({ name, quantity, amount }) => [name, quantity, amount]),
  }),
  (items, { say }) => ({
    header: [say("item"), say("price"), say("quantity"), say("amount")],
    rows: items.map(({ name, price, quantity, amount }) => [name, price, quantity, amount]),
  }),
  (items, { say }) => ({
    header: [say("quantity"), "SKU", say("item"), say("price"), say("amount")],
    rows: items.map(({ name, sku, price, quantity, amount }) => [quantity, sku, name, price, amount]),
  }),
  (items, { say }) => ({
    rows: items.map(({ name, quantity, amount, seller }) => [
      "",
      [`[[${name}]]`, `${say("soldBy")} ${seller}`, labelled(say("quantity"), quantity)],
      `**${amount}**`,
    ]),
  }),
  (items, { say }) => ({ rows: items.map(({ name, amount }) => [[`**${name}**`, say("variant")], amount]) }),
  (items) => ({ rows: items.map(({ name, quantity, amount }) => [`${quantity}x`, name, amount]) }),
  (items, { say }) => ({
    group: items.map(({ name, sku, quantity, amount }) => ({
      text: [`**${name}**`, `SKU: ${sku}`, labelled(say("quantity"), quantity), amount],
    })),
  }),
  (items, { say }) => ({
    group: items.map(({ name, quantity, amount }) => ({
      pairs: [
        [say("item"), name],
        [say("quantity"), quantity],
        [say("amount"), amount],
      ],
    })),
  }),
  (items) => ({
    rows: items.flatMap(({ name, price, quantity, amount }) => [
      [`**${name}**`, ""],
      [`${quantity} × ${price}`, amount],
    ]),
  }),
  (items) => ({ rows: items.map(({ name, sku, amount, former }) => [[name, `#${sku}`], `~~${former}~~ ${amount}`]) }),
];

export const writtenItems = (items, { money }, random) =>
  items.map((item) => ({
    ...item,
    quantity: String(item.quantity),
    price: money(item.price),
    amount: money(item.amount),
    former: money(item.amount + 10),
    seller: inventName(random, [" LLC", " Direct", ""]),
  }));

export const suggestions = (sender, random) => ({
  group: [
    { heading: sender.say("suggestions") },
    { rows: [random.several(GOODS, 3).map((good) => [`[[${good}]]`, sender.money(random.between(5, 80) - 0.01)])] },
  ],
});

function sumsOf(items, sender, random) {
  const { has, say, money } = sender;
  const subtotal = items.reduce((sum, { amount }) => sum + amount, 0);
  const round = (amount: number) => Math.round(100 * amount) / 100;
  const extras = present([
    has("discounts") && random.happens(0.5) && ["discount", -round(subtotal / 10)],
    has("ships", 0.6) && ["shipping", random.one([0, 3.99, 4.95, 7.5])],
    has("fees", 0.2) && ["fee", random.one([1.5, 2, 2.99])],
    has("adds tax", sender.locale === "en-US" ? 0.9 : 0.3) && ["tax", round(subtotal * 0.0825)],
  ]);
  const total = round(extras.reduce((sum, [, amount]) => sum + amount, subtotal));
  const written =
    money(total) + (has("code after total", 0.2) && !money(0).includes(sender.currency) ? ` ${sender.currency}` : "");
  const lines = present([
    has("subtotal", 0.85) && extras.length && [say("subtotal"), money(subtotal)],
    ...extras.map(([key, amount]) => [say(key), money(amount)]),
    [say("total"), `**${written}**`],
    !extras.some(([key]) => key === "tax") && has("included tax") && [say("tax"), money(total / 6)],
    has("savings", 0.15) && [say("saved"), money(random.between(2, 20))],
    has("card line", 0.25) && [`Visa ···· ${fill(random, "####")}`, money(total)],
  ]);
  return { total, written, lines };
}

export function receiptMail(sender, occasion): Draft {
  const { pick, has, say } = sender;
  const { random, sent, address } = occasion;
  // A payment service or a marketplace writes for many shops.
  const isAgent = has("agent", 0.22);
  const shop = isAgent ? inventName(random, SHOP_SUFFIXES) : sender.brand;
  const order = has("numbers orders", 0.9) ? fill(random, pick("orders", ORDER_SHAPES)) : null;
  const date = has("dates orders", 0.9) ? addDays(sent, -random.one([0, 0, 0, 0, 1])) : null;
  const items = inventItems(sender, random);
  const { total, written, lines } = sumsOf(items, sender, random);
  const listsItems = has("lists items", 0.85);
  const list = ITEM_LAYOUTS[sender.number % ITEM_LAYOUTS.length](writtenItems(items, sender, random), sender);
  const dateText =
    date &&
    sender.date(date) +
      (has("order time", 0.25) ? ` ${sender.time(`1${random.between(0, 9)}:${random.between(10, 59)}`)}` : "");
  const isSentence = order && date && has("order in a sentence", 0.2);
  // Many receipts print their day in a corner, or under the order's number, without a label.
  const isBare = date && !isSentence && has("bare date", 0.35);
  const numbered = order && labelled(say(has("invoices", 0.25) ? "number" : "order"), `[[${order}]]`);
  const corner = isBare && {
    text: shuffled(sender, "corner", [
      pick("corner date", [dateText, dateText, `${say("ordered")} ${dateText}`]),
      numbered,
    ]),
  };
  const card = `${random.one(["Visa", "Mastercard", "Amex"])} ${pick("card", "ending in |****|x-")}${fill(random, "####")}`;
  const facts = present(
    shuffled(sender, "facts", [
      !isSentence &&
        !isBare &&
        order && [
          say(has("invoices", 0.25) ? "number" : "order"),
          (has("hash", 0.2) && !say("order").includes("#") ? "#" : "") + order,
        ],
      !isSentence && !isBare && date && [say("ordered"), dateText],
      isAgent && [say("merchant"), shop],
      has("customer", 0.25) && [say("customer"), fill(random, "########")],
      has("card on top", 0.3) && [say("payment"), card],
      has("total on top", 0.2) && [say("total"), written],
    ]),
  );
  const width = list.rows?.[0].length;
  const priced = !listsItems
    ? [{ isSum: true, pairs: lines }]
    : width && has("one table")
      ? [{ ...list, rows: [...list.rows, ...lines.map((line) => [...Array(width - 2).fill(""), ...line])] }]
      : [list, { isSum: true, pairs: lines }];
  const addresses = has("addresses", 0.55) && {
    rows: [
      [
        [`**${say("shipTo")}**`, ...address],
        [`**${say("billTo")}**`, ...address],
      ],
    ],
  };
  const from = pick("from", [
    ...Array(5).fill(sender.brand),
    `${sender.brand} Receipts`,
    `${sender.brand} Customer Service`,
  ]);
  const namesShop = isAgent || from !== sender.brand || has("shop in subject", 0.4);
  return {
    from,
    subject:
      (namesShop ? say("receiptFrom", { shop }) : say("thanks")) +
      (order ? pick("subject", ["", "", ` #${order}`, ` (${order})`]) : ""),
    blocks: present(
      has("corner first") && corner,
      has("title", 0.8) && { heading: say("thanks"), level: 1 },
      has("greets", 0.6) && { text: say("greeting", occasion) },
      isAgent && has("you paid", 0.7) && { text: say("youPaid", { shop, total: written }) },
      isSentence && { text: say("placed", { order: `**${order}**`, date: dateText }) },
      has("will ship", 0.4) && { text: say("willShip") },
      !has("corner first") && corner,
      facts.length && { pairs: facts },
      has("addresses first") && addresses,
      has("summary") && { heading: say("summary") },
      priced,
      !has("addresses first") && addresses,
      has("later date", 0.4) && {
        pairs: [
          [say(pick("later", "expected|renews")), sender.date(addDays(sent, random.between(3, 30)))],
          [say("payment"), card],
        ],
      },
      has("suggests", 0.25) && suggestions(sender, random),
    ),
    fields: {
      merchant: shop,
      order_number: order,
      date,
      total,
      currency: sender.currency,
      items: listsItems ? items.map(({ name, amount }) => ({ description: name, amount })) : null,
    },
  };
}

/** An advert or a security notice: prices, dates and codes, and no record of any kind. */
export function notice(sender, occasion): Draft {
  const { say } = sender;
  const { random, sent } = occasion;
  const isAdvert = sender.has("advertises", 0.6);
  const title = say(isAdvert ? "news" : "security");
  const body = isAdvert
    ? [suggestions(sender, random), suggestions(sender, random)]
    : [{ text: `**${fill(random, "######")}**` }, { pairs: [[say("date"), sender.date(sent)]] }];
  return {
    from: sender.brand,
    subject: title,
    blocks: [{ heading: title, level: 1 }, { text: say("greeting", occasion) }, ...body],
    fields: {},
  };
}
