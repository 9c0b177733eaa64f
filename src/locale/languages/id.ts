import type { Language } from "../table.ts";

export const id: Language = {
  grammar: { frequent: "yang|untuk|dengan|dari|ini|tidak", yes: "ya", no: "tidak" },
  date: { at: "pukul" },
  time: { at: "pukul" },
  range: { to: "sampai|hingga", from: "mulai|mulai dari" },
  page: { refusal: "tidak ditemukan" },
  price: {
    former: "sebelumnya|harga asli|harga awal",
    plain: "harga|harga normal",
    current: "sekarang|harga promo",
    saving: "hemat|diskon",
    instalment: "cicilan",
    extra: "ongkir",
  },
  dated: { published: "diterbitkan", updated: "diperbarui" },
  stock: {
    inStock: "tersedia|stok tersedia",
    outOfStock: "stok habis|habis|tidak tersedia",
    buy: "tambah ke keranjang|beli sekarang",
  },
};
