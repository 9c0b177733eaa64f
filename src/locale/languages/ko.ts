import type { Language } from "../table.ts";

export const ko: Language = {
  grammar: { frequent: "니다|는|을|를", yes: "예", no: "아니요" },
  scales: { 1e2: "백" },
  every: { hour: "시급", month: "월급", year: "연봉" },
  currencies: { KRW: "원" },
  page: { refusal: "찾을 수 없" },
  time: { andHalf: "반" },
  price: {
    former: "정가|소비자가|정상가",
    plain: "가격|판매가",
    current: "할인가|특가|할인판매가",
    saving: "할인|절약",
    off: "할인",
    instalment: "할부",
    extra: "배송비|적립금",
  },
  dated: { published: "입력|등록|게시", updated: "수정|업데이트" },
  stock: {
    inStock: "재고 있음",
    limited: "품절임박|품절 임박",
    preOrder: "예약판매",
    outOfStock: "품절|재고 없음|매진",
    discontinued: "단종|판매 종료",
    buy: "장바구니 담기|바로구매|구매하기",
    notify: "재입고 알림",
  },
  status: {
    confirmed: "예약 확정|예약 완료",
    changed: "변경",
    cancelled: "취소|결항",
    shipped: "발송",
    outForDelivery: "배송 출발",
    delivered: "배송 완료|배송완료",
    delayed: "지연",
  },
};
