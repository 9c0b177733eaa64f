import { describe, expect, test } from "vitest";
import { edited, mail, modelOf, objectOf, page, readOne, STRING, shared, times } from "../support/engine.ts";

const NAMES = ["Oak desk", "Blue kettle", "Reading lamp", "Wool rug"];
const oneOf = (...options: string[]) => ({ type: "string", enum: options });
const STOCK = oneOf("InStock", "OutOfStock");
const BUY = "<button>Add to cart</button>";

const item = (markup: string, fields = {}, seed = 3) =>
  page(`<h1>${NAMES[seed]}</h1><p class="code">K-${seed}00</p><div class="box">${markup}</div>`, {
    name: NAMES[seed],
    code: `K-${seed}00`,
    ...fields,
  });
const linked = (...things) => `<script type="application/ld+json">${JSON.stringify(things)}</script>`;
const product = (name: string, ...states: string[]) => ({
  "@type": "Product",
  name,
  offers: states.map((state) => ({ availability: `https://schema.org/${state}` })),
});

const COLUMNS = {
  availability: STOCK,
  in_stock: { type: "boolean" },
  condition: oneOf("new", "like_new", "used"),
  pets_allowed: { type: "boolean" },
};
const shop = (columns, samples: [string, object][]) =>
  shared(() =>
    modelOf(
      objectOf({ name: STRING, code: STRING, ...columns }),
      samples.map(([markup, fields], seed) => item(markup, fields, seed)),
    ),
  );
const valueIn = async (model, markup: string, key = "availability") =>
  (await readOne(model(), item(markup))).record[key];

describe("with no label for the column", () => {
  const model = shop(
    COLUMNS,
    times(2, () => ["", {}]),
  );
  const card = (at) => `<li class="card"><a href="/${at}">Stool ${at}</a><p>£9</p><p>Sold out</p></li>`;
  test.each([
    ["<p>Only 3 in stock</p>", "InStock"],
    [BUY, "InStock"],
    ["<p>Ausverkauft</p>", "OutOfStock"],
    ["<p>Derzeit nicht auf Lager</p>", "OutOfStock"],
    ["<p>在庫切れ</p>", "OutOfStock"],
    ["<button disabled>Sold out</button>", "OutOfStock"],
    ["<button disabled>Add to cart</button>", null],
    ["<p>Available in three colours and two sizes</p>", null],
    [`<span class="badge">Sold out</span>${BUY}`, "InStock"],
    [`<p hidden>Sold out</p><p>In stock</p>`, "InStock"],
    [`${BUY}<ul>${times(4, card).join("")}</ul>`, "InStock"],
    ['<div class="cookie-notice"><p>Not available</p></div>', null],
    [linked(product("Wool rug", "SoldOut")), "OutOfStock"],
    [linked(product("Wool rug", "OutOfStock", "InStock")), "InStock"],
    [linked(product("Stool", "InStock"), product("Wool rug", "OutOfStock")), "OutOfStock"],
    [linked({ ...product("Wool rug", "OutOfStock"), isRelatedTo: product("Stool", "InStock") }), "OutOfStock"],
    ['<link itemprop="availability" href="http://schema.org/OutOfStock">', "OutOfStock"],
    ['<meta property="product:availability" content="instock">', "InStock"],
    [`<p>Sold out</p>${linked(product("Wool rug", "InStock"))}`, "OutOfStock"],
  ])("%s is %s", async (markup, wanted) => {
    const { record } = await readOne(model(), item(markup));
    expect(record).toMatchObject({ availability: wanted, in_stock: wanted && wanted === "InStock" });
  });

  test.each([
    ["condition", "<p>Condition: Like new</p>", "like_new"],
    ["condition", "<dl><dt>Condition</dt><dd>Used</dd></dl><p>New</p>", "used"],
    ["condition", linked({ "@type": "Product", itemCondition: "https://schema.org/UsedCondition" }), "used"],
    ["condition", "<ul><li>New</li><li>Used</li></ul>", null],
    ["pets_allowed", "<p>Garden: No</p><p>Pets allowed: Yes</p>", true],
    ["pets_allowed", "<table><tr><td>Pets</td><td>✗</td></tr><tr><td>Garden</td><td>✓</td></tr></table>", false],
    ["pets_allowed", "<ul><li>Pets allowed</li><li>Garden</li></ul>", true],
    ["pets_allowed", "<ul><li>No pets allowed</li></ul>", false],
    ["pets_allowed", '<ul><li><i class="icon-cross"></i>Pets allowed</li></ul>', false],
    ["pets_allowed", "<p>Garden: Yes</p>", null],
  ])("%s in %s is %s", async (key, markup, wanted) => {
    expect(await valueIn(model, markup, key)).toBe(wanted);
  });

  test("the evidence is the place", async () => {
    const { evidence } = await readOne(model(), item("<p>Sold out</p>"));
    expect(evidence.availability).toMatchObject({
      text: "Sold out",
      path: "/html/body/main/div/p",
      origin: "inferred",
    });
  });
});

