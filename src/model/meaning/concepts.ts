// What columns commonly mean. The words for each concept are in the languages' tables.

/** Concepts of one role stand in a page alike, so the general model learns one from another. */
export const ROLES = [
  "headline",
  "prose",
  "person",
  "organisation",
  "date",
  "price",
  "former price",
  "identifier",
  "image",
  "next link",
  "address",
  "category",
  "items",
] as const;

/** A key of CONCEPTS. */
export type Concept = string;
export type Role = (typeof ROLES)[number];

export interface Definition {
  /** What a column must hold to mean this. */
  holds: "text" | "number" | "date" | "link" | "anything";
  role?: Role;
  /** The properties of schema.org, Open Graph and Dublin Core that state it, best first. */
  properties?: string;
  /** What is easily taken for it. */
  rivals?: string[];
  /** In a name of several words, as `company_name`, any other word says more. */
  isVague?: boolean;
}

export const CONCEPTS: Record<string, Definition> = {
  name: { holds: "text", role: "headline", properties: "headline name title", rivals: ["site"], isVague: true },
  site: { holds: "text", role: "organisation", properties: "site_name application-name publisher" },
  description: { holds: "text", role: "prose", properties: "description abstract itemOffered orderedItem itemShipped" },
  body: { holds: "text", role: "prose", properties: "articleBody text reviewBody", isVague: true },
  quote: { holds: "text", role: "prose" },
  question: { holds: "text", role: "headline" },
  answer: { holds: "text", role: "prose", properties: "acceptedAnswer" },
  author: { holds: "text", role: "person", properties: "author creator byline", rivals: ["contributor"] },
  contributor: { holds: "text", role: "person", properties: "editor contributor translator illustrator" },
  director: { holds: "text", role: "person", properties: "director", rivals: ["cast"] },
  cast: { holds: "text", role: "person", properties: "actor performer byArtist", rivals: ["director"] },
  publisher: { holds: "text", role: "organisation", properties: "publisher" },
  company: { holds: "text", role: "organisation", properties: "hiringOrganization worksFor organizer company" },
  brand: { holds: "text", role: "organisation", properties: "brand manufacturer vendor" },
  seller: { holds: "text", role: "organisation", properties: "seller merchant provider" },
  published: {
    holds: "date",
    role: "date",
    properties:
      "datePublished published_time datePosted releaseDate dateCreated uploadDate pubdate issued date orderDate",
    rivals: ["modified", "end"],
    isVague: true,
  },
  modified: {
    holds: "date",
    role: "date",
    properties: "dateModified modified_time updated_time",
    rivals: ["published"],
  },
  start: { holds: "date", properties: "startDate start_time checkinTime", rivals: ["end", "published"] },
  end: { holds: "date", properties: "endDate validThrough expires checkoutTime", rivals: ["start", "published"] },
  price: {
    holds: "number",
    role: "price",
    properties: "price price:amount lowPrice salePrice",
    rivals: ["formerPrice", "extraCost"],
    isVague: true,
  },
  formerPrice: {
    holds: "number",
    role: "former price",
    properties: "listPrice compare_at_price original_price:amount",
    rivals: ["extraCost"],
  },
  extraCost: { holds: "number", properties: "shippingRate discount" },
  total: { holds: "number", role: "price", properties: "totalPrice totalPaymentDue price", rivals: ["extraCost"] },
  salary: { holds: "number", properties: "baseSalary estimatedSalary" },
  currency: { holds: "text", properties: "priceCurrency price:currency currency" },
  sku: { holds: "text", role: "identifier", properties: "sku productID retailer_item_id mpn" },
  gtin: { holds: "text", role: "identifier", properties: "isbn gtin13 gtin gtin12 gtin14 gtin8" },
  reference: {
    holds: "text",
    role: "identifier",
    properties: "orderNumber confirmationNumber reservationNumber reservationId identifier",
    rivals: ["account"],
  },
  image: {
    holds: "link",
    role: "image",
    properties: "image image:secure_url thumbnailUrl contentUrl",
    rivals: ["logo"],
  },
  logo: { holds: "link", properties: "logo" },
  link: { holds: "link", properties: "url sameAs", isVague: true },
  next: { holds: "link", role: "next link", properties: "next", rivals: ["previous"] },
  previous: { holds: "link", properties: "prev", rivals: ["next"] },
  address: { holds: "text", role: "address", properties: "address streetAddress" },
  venue: { holds: "text", role: "address", properties: "venue location", rivals: ["address"] },
  city: { holds: "text", role: "address", properties: "addressLocality locality", rivals: ["address"] },
  region: { holds: "text", properties: "addressRegion", rivals: ["address"] },
  country: { holds: "text", properties: "addressCountry country-name countryOfOrigin", rivals: ["address"] },
  postcode: { holds: "text", properties: "postalCode", rivals: ["phone"] },
  location: { holds: "text", role: "address", properties: "jobLocation location addressLocality" },
  phone: { holds: "text", properties: "telephone phone_number", rivals: ["fax"] },
  fax: { holds: "text", properties: "faxNumber" },
  email: { holds: "text", properties: "email" },
  category: { holds: "text", role: "category", properties: "category genre articleSection section recipeCategory" },
  cuisine: { holds: "text", role: "category", properties: "servesCuisine recipeCuisine" },
  tags: { holds: "text", role: "category", properties: "keywords tag" },
  language: { holds: "text", properties: "inLanguage lang locale" },
  rating: { holds: "number", properties: "ratingValue", rivals: ["reviews"] },
  ageRating: { holds: "text", properties: "contentRating typicalAgeRange", rivals: ["reviews"] },
  version: { holds: "text", properties: "softwareVersion version" },
  reviews: { holds: "number", properties: "reviewCount ratingCount", rivals: ["rating"] },
  bedrooms: { holds: "number", properties: "numberOfBedrooms numberOfRooms", rivals: ["bathrooms", "parking", "area"] },
  bathrooms: { holds: "number", properties: "numberOfBathroomsTotal", rivals: ["bedrooms", "parking", "area"] },
  parking: { holds: "number", rivals: ["bedrooms", "bathrooms", "area"] },
  area: { holds: "number", properties: "floorSize" },
  ingredients: { holds: "text", role: "items", properties: "recipeIngredient ingredients", rivals: ["steps"] },
  steps: { holds: "text", role: "items", properties: "recipeInstructions step", rivals: ["ingredients"] },
  servings: { holds: "number", properties: "recipeYield yield" },
  duration: { holds: "number", properties: "duration totalTime timeRequired" },
  pages: { holds: "number", properties: "numberOfPages" },
  weight: { holds: "number", properties: "weight" },
  height: { holds: "number", properties: "height" },
  colour: { holds: "text", properties: "color" },
  material: { holds: "text", properties: "material" },
  engine: { holds: "text", properties: "vehicleEngine" },
  consumption: { holds: "number", properties: "fuelEfficiency fuelConsumption" },
  mileage: { holds: "number", properties: "mileageFromOdometer" },
  carrier: { holds: "text", role: "organisation", properties: "carrier provider" },
  tracking: { holds: "text", role: "identifier", properties: "trackingNumber", rivals: ["reference", "account"] },
  account: { holds: "text", properties: "membershipNumber accountId" },
  delivery: {
    holds: "date",
    properties: "expectedArrivalUntil expectedArrivalFrom",
    rivals: ["dispatch", "published"],
  },
  dispatch: { holds: "date", rivals: ["delivery"] },
  passenger: { holds: "text", role: "person", properties: "underName" },
  flight: { holds: "text", properties: "flightNumber" },
  departure: {
    holds: "anything",
    properties: "departureTime departureAirport departureStation departureBusStop",
    rivals: ["arrival", "boarding"],
  },
  arrival: {
    holds: "anything",
    properties: "arrivalTime arrivalAirport arrivalStation arrivalBusStop",
    rivals: ["departure", "boarding"],
  },
  boarding: { holds: "anything", properties: "boardingTime" },
  employment: { holds: "text", properties: "employmentType" },
};
