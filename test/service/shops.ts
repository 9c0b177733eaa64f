// Made-up book shops, as many as a test wants, each with a layout and wording of its own.
import { hashText } from "../../src/util/hash.ts";

export const schema = {
  type: "object",
  properties: {
    title: { type: "string" },
    author: { type: "string", format: "person-name" },
    price: { type: "number", format: "money" },
  },
  required: ["title"],
};

export const widerSchema = {
  ...schema,
  properties: { ...schema.properties, published: { type: "string", format: "date" } },
};

const words = (text) => text.split(" ");
const QUALITIES = words("Silent Hollow Amber Distant Broken Winter Hidden Salted Crooked Paper Burning Narrow Golden");
const THINGS = words("Harbour Orchard Lantern Meadow Compass Staircase River Garden Mirror Island Kingdom Letter");
const FIRST_NAMES = words("Anna Peter Maria Thomas Laura David Sofia Martin Clara Oliver Helen");
const LAST_NAMES = words("Berg Novak Silva Keller Moreau Jensen Rossi Walker Meyer Fischer Turner Larsen Costa");
const MONTHS = words("January February March April May June July August September October November December");

const pick = (list, ...seed) => list[hashText(seed.join("/")) % list.length];

export function book(shop, n) {
  const number = (what, below) => hashText(`${shop}/${n}/${what}`) % below;
  const [year, month, day] = [1990 + number("year", 30), number("month", 12), 13 + number("day", 15)];
  return {
    title: `The ${pick(QUALITIES, shop, n, 1)} ${pick(THINGS, shop, n, 2)} of the ${pick(THINGS, shop, n, 3)}`,
    author: `${pick(FIRST_NAMES, shop, n, 4)} ${pick(LAST_NAMES, shop, n, 5)}`,
    price: (505 + 10 * number("price", 400)) / 100,
    published: `${year}-${String(month + 1).padStart(2, "0")}-${day}`,
    printedDate: `${MONTHS[month]} ${day}, ${year}`,
    stock: `${2 + number("stock", 90)} copies left`,
    shelf: `${pick(words("AX BQ CZ DV"), shop, n)}-${1000 + number("shelf", 9000)}`,
  };
}

export function record(shop, n, columns = schema) {
  const values = book(shop, n);
  return Object.fromEntries(Object.keys(columns.properties).map((name) => [name, values[name]]));
}

const LAYOUTS = [
  (rows) =>
    `<table>${rows.map(([name, label, value]) => `<tr><th>${label}</th><td class="${name}">${value}</td></tr>`).join("")}</table>`,
  (rows) =>
    `<dl>${rows.map(([name, label, value]) => `<dt>${label}</dt><dd class="${name}">${value}</dd>`).join("")}</dl>`,
  (rows) =>
    `<ul>${rows.map(([name, label, value]) => `<li><b>${label}:</b> <span class="${name}">${value}</span></li>`).join("")}</ul>`,
  (rows) => rows.map(([name, label, value]) => `<p class="${name}"><em>${label}</em> <i>${value}</i></p>`).join(""),
];

/** `design` gives the shop another look; `priceMoved` moves the price alone; `reviews` pads the page. */
export function page(shop, n, { design = 0, priceMoved = false, reviews = 0 } = {}) {
  const { title, author, price, printedDate, stock, shelf } = book(shop, n);
  const rows = [
    ["author", pick(["Author", "Written by", "By"], shop), author],
    ["shelf", pick(["Shelf", "Item", "Reference"], shop), shelf],
    ["price", pick(["Price", "Our price", "Price now"], shop), `$${price.toFixed(2)}`],
    ["published", pick(["Published", "Date published"], shop), printedDate],
    ["stock", "Availability", stock],
  ];
  const moved = priceMoved
    ? `<aside><form><h4>Price today</h4><strong class="sale-price">${rows.splice(2, 1)[0][2]}</strong></form></aside>`
    : "";
  const details = LAYOUTS[(shop.charCodeAt(0) + design) % LAYOUTS.length](rows);
  const links = (names) => names.map((name) => `<a href="/${name}">${name}</a>`).join(" ");
  const review = (index) =>
    `<blockquote><h5>Reader ${index}</h5><p>${Array.from({ length: 40 }, (_, at) => pick(THINGS, n, index, at).toLowerCase()).join(" ")}</p></blockquote>`;
  const padding = reviews
    ? `<section>${Array.from({ length: reviews }, (_, index) => review(index)).join("")}</section>`
    : "";
  const body = design
    ? `<div id="app"><section class="hero"><div><h1 class="book-title">${title}</h1></div></section><section><article>${details}</article></section>
       <menu>${links(words("Basket Wishlist Vouchers Events Newsletter"))}</menu><small>A new look for ${shop}</small></div>`
    : `<nav>${links(words("Home Fiction Poetry Travel Contact"))}</nav><main><h1 class="title">${title}</h1>${details}${padding}</main>${moved}
       <footer><p>Thank you for shopping at ${shop}</p><p>Returns are free for thirty days</p></footer>`;
  return `<!doctype html><html lang="en"><head><title>${title} | ${shop}</title></head><body>${body}</body></html>`;
}

export const range = (from, to) => Array.from({ length: to - from }, (_, index) => from + index);

/** Documents as the API takes them, of which the first `labelled` have labels. */
export function documents(shop, { count = 6, labelled = 3, from = 0, columns = schema, ...look } = {}) {
  return range(from, from + count).map((n) => ({
    source: shop,
    id: `${n}.html`,
    body: page(shop, n, look),
    ...(n - from < labelled && { fields: record(shop, n, columns), url: `https://www.${shop}.example/${n}` }),
  }));
}

export const SHOPS = ["alder", "birch", "cedar"];

export function corpus(uploads, settings = { minSamples: 5 }, columns = schema) {
  const toDocument = ({ id, body, fields, url }) => ({ id, label: fields && { fields, url }, load: async () => body });
  const sources = [...Map.groupBy(uploads, ({ source }) => source)].map(([name, own]) => ({
    name,
    documents: own.map(toDocument),
  }));
  return { name: "shops", schema: columns, settings, sources };
}
