export const SHIPMENTS = {
  shipped:
    "Your order has shipped|Your package is on its way|Your order is on the way|We've dispatched your order|Shipping confirmation|A shipment is on its way to you|We've got your parcel|Your item has been sent|Your package is in transit|Shipped: your order|Your package is arriving soon|Package scheduled for delivery|Your package was shipped! / Ihre Bestellung wurde versandt|Ihr Paket ist unterwegs|Versandbestätigung|Ihr Paket kommt bald / Votre commande a été expédiée|Votre colis est en route / Tu pedido ha sido enviado|Tu paquete está en camino / Seu pedido foi enviado|Sua encomenda está a caminho / Il tuo ordine è stato spedito / Je bestelling is verzonden|Je pakket is onderweg / Din order har skickats|Ditt paket är på väg / Ваш заказ отправлен",
  out_for_delivery:
    "Your package is out for delivery|Out for delivery|Your parcel will be delivered today|Arriving today|Your driver is on the way|Your order is out for delivery / Ihr Paket kommt heute|Ihre Sendung ist in Zustellung / Votre colis est en cours de livraison / Tu paquete está en reparto / Seu pedido saiu para entrega / Il tuo pacco è in consegna / De bezorger is onderweg / Ditt paket levereras idag / Заказ передан курьеру",
  delivered:
    "Your package has been delivered|Delivered: your order|Your order was delivered|Your parcel has arrived|We've delivered your parcel|Your item was delivered|Delivered / Ihr Paket wurde zugestellt / Votre colis a été livré / Tu pedido ha sido entregado / Seu pedido foi entregue / Il tuo pacco è stato consegnato / Je pakket is bezorgd / Ditt paket har levererats / Заказ доставлен",
  delayed:
    "Your delivery is delayed|Your package is running late|Delivery exception|There is a delay with your order|Your delivery has been rescheduled|Sorry, your parcel will be late / Ihre Sendung verspätet sich / Votre livraison est retardée / Tu envío se ha retrasado / Sua entrega está atrasada / La consegna è in ritardo / Je pakket is vertraagd / Din leverans är försenad / Доставка задерживается",
  steps:
    "Ordered;Shipped;Out for delivery;Delivered|Label created;In transit;Delivered / Bestellt;Versandt;In Zustellung;Zugestellt / Commandé;Expédié;Livré / Pedido;Enviado;En reparto;Entregado / Pedido;Enviado;Entregue / Ordinato;Spedito;Consegnato / Besteld;Verzonden;Bezorgd / Beställd;Skickad;Levererad / Оформлен;Отправлен;Доставлен",
  tracking:
    "Tracking number|Tracking #|Tracking ID|Tracking Number|Parcel number|Consignment number|Tracking|Waybill No.|Shipment number|Track your package / Sendungsnummer|Paketnummer / Numéro de suivi|N° de colis / Número de seguimiento|Número de envío / Código de rastreio|Código de rastreamento / Numero di spedizione|Codice di tracciamento / Track & trace-code|Zendingsnummer / Kollinummer|Sändningsnummer / Трек-номер",
  carrier:
    "Carrier|Shipped via|Shipped with|Courier|Delivery by|Shipping carrier|Delivery partner / Versanddienstleister|Versand mit / Transporteur / Transportista / Transportadora / Corriere / Vervoerder / Transportör / Служба доставки",
  sentWith:
    "Your package was sent with {carrier}. Your tracking number is {tracking}.|It is being shipped by {carrier} and the tracking number is {tracking}. Please allow 24 hours for updates.|{carrier} tracking number: {tracking}|We handed parcel {tracking} to {carrier}.|Track it with {carrier}: {tracking} / Ihr Paket wurde an {carrier} übergeben. Die Sendungsnummer lautet {tracking}. / Votre colis {tracking} a été confié à {carrier}. / Tu paquete viaja con {carrier} con el número de seguimiento {tracking}. / Enviado por {carrier} com o código de rastreio {tracking}. / Il pacco {tracking} è stato affidato a {carrier}. / Je pakket {tracking} wordt bezorgd door {carrier}. / Paketet {tracking} skickas med {carrier}. / Посылка {tracking} передана в {carrier}.",
  yourParcel:
    "Your parcel {tracking} from {shop}|This is an update on your shipment from {shop}, tracking number {tracking}.|Here is the latest on package {tracking}. / Ihre Sendung {tracking} von {shop} / Votre colis {tracking} de {shop} / Tu envío {tracking} de {shop} / Sua encomenda {tracking} de {shop} / La spedizione {tracking} da {shop} / Je pakket {tracking} van {shop} / Ditt paket {tracking} från {shop} / Отправление {tracking} от {shop}",
  expected:
    "Estimated delivery|Expected delivery|Scheduled delivery|Arriving|Estimated delivery date|Delivery date|Arrives by|Get it by|ETA|Expected by / Voraussichtliche Lieferung|Zustellung am / Livraison prévue|Date de livraison estimée / Entrega estimada|Fecha prevista de entrega / Previsão de entrega / Consegna prevista / Verwachte bezorging / Beräknad leverans / Ожидаемая дата доставки",
  willArrive:
    "It should arrive on {date}.|Your parcel will be delivered {date}.|We expect to deliver it by {date} between 10:00 and 14:00.|Your package will arrive {date} by 9:00 PM.|It is due to be delivered {date}. / Die Zustellung erfolgt voraussichtlich {date}.|Ihr Paket wird Ihnen voraussichtlich {date} zugestellt.|Es wird {date} zugestellt. / Il sera livré {date}. / Llegará {date}. / Deve chegar {date}. / Arriverà {date}. / We bezorgen het {date}. / Det beräknas komma {date}. / Доставим {date}.",
  today: "today / heute / aujourd'hui / hoy / hoje / oggi / vandaag / idag / сегодня",
  tomorrow: "tomorrow / morgen / demain / mañana / amanhã / domani / morgen / imorgon / завтра",
  was: "Previously expected|Original delivery date / Ursprünglicher Termin / Date initiale / Fecha original / Previsão anterior / Data iniziale / Eerder verwacht / Tidigare datum / Прежняя дата",
  shippedOn:
    "Ship date|Shipped on|Dispatched|Date shipped / Versanddatum / Expédié le / Fecha de envío / Data de envio / Spedito il / Verzonden op / Skickad / Дата отправки",
  deliveredOn:
    "Delivered on|Delivered|Delivery time / Zugestellt am / Livré le / Entregado el / Entregue em / Consegnato il / Bezorgd op / Levererad / Доставлено",
  service:
    "Service|Service type|Shipping speed / Versandart / Service / Servicio / Serviço / Servizio / Service / Tjänst / Тариф",
  weight: "Weight / Gewicht / Poids / Peso / Peso / Peso / Gewicht / Vikt / Вес",
  shipper:
    "From|Sender|Shipper / Absender / Expéditeur / Remitente / Remetente / Mittente / Afzender / Avsändare / Отправитель",
  track:
    "Track package|Track your order|View your order|Manage delivery / Sendung verfolgen / Suivre mon colis / Seguir envío / Rastrear pedido / Traccia il pacco / Volg je pakket / Spåra paket / Отследить",
  returns:
    "Returns are accepted until {date}.|If your parcel is delayed or has not been delivered in 5 days, contact us.|Not home? Our lockers are open 24/7. Other items may be shipped separately. / Rücksendungen sind bis zum {date} möglich. / Retours possibles jusqu'au {date}. / Devoluciones hasta el {date}. / Trocas até {date}. / Resi entro il {date}. / Retourneren kan tot {date}. / Öppet köp till {date}. / Возврат до {date}.",
};

