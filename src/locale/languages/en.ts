import type { Language } from "../table.ts";

export const en: Language = {
  variants: ["en-GB"],
  grammar: {
    frequent: "the|and|your|you|with|this|from|our|have|will|please",
    articles: "the|a|an",
    and: "and",
    by: "by|at|in|from",
    yes: "yes|true",
    no: "no|false",
  },
  date: {
    the: "the",
    ordinals: "st|nd|rd|th",
    of: "of|day of",
    at: "at|on",
    nextDay: "next day|the next day|following day",
  },
  time: {
    at: "at",
    oClock: "o'clock",
    hours: "h|hrs|hours",
    duration: "duration|travel time|flight time|flying time|journey time",
    minutes: "m|min|mins|minute|minutes",
    andHalf: "and a half",
  },
  range: {
    to: "to|till|through|until",
    or: "or",
    between: "between",
    and: "and",
    from: "from|starting at|starting from|starts at",
    upTo: "up to|upto",
  },
  rate: {
    gross: "gross|net",
    per: "per|per calendar|a|an|each",
    hour: "h|hr|hour",
    day: "d|day",
    night: "night",
    week: "w|wk|week",
    month: "mo|mth|month",
    year: "y|yr|year|annum",
    remarks: "ea|pp|ono|obo|pa|inc|ex|off",
  },
  every: {
    hour: "hourly|ph|p/h",
    day: "daily|pd|p/d",
    night: "nightly",
    week: "weekly|pw|p/w|p.w|pppw",
    month: "monthly|pcm|pm|p/m|p.m",
    year: "yearly|annual|annually|pa|p/a|p.a",
  },
  name: {
    desks:
      "receipts|receipt|billing|orders|order|support|team|customer service|customer care|notifications|tracking|shipping|no-reply|noreply|info",
    titles: "mr|mrs|ms|miss|mstr|mx|dr|prof|professor|sir|madam|rev",
    greetings: "dear|hello|hi|hey|welcome|thanks",
    roles: "about|editor|writer|by|author|authors|passenger|passengers|traveller|traveler|guest|name|customer|contact",
    breaks: `adult|adults|child|infant|adt|chd|inf|and|the|for|with|from|your|our|is|are|of|in|on|at|this|you|we
      seat|ticket|flight|phd`,
    particles: "bin|binti|bint|al|ibn",
    firms: `inc|ltd|llc|corp|company|group|airlines|airways|air|airport|hotel|street|road|avenue|press|books
      university|service|services|policy|terms|center|centre|class|number|information|details|booking|terminal
      international`,
  },
  cues: {
    shop: "from|at|to|with|by",
    tracking: "tracking|track|waybill|awb|consignment|parcel|shipment",
    phone: "tel|phone|telephone|mobile|call|cell|whatsapp",
    extension: "ext|ext.|x",
    booking: "invoice|receipt|ref|reference|confirmation|booking|reservation|locator|pnr|code|order",
    flight: "flight|flt",
    number: "number|no|no.|id",
    is: "is",
  },
  travel: {
    airport: "airport|airports|international|intl|int|apt|arpt",
    generic: "regional|municipal|national|field|airfield|aerodrome|air|base|county|co",
    noCodes: `the|and|for|you|are|not|all|any|can|has|had|her|his|one|two|six|ten|our|new|now|old|see|way|who|day
      get|use|man|per|via|tax|vat|fee|bag|car|bus|air|sea|fly|add|end|non|off|pay|top|yes|age|box|key|low|map|max
      min|net|set|sum|red|big|bar|bed|tel|fax|ref|pnr|mrs|adt|chd|inf|eta|etd|gmt|utc|cet|est|pst|cst|mst|edt|pdt
      cdt|bst|usa|uae|pdf|faq|app|api|sms|pin|www|com|inc|ltd|llc|dep|arr|sas|tap|klm`,
  },
  headers: {
    from: "from",
    to: "to",
    cc: "cc",
    date: "date|sent",
    subject: "subject",
    other: "reply-to|bcc|organization|organisation|message-id|importance|attachments",
  },
  mail: { forward: "fw|fwd", reply: "re", introduction: "forwarded message|-----original message" },
  page: {
    refusal: `not found|not be found|no longer available|access denied|forbidden|too many requests|captcha
      just a moment|attention required|are you human|are you a human|are you a robot|you are human|you are a human
      you're human|you're a human|not a robot`,
    login: "sign in|signin|log in|login|please sign in|please log in|please login",
  },
  months: { 2: "febr", 9: "sept" },
  shortWeekdays: { 0: "su", 1: "mo", 2: "tu|tues", 3: "we", 4: "th|thur|thurs", 5: "fr", 6: "sa" },
  relative: {
    "0 day": "just now|tonight",
    "-1 hour": "# hr ago|# hrs ago",
    "-1 minute": "# min ago|# mins ago",
    "-1 second": "# secs ago",
    "1 one": "a|an|one",
    "-1 side": "last|past",
    "1 side": "next",
  },
  scales: {
    1e3: "k",
    1e5: "lakh|lakhs|lac|lacs|l",
    1e6: "mn|mm|millions",
    1e7: "cr|crore|crores",
    1e9: "bn|billions",
    1e12: "tn",
  },
  units: {
    second: "secs",
    minute: "mins",
    hour: "hrs",
    week: "wks",
    month: "mo|mos",
    year: "yrs",
    gram: "gms",
    kilogram: "kgs|kilo|kilos",
    pound: "lbs",
    foot: "'",
    inch: '"',
    "square-meter": "m²|m2|sqm|sq m",
    "square-foot": "ft²|sqft|sq ft|sq. ft|square feet",
  },
  currencies: {
    $: "dollar|dollars",
    USD: "us$|u$s|u$|us $",
    EUR: "eur",
    GBP: "gbp",
    CAD: "c$|can$|cdn$",
    AUD: "au$",
    SGD: "s$",
    JPY: "yen",
    CNY: "rmb|yuan",
    Rs: "rs|rupees",
    kr: "kr",
    PLN: "zł",
    CZK: "kč",
    IDR: "rp",
    CHF: "sfr",
    MYR: "rm",
    KWD: "kd|k.d",
    JOD: "jd",
    AED: "dhs",
    KES: "ksh",
    BHD: "bd",
    OMR: "ro",
    TND: "dt",
  },
  cents: { $: "¢|c|cent|cents", GBP: "p|pence" },
  price: {
    former: `was|rrp|msrp|mrp|m.r.p|srp|list price|list|old price|previous price|previously|originally|before
      compare at|compare at price|compare to|comp. value|instead of|down from|reduced from
      suggested price|suggested retail price|recommended retail price`,
    plain: `price|regular price|regular|reg|original price|normal price|standard price|retail price|retail
      typical price|usually|full price`,
    current: `now|now only|sale|sale price|on sale|our price|your price|special price|offer price|deal price
      current price|new price|price now|today's price|discounted price|reduced price|clearance|you pay
      only|just`,
    saving: "save|you save|saving|savings|save up to|discount|discount of|coupon|cashback|rebate",
    off: "off|saved|cashback",
    instalment: `payments of|payment of|instalments of|installments of|instalments|installments|as low as
      finance from|emi|per month`,
    extra: `shipping|delivery|postage|orders over|delivery over|shipping over|deposit|unit price|member price
      members|lowest price|last 30 days|trade-in`,
  },
  dated: {
    published: "published|first published|originally published|posted|created|publication",
    updated: "updated|last updated|update|modified|last modified|edited|last edited|revised|reviewed|corrected",
  },
  stock: {
    inStock: `in stock|instock|available|available now|available online|now available|ready to ship
      in store only|online only|on hand`,
    limited: `limited availability|low stock|limited stock|few left|left in stock|almost gone|almost sold out
      low in stock`,
    preOrder: "pre-order|preorder|pre order|pre sale|presale",
    backOrder: "backorder|back order|back-order|backordered|on backorder|made to order",
    outOfStock: `out of stock|out-of-stock|outofstock|sold out|soldout|unavailable|not available|not in stock
      no stock|not currently available`,
    discontinued: "discontinued|no longer available|listing has ended|listing was ended|listing ended",
    buy: `add to cart|add to bag|add to basket|add to trolley|add to shopping bag|add to shopping cart
      add to my bag|add to my cart|buy now|buy it now`,
    notify: `notify me|email me when|email when available|back in stock|join the waitlist|join waitlist
      when available|when in stock`,
  },
  status: {
    confirmed: `confirmed|confirmation|booked|e-ticket|eticket|itinerary|ticket receipt|all set
      thanks for booking|thank you for booking`,
    changed: `changed|change|changes|rebooked|rebooking|rescheduled|modified|amended|updated itinerary
      itinerary update|booking updated|has been updated|new departure time|retimed`,
    cancelled: "cancelled|canceled|cancellation|cancelation",
    shipped: `shipped|dispatched|despatched|on its way|on the way|on their way|in transit|has been sent
      shipping confirmation|shipment confirmation`,
    outForDelivery: `out for delivery|arriving today|arrives today|will arrive today|will be delivered today
      delivery today|coming today`,
    delivered: "delivered|has arrived|have arrived",
    delayed: "delayed|delay|running late|arriving late|later than expected|delivery exception|postponed",
    notYet: "will|to be|being|once|when|expected|estimated|should|soon",
    not: "not|n't|no|never|free|if|can|may|need to|want to|to make",
  },
};
