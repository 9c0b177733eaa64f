import type { Language } from "../table.ts";

export const ja: Language = {
  grammar: { frequent: "の|です|ます|は|を", yes: "はい|あり", no: "いいえ|なし" },
  eras: { 2018: "令和", 1988: "平成", 1925: "昭和" },
  shortWeekdays: { 0: "日曜", 1: "月曜", 2: "火曜", 3: "水曜", 4: "木曜", 5: "金曜", 6: "土曜" },
  relative: { "0 day": "本日" },
  scales: { 1e2: "百", 1e3: "千" },
  units: { month: "ヶ月|ヵ月", "square-meter": "㎡" },
  every: { hour: "時給", day: "日給", month: "月給|月額", year: "年収|年額" },
  currencies: { JPY: "円" },
  page: { refusal: "見つかりません" },
  time: { andHalf: "半" },
  price: {
    former: "定価|参考価格|希望小売価格|元の価格|過去価格|旧価格",
    plain: "価格|通常価格",
    current: "セール価格|特価|特別価格|販売価格|割引価格",
    saving: "割引|値引き",
    off: "引き|オフ|お得",
    instalment: "分割|月々",
    extra: "送料|配送料|会員価格",
  },
  dated: { published: "公開|公開日|投稿日|掲載|配信", updated: "更新|更新日" },
};
