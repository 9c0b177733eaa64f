// Each entry holds the languages in the order of LANGUAGES, parted by " / ", and each language its variants, parted by "|".
// Where an entry ends early the rest write English, as real senders often do.
export const LANGUAGES = ["en", "de", "fr", "es", "pt", "it", "nl", "sv", "ru"];

export const COMMON = {
  greeting:
    "Hi {given},|Dear {name},|Hello {given}!|Dear Customer,|Hello {name},|{given}, / Hallo {given},|Guten Tag {name}, / Bonjour {given},|Cher client, / Hola {given}:|Estimado/a {name}, / Olá, {given}!|Prezado(a) {name}, / Ciao {given},|Gentile {name}, / Beste {given},|Hoi {given}, / Hej {given}! / Здравствуйте, {given}!",
  browser:
    "View in browser|Having trouble viewing this email? Click here|View online / Im Browser ansehen / Voir la version en ligne / Ver en el navegador / Ver no navegador / Visualizza nel browser / Bekijk online / Visa i webbläsaren / Открыть в браузере",
  menu: "My Account;Help;Deals|Shop;New In;Sale;Gift Cards|Your Orders;Your Account;Contact Us / Mein Konto;Hilfe;Angebote / Mon compte;Aide;Offres / Mi cuenta;Ayuda;Ofertas / Minha conta;Ajuda;Ofertas / Account;Aiuto;Offerte / Mijn account;Klantenservice / Mitt konto;Kundservice / Кабинет;Помощь",
  help: "Questions? Call us on {phone}, Mon-Fri 8:00 AM - 6:00 PM.|Need help? We are here 24/7 at {phone}.|Customer service: {phone} (09:00-17:30)|If you have any questions, reply to this email or contact us at {email} / Fragen? Sie erreichen uns unter {phone}, Mo-Fr 08:00-20:00 Uhr. / Une question ? Appelez le {phone} de 9h00 à 18h00. / ¿Dudas? Llámanos al {phone} de 9:00 a 21:00. / Dúvidas? Ligue {phone}, das 08:00 às 20:00. / Serve aiuto? Chiama il {phone} dalle 9:00 alle 18:00. / Vragen? Bel {phone} tussen 08:00 en 22:00. / Frågor? Ring {phone} kl. 08.00-17.00. / Вопросы? Звоните {phone} с 9:00 до 21:00.",
  advert:
    "Get {money} off your next order with code {promo}. Offer ends {date}.|Refer a friend and you both get {money}.|Free delivery on orders over {money} until {date}|Earn a {money} statement credit with the {brand} Card. Apply by {date}.|Save 20% with code {promo} / {money} Rabatt mit dem Code {promo}, gültig bis {date}. / {money} offerts avec le code {promo} jusqu'au {date}. / {money} de descuento con el código {promo} hasta el {date}. / Ganhe {money} com o cupom {promo} até {date}. / {money} di sconto con il codice {promo} entro il {date}. / {money} korting met code {promo}, geldig t/m {date}. / Få {money} rabatt med koden {promo} till {date}. / Скидка {money} по промокоду {promo} до {date}.",
  app: "Download our app|Get the {brand} app on the App Store or Google Play|Follow us on Facebook, Instagram and YouTube / Jetzt die App laden / Téléchargez l'application / Descarga la app / Baixe o aplicativo / Scarica l'app / Download de app / Ladda ner appen / Скачайте приложение",
  legal:
    "This is an automated message. Please do not reply.|This email was sent to {to}. By using our services you agree to our Terms and Conditions, last updated {past}.|THIS MESSAGE IS CONFIDENTIAL AND INTENDED ONLY FOR THE NAMED RECIPIENT. IF YOU RECEIVED IT IN ERROR PLEASE NOTIFY THE SENDER. / Diese E-Mail wurde automatisch an {to} versandt. Es gelten unsere AGB vom {past}. / Cet e-mail a été envoyé automatiquement à {to}, merci de ne pas y répondre. / Este mensaje se envió automáticamente a {to}. Por favor, no responda. / Esta é uma mensagem automática enviada para {to}. Não responda. / Messaggio automatico inviato a {to}. Si prega di non rispondere. / Dit bericht is automatisch verstuurd naar {to}. / Detta mejl skickades till {to} och går inte att besvara. / Письмо отправлено автоматически на {to}.",
  company:
    "© {year} {firm} All rights reserved. {office}|{firm} Registered in England No. {digits}. VAT GB{digits}. {office}|{firm}, {office} / {firm}, {office}, HRB {digits}, USt-IdNr. DE{digits}, Geschäftsführer: {boss} / {firm}, {office}, RCS {digits} / {firm}, {office}, CIF B{digits} / {firm}, {office}, NIF {digits} / {firm}, {office}, P.IVA {digits} / {firm}, {office}, KvK {digits} / {firm}, {office}, Org.nr {digits} / {firm}, {office}, ИНН {digits}",
  links:
    "Privacy Policy;Terms of Use;Unsubscribe|Help Center;Privacy Notice;Contact / Datenschutz;Impressum;AGB / Confidentialité;Mentions légales / Privacidad;Aviso legal / Privacidade;Termos / Privacy;Condizioni / Privacy;Voorwaarden / Integritet;Villkor / Отписаться",
  farewell:
    "Thanks, The {brand} Team|Kind regards, {boss}, Customer Care|We hope to see you again soon.|Thank you for choosing {brand}. / Mit freundlichen Grüßen, Ihr {brand} Team / À bientôt, l'équipe {brand} / Gracias por confiar en {brand}. / Obrigado, Equipe {brand} / Grazie, il team {brand} / Met vriendelijke groet, {brand} / Vänliga hälsningar, {brand} / С уважением, {brand}",
  order:
    "Order number|Order #|Order No.|Order ID|Order|Your order number|Order reference|Order Number / Bestellnummer|Bestellung|Auftragsnummer|Bestell-Nr. / Numéro de commande|Commande n°|N° de commande / Número de pedido|Pedido n.º|Pedido / Número do pedido|Pedido|Encomenda n.º / Numero d'ordine|Ordine n. / Bestelnummer|Ordernummer / Ordernummer|Order / Номер заказа|Заказ №",
  ordered:
    "Order date|Date|Placed on|Ordered on|Order placed|Date of purchase|Purchase date / Bestelldatum|Datum / Date de commande|Date / Fecha del pedido|Fecha / Data do pedido|Data / Data dell'ordine|Data / Besteldatum|Datum / Orderdatum|Datum / Дата заказа",
  customer:
    "Customer number|Account|Member ID|Customer ID|Loyalty No. / Kundennummer / Numéro client / Número de cliente / Código do cliente / Codice cliente / Klantnummer / Kundnummer / Номер клиента",
  shipTo:
    "Shipping address|Ship to|Delivery address|Delivering to|Your order will be sent to / Lieferadresse / Adresse de livraison / Dirección de envío / Endereço de entrega / Indirizzo di spedizione / Bezorgadres / Leveransadress / Адрес доставки",
  billTo:
    "Billing address|Billed to|Bill to / Rechnungsadresse / Adresse de facturation / Dirección de facturación / Endereço de cobrança / Indirizzo di fatturazione / Factuuradres / Fakturaadress / Плательщик",
  payment:
    "Payment method|Paid with|Payment|Charged to / Zahlungsart / Mode de paiement / Forma de pago / Forma de pagamento / Metodo di pagamento / Betaalmethode / Betalsätt / Способ оплаты",
  total:
    "Total|Order Total|Grand Total|Total paid|Amount paid|Total charged|TOTAL|Total (incl. VAT)|Amount charged|Total amount / Gesamtbetrag|Gesamtsumme|Summe|Endbetrag / Total TTC|Montant total|Total / Total|Importe total / Total|Valor total / Totale|Totale ordine / Totaal|Totaalbedrag / Totalt|Att betala|Summa / Итого|К оплате",
  tax: "Tax|Sales tax|VAT (20%)|Estimated tax|Taxes and fees|GST / MwSt. 19%|enthaltene MwSt. / TVA 20 % / IVA (21%) / Impostos / IVA 22% / Btw 21% / Moms 25% / НДС 20%",
  quantity: "Qty|Quantity|QTY / Menge|Anzahl / Quantité|Qté / Cantidad / Qtd. / Quantità / Aantal / Antal / Кол-во",
  item: "Item|Description|Product|Items ordered|Item description / Artikel|Bezeichnung / Article|Produit / Producto|Descripción / Produto / Prodotto|Articolo / Artikel|Omschrijving / Produkt|Vara / Товар",
  date: "Date / Datum / Date / Fecha / Data / Data / Datum / Datum / Дата",
  status: "Status / Status / Statut / Estado / Situação / Stato / Status / Status / Статус",
  attached:
    "Please find the details in the attached document.|Your document is attached as a PDF. / Alle Angaben finden Sie im Anhang. / Vous trouverez le détail en pièce jointe. / Encontrará los detalles en el adjunto. / Os detalhes seguem em anexo. / Trova i dettagli in allegato. / De details vindt u in de bijlage. / Detaljerna finns i bilagan. / Подробности во вложении.",
  suggestions:
    "You might also like|Customers also bought|Recommended for you|Top picks / Das könnte Ihnen gefallen / Vous aimerez aussi / También te puede gustar / Você também pode gostar / Potrebbe piacerti / Ook interessant / Du kanske också gillar / Вам может понравиться",
};
