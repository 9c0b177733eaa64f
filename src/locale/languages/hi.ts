import type { Language } from "../table.ts";

export const hi: Language = {
  grammar: { frequent: "के|में|है|की|और|से", yes: "हाँ", no: "नहीं" },
  months: { 2: "फरवरी", 9: "सितम्बर|सितंबर", 10: "अक्टूबर|अक्तूबर", 11: "नवम्बर", 12: "दिसम्बर" },
  date: { at: "को" },
  range: { to: "से" },
  scales: { 1e3: "हजार" },
  rate: { per: "प्रति" },
  currencies: { INR: "रु|रुपये|रुपए" },
  price: {
    former: "पहले",
    plain: "कीमत|मूल्य",
    current: "अब",
    saving: "बचत|छूट",
    off: "छूट",
    instalment: "किस्त",
    extra: "डिलीवरी",
  },
  dated: { published: "प्रकाशित", updated: "अपडेट" },
  stock: { inStock: "स्टॉक में", outOfStock: "स्टॉक में नहीं|उपलब्ध नहीं", buy: "कार्ट में जोड़ें" },
};