describe("with labels", () => {
  const labelled = (...samples: [string, string][]) =>
    shop(
      { availability: STOCK },
      samples.map(([markup, availability]) => [markup, { availability }]),
    );

  test("that all say in stock, a sold-out page is still known", async () => {
    const model = labelled(...times(3, (): [string, string] => [BUY, "InStock"]));
    expect((await readOne(model(), item(BUY))).evidence.availability).toMatchObject({
      text: "Add to cart",
      origin: "labelled",
    });
    expect(await valueIn(model, "<button disabled>Sold out</button>")).toBe("OutOfStock");
    expect(await valueIn(model, "<p>Épuisé</p>")).toBe("OutOfStock");
    expect(await valueIn(model, "")).toBe(null);
  });

  test("the site's own words are learnt", async () => {
    const model = labelled(["<p>Zubrak</p>", "InStock"], ["<p>Molvin</p>", "OutOfStock"], ["<p>Zubrak</p>", "InStock"]);
    expect([await valueIn(model, "<p>Zubrak</p>"), await valueIn(model, "<p>Molvin</p>")]).toEqual([
      "InStock",
      "OutOfStock",
    ]);
  });

  test("a page that says nothing has the option of the labelled pages that said nothing", async () => {
    const model = labelled(["", "InStock"], ["<p>Sold out</p>", "OutOfStock"], ["", "InStock"]);
    expect([await valueIn(model, ""), await valueIn(model, "<p>Sold out</p>")]).toEqual(["InStock", "OutOfStock"]);
  });

  test("markup that the labels contradict is not heard", async () => {
    const stale = linked(product("Wool rug", "OutOfStock"));
    const model = labelled([stale + BUY, "InStock"], [stale + BUY, "InStock"]);
    expect(await valueIn(model, stale + BUY)).toBe("InStock");
  });
});

describe("a mail's status", () => {
  const letter = (subject: string, text = "", fields?) =>
    edited(
      mail(`<p>Reference: K7QW2Z</p><p>${text}</p><a href="https://shop.example/x">Cancel or change</a>`, fields),
      (body) => body.replace("Your trip", subject),
    );
  const model = shared(() =>
    modelOf(
      objectOf({
        code: STRING,
        booking: oneOf("confirmed", "changed", "cancelled"),
        parcel: oneOf("shipped", "out_for_delivery", "delivered", "delayed"),
      }),
      [letter("News", "", { code: "K7QW2Z" })],
    ),
  );
  test.each([
    ["booking", "Your booking is confirmed", "Free cancellation until 3 May.", "confirmed"],
    ["booking", "Cancellation confirmed", "", "cancelled"],
    ["booking", "Schedule change for your flight", "", "changed"],
    ["booking", "Ihre Buchung wurde storniert", "", "cancelled"],
    ["booking", "About your trip", "Your flight has been cancelled.", "cancelled"],
    ["booking", "About your trip", "If your flight is cancelled, we will call you.", null],
    ["parcel", "Your order has shipped and will be delivered on Friday", "", "shipped"],
    ["parcel", "Out for delivery: order 17", "", "out_for_delivery"],
    ["parcel", "Ihr Paket wird heute zugestellt", "", "out_for_delivery"],
    ["parcel", "Paket wird zugestellt", "", null],
    ["parcel", "Ihr Paket wird am Dienstag, den 14. April zugestellt", "", null],
    ["parcel", "Ihr Paket ist unterwegs", "Es wird zwischen 9:30 - 12:00 Uhr zugestellt.", "shipped"],
    ["parcel", "Ihr Paket", "Es wird <b>morgen</b> zugestellt.", null],
    ["parcel", "Wann Ihr Paket zugestellt wird", "", null],
    ["parcel", "Ihr Paket wurde am 14. April zugestellt", "", "delivered"],
    ["parcel", "Je pakket wordt op 14.04. bezorgd", "", null],
    ["parcel", "Tu pedido va a ser entregado", "", null],
    ["parcel", "No signature was needed. Delivered to your door", "", "delivered"],
    ["parcel", "Votre colis a été livré", "", "delivered"],
    ["parcel", "Your delivery is delayed", "It was shipped on Monday.", "delayed"],
    ["parcel", "Your parcel couldn't be delivered", "", null],
  ])("%s: %s %s", async (key, subject, text, wanted) => {
    expect((await readOne(model(), letter(subject, text))).record).toMatchObject({ code: "K7QW2Z", [key]: wanted });
  });
});
