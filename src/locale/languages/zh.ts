import type { Language } from "../table.ts";

export const zh: Language = {
  variants: ["zh-TW", "zh-HK"],
  grammar: { frequent: "的|是|们|們|这|這", yes: "是", no: "否" },
  eras: { 1911: "民國|民国" },
  scales: { 1e2: "百", 1e3: "千" },
  every: { month: "月薪", year: "年薪" },
  currencies: { "CNY TWD HKD": "元" },
  page: { refusal: "未找到|找不到" },
  price: {
    former: "原价|原價|市场价|市場價|划线价|建议零售价|定价|定價",
    plain: "价格|價格",
    current: "现价|現價|特价|特價|售价|售價|促销价|优惠价|優惠價|到手价",
    saving: "节省|節省|立省|立减",
    instalment: "分期",
    extra: "运费|運費|定金|会员价",
  },
  dated: { published: "发布|發布|發佈|发表", updated: "更新|修改" },
  stock: {
    inStock: "有货|有貨|现货|現貨|有库存",
    limited: "库存紧张",
    preOrder: "预售|預購",
    outOfStock: "缺货|缺貨|售罄|售完|无货|無貨|没有货",
    discontinued: "已下架|停产",
    buy: "加入购物车|加入購物車|立即购买",
    notify: "到货通知|貨到通知",
  },
  status: {
    confirmed: "已确认|预订确认|预订成功",
    changed: "变更|更改|改签",
    cancelled: "取消",
    shipped: "已发货|已發貨|已出貨",
    outForDelivery: "派送中|正在派送",
    delivered: "已签收|已送达|已送達",
    delayed: "延误|延迟",
  },
};
