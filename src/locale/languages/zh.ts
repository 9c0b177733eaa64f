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
};
