import type { Language } from "../table.ts";

export const el: Language = {
  mail: { forward: "πρθ", reply: "απ" },
  headers: { from: "από", to: "προς", cc: "κοιν.", date: "ημερομηνία|στάλθηκε", subject: "θέμα" },
  grammar: { frequent: "και|το|να|της|για|με|την|του", and: "και", yes: "ναι", no: "όχι" },
  date: { at: "στις" },
  range: { to: "έως", from: "από", upTo: "έως|μέχρι" },
  rate: { per: "ανά|το|τον", month: "μήνα" },
  page: { refusal: "δεν βρέθηκε" },
  price: {
    former: "πριν|αρχική τιμή|προτεινόμενη τιμή",
    plain: "τιμή|κανονική τιμή",
    current: "τώρα|προσφορά|τελική τιμή",
    saving: "κέρδος|κερδίζετε|έκπτωση",
    instalment: "δόσεις",
    extra: "μεταφορικά",
  },
  dated: { published: "δημοσιεύθηκε|δημοσίευση", updated: "ενημερώθηκε|ενημέρωση" },
  stock: {
    inStock: "διαθέσιμο|σε απόθεμα",
    preOrder: "προπαραγγελία",
    outOfStock: "εξαντλήθηκε|εξαντλημένο|μη διαθέσιμο",
    buy: "προσθήκη στο καλάθι",
  },
};
