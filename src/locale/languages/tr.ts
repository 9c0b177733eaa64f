import type { Language } from "../table.ts";

export const tr: Language = {
  mail: { forward: "ilt|i̇lt|İlt", reply: "ynt" },
  headers: {
    from: "kimden|gönderen",
    to: "kime|alıcı",
    cc: "bilgi",
    date: "tarih|gönderilen|gönderildi",
    subject: "konu",
  },
  grammar: { frequent: "bir|için|ile|bu|olarak|daha|çok", yes: "evet", no: "hayır" },
  date: { at: "saat" },
  every: { hour: "saatlik", day: "günlük", month: "aylık", year: "yıllık" },
  currencies: { TRY: "tl|lira" },
  cues: { flight: "uçuş", booking: "rezervasyon" },
  page: { refusal: "bulunamadı" },
  price: {
    former: "önce|eski fiyat|liste fiyatı|piyasa fiyatı",
    plain: "fiyat|normal fiyat",
    current: "şimdi|indirimli fiyat|sepette",
    saving: "kazancınız|tasarruf|indirim",
    off: "indirim",
    instalment: "taksit|taksitle",
    extra: "kargo",
  },
  dated: { published: "yayınlanma|yayınlandı|giriş", updated: "güncelleme|güncellendi|güncellenme" },
  stock: {
    inStock: "stokta|stokta var",
    preOrder: "ön sipariş",
    outOfStock: "tükendi|stokta yok",
    buy: "sepete ekle|hemen al",
    notify: "gelince haber ver",
  },
  status: {
    confirmed: "onaylandı",
    changed: "değişikliği|değiştirildi",
    cancelled: "iptal edildi|iptali",
    shipped: "kargoya verildi|yola çıktı",
    outForDelivery: "dağıtıma çıktı",
    delivered: "teslim edildi",
    delayed: "gecikme",
  },
};
