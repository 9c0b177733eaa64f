import type { Language } from "../table.ts";

export const vi: Language = {
  grammar: { frequent: "và|của|các|được|không|cho|những", yes: "có", no: "không" },
  date: { the: "ngày", of: "năm", at: "lúc" },
  range: { to: "đến", from: "từ" },
  currencies: { VND: "đ|đồng|vnđ" },
  page: { refusal: "không tìm thấy" },
  price: {
    former: "giá gốc|giá cũ|giá niêm yết",
    plain: "giá",
    current: "giá khuyến mãi|chỉ còn",
    saving: "tiết kiệm|giảm",
    instalment: "trả góp",
    extra: "phí vận chuyển",
  },
  dated: { published: "đăng ngày", updated: "cập nhật" },
  stock: {
    inStock: "còn hàng",
    preOrder: "đặt trước",
    outOfStock: "hết hàng",
    discontinued: "ngừng kinh doanh",
    buy: "thêm vào giỏ|mua ngay",
  },
};
