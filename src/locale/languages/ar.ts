import type { Language } from "../table.ts";

export const ar: Language = {
  variants: ["ar-SY", "ar-MA", "ar-DZ", "ar-IQ"],
  grammar: { frequent: "في|على|إلى|أن|التي|هذا|عن", yes: "نعم", no: "لا" },
  date: { of: "من|عام", at: "في|الساعة|في الساعة" },
  range: { to: "إلى", from: "من|ابتداء من", upTo: "حتى" },
  every: { day: "يوميا|يومياً", month: "شهريا|شهرياً", year: "سنويا|سنوياً" },
  currencies: {
    $: "دولار",
    EGP: "جنيه",
    "SAR QAR OMR": "ريال",
    "AED MAD": "درهم",
    "KWD BHD JOD TND IQD DZD LYD": "دينار",
  },
  page: { refusal: "غير موجود" },
  price: {
    former: "كان|بدلاً من|السعر السابق|السعر الأصلي",
    plain: "السعر",
    current: "الآن|سعر العرض|السعر الحالي",
    saving: "وفر|خصم",
    instalment: "دفعات|أقساط",
    extra: "الشحن",
  },
  dated: { published: "نشر|نُشر", updated: "تحديث" },
  stock: {
    inStock: "متوفر|متاح",
    preOrder: "طلب مسبق",
    outOfStock: "غير متوفر|غير متاح|نفدت الكمية|نفذت الكمية",
    buy: "أضف إلى السلة|أضف للسلة",
  },
};
