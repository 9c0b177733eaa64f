import type { Language } from "../table.ts";

export const en: Language = {
  grammar: {
    frequent: "the|and|your|you|with|this|from|our|have|will|please",
    articles: "the|a|an",
    and: "and",
    by: "by|at|in|from",
    yes: "yes|true",
    no: "no|false",
  },
  date: { the: "the", ordinals: "st|nd|rd|th", of: "of|day of", at: "at|on" },
  time: {
    at: "at",
    oClock: "o'clock",
    hours: "h|hrs|hours",
    duration: "duration|travel time|flight time|flying time|journey time",
    minutes: "m|min|mins|minute|minutes",
  },
  range: {
    to: "to|till|or",
    between: "between",
    and: "and",
    from: "from|starting at|starting from|starts at",
    upTo: "up to|upto",
  },
  scales: {
    thousand: "k|thousand",
    lakh: "lakh|lakhs|lac|lacs",
    million: "m|mn|million|millions",
    crore: "cr|crore|crores",
    billion: "bn|billion",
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
    titles: "mr|mrs|ms|miss|mstr|mx|dr|prof|professor|sir|madam|rev",
    greetings: "dear|hello|hi|hey|welcome|thanks",
    roles: "by|author|authors|passenger|passengers|traveller|traveler|guest|name|customer|contact",
    breaks: `adult|adults|child|infant|adt|chd|inf|and|the|for|with|from|your|our|is|are|of|in|on|at|this|you|we
      seat|ticket|flight|phd`,
    particles: "bin|binti|bint|al|ibn",
    firms: `inc|ltd|llc|corp|company|group|airlines|airways|air|airport|hotel|street|road|avenue|press|books
      university|service|services|policy|terms|center|centre|class|number|information|details|booking|terminal
      international`,
  },
  cues: {
    phone: "tel|phone|telephone|mobile|call|cell|whatsapp",
    extension: "ext|ext.|x",
    booking: "ref|reference|confirmation|booking|reservation|locator|pnr|code|order",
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
};
