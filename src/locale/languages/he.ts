import type { Language } from "../table.ts";

export const he: Language = {
  grammar: { frequent: "של|את|על|עם|זה|או", yes: "כן", no: "לא" },
  date: { at: "בשעה" },
  range: { to: "עד", upTo: "עד" },
  every: { hour: "לשעה", night: "ללילה", month: "לחודש", year: "לשנה" },
  currencies: { ILS: 'ש"ח|ש״ח|שקלים' },
  page: { refusal: "לא נמצא" },
  price: {
    former: "במקום|מחיר קודם",
    plain: "מחיר|מחיר רגיל",
    current: "עכשיו|מחיר מבצע",
    saving: "חיסכון|הנחה",
    off: "הנחה",
    instalment: "תשלומים",
    extra: "משלוח",
  },
  dated: { published: "פורסם", updated: "עודכן" },
  stock: { inStock: "במלאי", outOfStock: "אזל מהמלאי|אזל|לא במלאי|חסר במלאי", buy: "הוסף לסל|הוספה לסל" },
};
