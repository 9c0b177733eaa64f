import { squeeze } from "../util/squeeze.ts";
import { lazy, scan } from "../util/text.ts";
import { type CompanyMention, company, findCompanies } from "./company.ts";
import type { Annotator } from "./types.ts";

/** A name comes before any shorter one that it starts with. */
const CARRIERS =
  `UPS|United Parcel Service|USPS|FedEx|Fedex|Federal Express|DHL|U.S. Postal Service|US Postal Service|United States Postal Service|OnTrac|LaserShip
Amazon Logistics|Canada Post|Purolator|Canpar|Royal Mail|Parcelforce|Evri|Hermes|Yodel|DPD|GLS|TNT|An Post|InPost|Deutsche Post|DB Schenker
Swiss Post|Österreichische Post|Colissimo|Chronopost|La Poste|Mondial Relay|Colis Privé|PostNL|bpost|PostNord|Posti|Budbee|Instabox|Correos Express
Correos|SEUR|MRW|CTT|Correios|Jadlog|Loggi|Poste Italiane|BRT|SDA|Poczta Polska|Packeta|Zásilkovna|Nova Poshta|CDEK|СДЭК|Почта России|Australia Post
StarTrack|Sendle|NZ Post|Aramex|India Post|Delhivery|Blue Dart|DTDC|Japan Post|Yamato|Sagawa|China Post|SF Express|Cainiao|Yanwen|YunExpress|4PX
SingPost|Ninja Van|J&T Express|Estafeta`.split(/[|\n]/);

const known = lazy(() => {
  const names = CARRIERS.flatMap((name) => [name, name.toUpperCase()]).map((name) => name.replaceAll(".", "\\."));
  return new RegExp(`(?<![\\p{L}\\d-])(?:${names.join("|")})(?![\\p{L}\\d])`, "gu");
});

/** A well-known parcel carrier, without the name of its service. Failing that, any firm. */
function find(text: string): CompanyMention[] {
  const listed = scan(text, known(), ({ index: start, 0: name }) => ({
    start,
    end: start + name.length,
    key: squeeze(name),
    strength: 0.95,
    text: name,
  }));
  return (listed.length ? listed : findCompanies(text)).map((mention) => ({ ...mention, type: "carrier" }));
}

export const carrier: Annotator<CompanyMention> = { ...company, find };
