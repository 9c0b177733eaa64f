// Notices of parcels, from shops and from carriers.
import { addDays } from "../writing.ts";
import { type Draft, decoys, present, shuffled } from "./message.ts";
import { ITEM_LAYOUTS, inventItems, ORDER_SHAPES, SHOP_SUFFIXES, suggestions, writtenItems } from "./receipts.ts";
import { fill, inventName } from "./sender.ts";

const weighed = (digits: string, weights: number[]) =>
  [...digits].reduce((sum, digit, at) => sum + Number(digit) * weights[at % weights.length], 0);
const toTen = (total: number) => (10 - (total % 10)) % 10;
const withGs1 = (digits: string) => digits + toTen(weighed([...digits].reverse().join(""), [3, 1]));
const postal = (country: string) => (random) => {
  const serial = fill(random, "########");
  return `${fill(random, "??")}${serial}${[5, 0, 9, 8, 7, 6, 5, 4, 3, 2, 1][weighed(serial, [8, 6, 4, 2, 3, 5, 9, 7]) % 11]}${country}`;
};
const shaped = (shape: string) => (random) => fill(random, shape);

/** Shops name real carriers, whose numbers have their shapes and check digits. */
const CARRIERS = {
  UPS(random) {
    const serial = fill(random, "######03#######");
    return `1Z${serial}${toTen(weighed(serial, [1, 2]))}`;
  },
  FedEx(random) {
    const serial = fill(random, "###########");
    return serial + ((weighed(serial, [3, 1, 7]) % 11) % 10);
  },
  USPS: (random) => withGs1(fill(random, "94001################")),
  DHL: (random) => withGs1(fill(random, "0034043############")),
  "Royal Mail": postal("GB"),
  Correios: postal("BR"),
  DPD: shaped("##############"),
  GLS: shaped("###########"),
  Evri: shaped("H##?#?##########"),
  PostNL: shaped("3S????#########"),
  Colissimo: shaped("6?###########"),
  "Canada Post": shaped("################"),
};

export const CARRIER_NAMES = Object.keys(CARRIERS);

export function shipmentMail(sender, occasion): Draft {
  const { pick, has, say } = sender;
  const { random, sent, number, address } = occasion;
  const { isCarrier } = sender;
  const status = has("only ships", 0.25)
    ? "shipped"
    : ["shipped", "delivered", "out_for_delivery", "delayed", "shipped"][number % 5];
  const known = isCarrier ? pick("numbers", Object.keys(CARRIERS)) : random.one(Object.keys(CARRIERS));
  const tracking = isCarrier || has("tracks", 0.8) ? CARRIERS[known](random) : null;
  const named = random.happens(0.15) ? inventName(random, [" Express", " Logistics"]) : known;
  const carrier = isCarrier ? sender.brand : tracking && has("names carrier", 0.85) ? named : null;
  const order =
    has("numbers orders", isCarrier ? 0.15 : 0.92) || !tracking ? fill(random, pick("orders", ORDER_SHAPES)) : null;
  const shop = isCarrier ? inventName(random, SHOP_SUFFIXES) : sender.brand;
  const days = status === "out_for_delivery" ? 0 : random.between(1, 6);
  const expected = status !== "delivered" && has("estimates", 0.8) ? addDays(sent, days) : null;
  const date = has("no years") ? sender.day : sender.date;
  const when = expected && (days < 2 && has("relative", 0.6) ? say(days ? "tomorrow" : "today") : date(expected));
  const link = tracking && pick("tracking", [`[[${tracking}]]`, `[[${tracking}]]`, `**${tracking}**`, tracking]);
  const tracksInSentence = tracking && carrier && has("tracking in a sentence", 0.35);
  const arrivesInSentence = has("arrival in a sentence", 0.3);
  const facts = present(
    shuffled(sender, "facts", [
      !tracksInSentence && tracking && [say("tracking"), link],
      !tracksInSentence &&
        !isCarrier &&
        carrier && [say("carrier"), carrier + pick("service", "|||| Ground| Standard")],
      order && [say("order"), (has("hash", 0.25) && !say("order").includes("#") ? "#" : "") + order],
      !arrivesInSentence && expected && [say("expected"), `**${when}**`],
      status === "delivered" &&
        has("delivered on", 0.7) && [say("deliveredOn"), `${date(sent)} ${sender.time("14:12")}`],
      status === "delayed" && has("former date") && [say("was"), date(addDays(sent, -1))],
      has("shipped on", 0.35) && [say("shippedOn"), date(addDays(sent, status === "shipped" ? 0 : -3))],
      !isCarrier && has("ordered on", 0.35) && [say("ordered"), sender.date(addDays(sent, -random.between(4, 8)))],
      isCarrier && has("shipper") && [say("shipper"), shop],
      isCarrier &&
        has("weight") && [say("weight"), `${random.between(2, 90) / 10} ${sender.locale === "en-US" ? "LBS" : "kg"}`],
      isCarrier && has("service") && [say("service"), random.one(["Ground", "Express 24", "Standard", "Priority"])],
      has("customer", 0.15) && [say("customer"), fill(random, "##########")],
    ]),
  );
  const cut = has("two groups") ? Math.ceil(facts.length / 2) : facts.length;
  const items = writtenItems(inventItems(sender, random), sender, random);
  return {
    from: sender.brand + (isCarrier ? pick("from", "||| Notifications| Tracking| Delivery Manager| Updates") : ""),
    subject: pick(
      "subject",
      present(
        say(status),
        say(status),
        `${sender.brand}: ${say(status)}`,
        order && `${say(status)} (#${order})`,
        isCarrier && `${say(status)} - ${tracking}`,
      ),
    ),
    blocks: present(
      has("title", 0.75) ? { heading: say(status), level: 1 } : [],
      has("greets", 0.6) && { text: say("greeting", occasion) },
      (!has("title", 0.75) || has("repeats", 0.3)) && { text: `${say(status)}.` },
      has("progress bar", 0.25) && { rows: [say("steps").split(";")] },
      tracksInSentence && { text: say(isCarrier ? "yourParcel" : "sentWith", { carrier, tracking: link, shop }) },
      arrivesInSentence && expected && { text: say("willArrive", { date: `**${when}**` }) },
      cut && { pairs: facts.slice(0, cut) },
      has("button", 0.7) && { text: `[[${say("track")}]]` },
      shuffled(sender, "details", [
        cut < facts.length && { pairs: facts.slice(cut) },
        has("address", 0.6) && { pairs: [[say("shipTo"), address]] },
        !isCarrier && has("items", 0.7) && pick("item list", ITEM_LAYOUTS)(items, sender),
      ]),
      !isCarrier && has("total", 0.4) && { isSum: true, pairs: [[say("total"), items[0].amount]] },
      has("returns") && { text: say("returns", decoys(sender, occasion)) },
      !isCarrier && has("suggests", 0.2) && suggestions(sender, random),
    ),
    fields: { carrier, tracking_number: tracking, order_number: order, expected_delivery: expected, status },
  };
}