export const RECEIPTS = {
  thanks:
    "Thank you for your order|Order confirmation|Your receipt|Thanks for your purchase!|We've received your order|Payment received|Your invoice|Your order receipt / Vielen Dank für Ihre Bestellung|Bestellbestätigung|Ihre Rechnung / Merci pour votre commande|Votre reçu / Gracias por tu compra|Confirmación de pedido / Obrigado pela sua compra|Pedido confirmado / Grazie per il tuo ordine|La tua ricevuta / Bedankt voor je bestelling / Tack för din beställning|Ditt kvitto / Спасибо за заказ|Ваш чек",
  receiptFrom:
    "Your receipt from {shop}|Your {shop} order|Thank you for shopping at {shop}|Receipt for your payment to {shop}|Your order with {shop} / Ihre Bestellung bei {shop} / Votre commande chez {shop} / Tu pedido en {shop} / Seu pedido na {shop} / Il tuo ordine da {shop} / Je bestelling bij {shop} / Ditt köp hos {shop} / Ваш заказ в {shop}",
  youPaid:
    "You paid {total} to {shop}|You sent a payment of {total} to {shop}.|We charged {total} to your card for your order from {shop}. / Sie haben {total} an {shop} gezahlt / Vous avez payé {total} à {shop} / Has pagado {total} a {shop} / Você pagou {total} a {shop} / Hai pagato {total} a {shop} / Je hebt {total} betaald aan {shop} / Du har betalat {total} till {shop} / Вы заплатили {total} в {shop}",
  placed:
    "We received your order {order} on {date}.|Your order #{order}, placed on {date}, is being prepared.|Order {order} ({date}) / Ihre Bestellung {order} vom {date} ist eingegangen. / Votre commande {order} du {date} est validée. / Hemos recibido tu pedido {order} del {date}. / Recebemos seu pedido {order} em {date}. / Abbiamo ricevuto l'ordine {order} del {date}. / We hebben bestelling {order} van {date} ontvangen. / Vi har tagit emot order {order} den {date}. / Заказ {order} от {date} принят.",
  willShip:
    "We'll let you know when it ships.|You will get a tracking number once your order has been dispatched.|Keep this email for your records. / Wir melden uns, sobald die Ware versandt wird. / Nous vous informerons de l'expédition. / Te avisaremos cuando se envíe. / Avisaremos quando for enviado. / Ti avviseremo alla spedizione. / Je hoort het zodra we verzenden. / Vi hör av oss när den skickas. / Мы сообщим об отправке.",
  merchant:
    "Merchant|Seller|Paid to|Store|Restaurant / Händler|Verkäufer / Marchand / Vendedor / Loja / Venditore / Verkoper / Butik / Продавец",
  soldBy:
    "Sold by|Fulfilled by / Verkauf durch / Vendu par / Vendido por / Vendido por / Venduto da / Verkocht door / Säljs av / Продавец",
  number:
    "Receipt #|Invoice number|Receipt number|Transaction ID|Invoice No. / Rechnungsnummer|Transaktionscode / Facture n° / Factura n.º / Fatura n.º / Fattura n. / Factuurnummer / Kvittonummer / Чек №",
  summary:
    "Order summary|Order details|Your items|Summary|What you ordered / Ihre Artikel|Bestellübersicht / Récapitulatif / Resumen del pedido / Resumo do pedido / Riepilogo / Overzicht / Din order / Состав заказа",
  price: "Price|Unit price|Each / Einzelpreis / Prix unitaire / Precio / Preço / Prezzo / Prijs / À-pris / Цена",
  amount:
    "Amount|Total|Subtotal|Item total / Betrag|Gesamt / Montant / Importe / Valor / Importo / Bedrag / Belopp / Сумма",
  subtotal:
    "Subtotal|Item Subtotal|Sub-total|Items|Merchandise|Total before tax / Zwischensumme|Warenwert / Sous-total|Total HT / Subtotal / Subtotal / Subtotale / Subtotaal / Delsumma / Стоимость товаров",
  shipping:
    "Shipping|Shipping & Handling|Delivery|Postage and packing|Delivery fee|Standard shipping / Versandkosten / Frais de livraison / Gastos de envío / Frete / Spedizione / Verzendkosten / Frakt / Доставка",
  discount:
    "Discount|Promotion applied|Coupon|Gift card / Rabatt|Gutschein / Remise / Descuento / Desconto / Sconto / Korting / Rabatt / Скидка",
  fee: "Service fee|Tip|Booking fee|Processing fee / Servicegebühr|Trinkgeld / Frais de service / Propina / Taxa de serviço / Commissione / Servicekosten / Avgift / Сервисный сбор",
  saved:
    "You saved|Total savings|Points balance value / Sie sparen / Vous économisez / Has ahorrado / Você economizou / Hai risparmiato / Je bespaart / Du sparar / Ваша выгода",
  renews:
    "Next billing date|Renews on|Return by / Nächste Abbuchung / Prochain prélèvement / Próxima renovación / Próxima cobrança / Prossimo rinnovo / Volgende incasso / Förnyas / Следующее списание",
  variant: "Size: M|Color: Navy|Black, Large|Condition: New",
  details:
    "Paperback;Condition: New|Monthly;Renews automatically;Report a Problem|In-App Purchase;Write a Review|Color: Olive;Size: L;Gift options: None|Extra cheese;No onions",
  news: "Our biggest sale of the year|New this week|Did you forget something?|Your weekly picks / Neu in dieser Woche / Les nouveautés de la semaine / Novedades de la semana / Novidades da semana / Le novità della settimana / Nieuw deze week / Veckans nyheter / Новинки недели",
  security:
    "Your verification code|Reset your password|New sign-in to your account / Ihr Bestätigungscode / Votre code de vérification / Tu código de verificación / Seu código de verificação / Il tuo codice di verifica / Je verificatiecode / Din verifieringskod / Код подтверждения",
};
