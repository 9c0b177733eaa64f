import type { Language } from "../table.ts";

export const zh: Language = {
  variants: ["zh-TW", "zh-HK"],
  grammar: { frequent: "的|是|们|們|这|這", yes: "是", no: "否" },
  eras: { 1911: "民國|民国" },
  scales: { 1e2: "百", 1e3: "千" },
  every: { month: "月薪", year: "年薪" },
  currencies: { "CNY TWD HKD": "元" },
  page: { refusal: "未找到|找不到" },
};
