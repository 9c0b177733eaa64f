import type { Language } from "../table.ts";

export const ko: Language = {
  grammar: { frequent: "니다|는|을|를", yes: "예", no: "아니요" },
  scales: { 1e2: "백" },
  every: { hour: "시급", month: "월급", year: "연봉" },
  currencies: { KRW: "원" },
  page: { refusal: "찾을 수 없" },
  time: { andHalf: "반" },
};
