import type { Language } from "../table.ts";

export const th: Language = {
  grammar: { frequent: "และ|ของ|ที่|การ", yes: "ใช่", no: "ไม่" },
  date: { the: "ที่", of: "พ.ศ.|ค.ศ.", at: "เวลา" },
  time: { at: "เวลา", oClock: "น." },
  range: { to: "ถึง", from: "เริ่มต้น" },
  currencies: { THB: "บาท" },
  page: { refusal: "ไม่พบ" },
  price: {
    former: "จากเดิม|ราคาเดิม",
    plain: "ราคา|ราคาปกติ",
    current: "ราคาพิเศษ|เหลือ",
    saving: "ประหยัด|ส่วนลด",
    instalment: "ผ่อน",
    extra: "ค่าจัดส่ง",
  },
  dated: { published: "เผยแพร่", updated: "อัปเดต" },
  stock: { inStock: "มีสินค้า|พร้อมส่ง", preOrder: "พรีออเดอร์", outOfStock: "สินค้าหมด|ไม่มีสินค้า", buy: "เพิ่มลงตะกร้า|หยิบใส่ตะกร้า" },
};
