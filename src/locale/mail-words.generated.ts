// Made by scripts/build-mail-words.ts.
export const MAIL_WORDS = `aan aankomst aantal ab abbiamo abbuchung abflug absender accepted account address adjunto adresse adt
adult adulte adulto aeroporto affidato afzender again agb agree ahorrado aide aimerez airfare airline
aiuto ajuda al all alla alle allegato aller allow also alterado alteração am amanhã amount an ancien
and andata anexo angaben angebote anhang ankomst ankunft annulation annuleren annulliert annulé ansehen
antal antecedência anterior antes any anzahl ao aplicativo app appelez appen application applied apply
apre are arrival arrive arrived arriverà arrives arriving arrivo arrivée article articolo artikel as
asiento assento at atrasada att attached até au auftragsnummer aujourd ausgestellt aussi autobús automated
automatico automatiquement automatisch automática automáticamente av avant avec avez avgift avgång avisaremos
aviso avresa avsändare avviseremo ayuda back bag baixe balance base be bedankt bedrag been before beheren
bei being bekijk bel belopp bericht beräknad beräknas bespaart beste besteld besteldatum bestell bestellbestätigung
bestelldatum bestelling bestellnummer bestellt bestellung bestellübersicht bestelnummer beställd beställning
bestätigungscode besvara betaald betaalmethode betala betalat betalsätt betrag between bevestigd bezeichnung
bezorgadres bezorgd bezorgen bezorger bezorging bientôt biggest biglietto bij bijlage bilagan bilhete
biljettnummer bill billed billet billete billing bis bisheriger black boarding boeking boekingsbevestiging
boekingscode boekingsdatum bokning bokningsbekräftelse bokningsdatum bokningsnummer bokningsreferens
bonjour booked booking both bought browser btw buchung buchungsbestätigung buchungscode buchungsdatum
buchungsnummer buchungsreferenz bus butik by byte cabin call cambio cambios caminho camino cancel cancelaciones
cancelado cancelamento canceled cancellation cancellato cancellazione cancelled cantidad car card cards
care carriage carrier carrozza carruagem center cet change changed changement changes charged check chegada
chegar chegue cher chez chiama choose choosing ciao cierra cif clase class classe click client cliente
closes cm coach cobrança coche code codice colis color com comboio coming commande commandé commissione
compra compte con condition conditions condizioni conexão conferma confiar confidential confidentialité
confirmación confirmada confirmado confirmation confirmed confié connection consegna consegnato consignment
conta contact convention corriere coupon courier cours created credit cuando cuenta cuestan cupom customer
customers código da dalle dank das data date datenschutz datum dauer days de deals dear del delay delayed
deliver delivered delivering delivery dell della delsumma dem demain den depart departing departs departure
der descarga desconto descripción description descuento desde destination destino det details detalhes
detaljerna detalles detta dettagli deve devoluciones deze di did die diese dieser din dirección discount
dispatched dit ditt do document domani door download driver drop du dudas due duración durata duration
duração durch durchgeführt durée dès départ détail dúvidas each earn ec economizou eerder eingegangen
einzelpreis el electronic eletrônico em email embarque embarquement emisión emissione emissão emot en
encomenda encontrará endbetrag endereço ends england enregistrement enthaltene entrega entregado entregue
entro enviada enviado envio envió envoyé envíe envío equipe erfolgt erreichen error erwachsener es escala
escale est esta estado estancia este estimada estimado estimated estimée está eta eticket exception expect
expected expéditeur expédition expédié expédiée facebook factura facturación facturation facture factuuradres
factuurnummer fahrkarte fakturaadress fare fattura fatturazione fatura favor fecha fee fees ferry find
finden finns flight flug fluggast flugnummer flugplanänderung flugpreis fly flyg flying foi follow for
forget forma fr fragen frais frakt free frete freundlichen fri friend from frågor från fulfilled full
få för före förnyas försenad für ganhe gastos gate gaten gb geannuleerd gefallen geldig gelten gentile
gerenciar gesamt gesamtbetrag gesamtsumme geschäftsführer gestionar gestisci get gewicht gewijzigd gezahlt
geändert gift gillar gilt gleis going google gostar got gracias grand grazie groet grüßen gst guest gustar
guten gutschein går gérer gültig ha haben hai hallo handed handling hantera har has hasta have having
hebben hebt heenreis hej hello help hemos hemresa here het heures heute hi hilfe hinflug hoi hoje hola
home hoort hope horaire horas hos hospedagem hotel hotelbuchung hoteles hotell hotels hotéis hours hoy
hrb ht hui hälsningar händler hôtels hör ice id ida idag idnr if ihnen ihr ihre il im imbarco imorgon
important importe importo impostos impressum in inbound incasso inchecken incheckningen incl included
indirizzo informerons initiale iniziale instagram inställt inte integritet intended interessant inviato
invoice is issue issued ist it item items itinerario itinerary its iva je jetzt jointe jusqu kan kanske
keep kg kind kl klantenservice klantnummer klass klasse know koden kollinummer komma kommt konto korting
kost kostar kosten kundennummer kundnummer kundservice kvitto kvittonummer kvk könnte köp la label ladda
laden large last late latest lautet layover le leaves legal les let leverans leveransadress levererad
levereras levererats lieferadresse lieferung ligne ligue like livraison livré ll llegada llegará llámanos
local localizador locator lockers loja los loyalty légales ma made mail manage marchand may mañana med
mein mejl melden meldeschluss member menge mensagem mensaje mentions merchandise merchant merci message
messaggio met method metodo mi might mijn minha minutos mit mitt mittente mo mode modifica modificado
modification modificato modifié moms mon montant montreal montrealer morgen must mwst my möglich na naar
nach name named navegador navy ne need nel ner neu neuer new next nieuw nieuwe nif night no non nonref
not notice notify nous nouveau nouveautés novedades novidades novità novo now nr nuevo number numero
numéro nuovo nyheter nytt não nächste när número obrigado och också of ofertas off offer offerte offerts
offres oggi olá ombokning omschrijving on once onderweg one online only ontvangen ook op open opens operado
operated operato opéré or order orderdatum ordered ordernummer orders ordinato ordine ore org origem
origen origin original os oss other ou oude our out outbound ouvre over overstap overzicht pacco package
packing pagado pagamento pagato pago pagou paid paiement paket paketet paketnummer pakket paquete par
para parcel partenza partida partner pas pasajero pasajeros pass passageiro passageiros passager passagerare
passagier passeggeri passeggero passenger passengers password payment payé pdf pedido pela per peso piacerti
picks pièce placed planes platform plats play please pm pnr pode poids points policy por possibles postage
posto potrebbe pour precedente precio prega prenotazione prepared previous previously prevista previsão
prezado prezzo preço price prijs prima pris privacidad privacidade privacy prix processing prochain prodotto
product producto produit produkt produto promotion propina prossimo prélèvement prévue próxima puede
purchase på qtd qty qté quando quantity quantità quantité question questions rabatt rail rastreamento
rastrear rastreio rcs re rebooked recebemos receipt received rechnung rechnungsadresse rechnungsnummer
recibido recipient recommended record records ref refer reference refund regards registered regulation
reisduur reisende reiseplan reizigers remetente remise remitente renews renovación rent rental reparto
reply rescheduled resenär reserva reservation reserved reserveringsnummer reset resi resplan responda
restaurant restid resumen resumo retardée retour retourneren retours retrasado return returning returns
reçu ricevuta ricevuto riepilogo rights ring rinnovo risparmiato rispondere ritardo ritorno route rules
running récapitulatif référence répondre réservation rückflug rücksendungen saiu sale sales salida save
saved savings saída scalo scarica schedule scheduled sconto se seat see seguem seguimiento seguir seller
semaine semana sender sendung sendungsnummer sent separately sera serve service servicegebühr servicekosten
services servicio servizio serviço set settimana seu ship shipment shipped shipper shipping ships shop
shopping should si sich sido sie sign sind situação sitzplatz size siège skickad skickades skickas skickats
sobald soggiorno sold something soon sorry sous sparar sparen spedito spedizione speed spoor spåra standard
statement stato status statut stay stoel store storniert stornierung stunden stänger sua sub subject
subtotaal subtotal subtotale suivi suivre summa summary summe säljs sändningsnummer séjour table tack
tag tagit también também tarief tarif tarifa tariffa tax taxa taxes te team termin termos terms terugreis
tgv thank thanks the there this ti ticket ticketnummer tickets tidigare till time times timmar tip tjänst
to today tomorrow top tot totaal totaalbedrag total totale totalt traccia tracciamento trace track tracking
trafikeras train transaction transaktionscode transit transportadora transporteur transportista transportör
travel traveler traveller trein treinkaartje tren treno trinkgeld trip trocas trouble trouverez trova
tsa ttc tu tua tuo tussen tva type tåg tågbiljett téléchargez uhr uitgevoerd uma umbuchung umstieg und
under une unit unitaire uns unsere unsubscribe unter unterwegs until update updated updates ursprünglicher
us usa use using ust utresa uur vagn validée valor value van vanaf vandaag vara vat ve veckans vendedor
vendido venditore vendu venduto ver verblijf verfolgen verifica verificación verificatiecode verification
verificação verifieringskod verkauf verkocht verkoper verkäufer versand versandart versandbestätigung
versanddatum versanddienstleister versandkosten versandt version verspätet verstuurd vertraagd vertrek
vervoerder verwacht verwachte verwalten verzenden verzendkosten verzonden vi via viaja viaje vielen view
viewing vikt villkor vindt visa vistelse visualizza vlucht você voir voiture vol volg volgende volo volta
volwassene vom von voo voor voorwaarden vor voraussichtlich voraussichtliche votre vous voyageurs vragen
vriendelijke vuelo vuelta vuxen väg vänliga vérification wagen ware warenwert warsaw was way waybill
we webbläsaren week weekly weight what when who wijzigen will wir wird with within woche wordt wurde
year you your youtube zahlungsart zendingsnummer zodra zug zugestellt zum zustellung zwischensumme às
ändrats är économisez électronique émission équipe été ônibus öffnet öppet öppnar übereinkommen übergeben
автоматически адрес билет билета браузере бронирование бронированием бронирования вагон вам ваш ваша
вес взрослый вложении во возврат вопросы вы выгода выдачи вылет вылета выполняет дата до доставим доставка
доставки доставлен доставлено за завтра задерживается заказ заказа заканчивается заплатили звоните здравствуйте
изменение инн итого кабинет квитанция класс клиента код кол куда курьеру маршрутная место минут может
мы на ндс недели новинки новый номер об обратно ожидаемая оплате оплаты от отели отель открыть откуда
отменён отписаться отправитель отправке отправки отправлен отправление отправлено отследить оформлен
пассажир передан передана пересадка письмо плательщик по подробности подтверждения подтверждено поезд
помощь понравиться посадка посылка прежний прежняя приложение прилёт принят продавец промокоду пути расписании
регистрация рейс сбор сегодня сервисный скачайте скидка следующее служба сообщим состав спасибо списание
способ статус стоимость сумма тариф товар товаров трек туда уважением управление цена чек`;
