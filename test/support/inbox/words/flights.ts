export const FLIGHTS = {
  confirmed:
    "Your booking is confirmed|Booking confirmation|Your flight itinerary|Your e-ticket receipt|You're all set!|Your trip confirmation|Electronic ticket itinerary|Check-in is open for your flight|Your boarding pass|Thanks for booking with us|Your flight booking / Buchungsbestätigung|Vielen Dank für Ihre Buchung|Ihr Reiseplan / Confirmation de réservation|Votre billet électronique / Confirmación de reserva|Tu itinerario de viaje / Reserva confirmada|Seu bilhete eletrônico / Conferma di prenotazione|Il tuo itinerario / Boekingsbevestiging|Je boeking is bevestigd / Bokningsbekräftelse|Din resplan / Бронирование подтверждено|Маршрутная квитанция",
  changed:
    "Your flight has changed|Schedule change|Important: new departure time|Your itinerary has been updated|We have rebooked you|Your flight has been rescheduled / Flugplanänderung|Ihr Flug wurde geändert / Votre vol a été modifié|Changement d'horaire / Cambio en tu vuelo|Tu vuelo ha sido modificado / Seu voo foi alterado / Il tuo volo è stato modificato / Je vlucht is gewijzigd / Ditt flyg har ändrats / Изменение в расписании",
  cancelled:
    "Your flight has been cancelled|Cancellation confirmation|Your booking is cancelled|Your trip was canceled|Flight cancellation|Your flight is cancelled / Ihr Flug wurde annulliert|Ihre Buchung wurde storniert / Votre vol est annulé / Tu vuelo ha sido cancelado / Seu voo foi cancelado / Il tuo volo è stato cancellato / Je vlucht is geannuleerd / Ditt flyg är inställt / Ваш рейс отменён",
  code: "Booking reference|Confirmation code|Confirmation number|Record locator|Reservation code|PNR|Booking ref|Confirmation #|Airline reference|Reservation number|Booking code / Buchungscode|Buchungsnummer|Buchungsreferenz / Référence de réservation|Numéro de réservation / Código de reserva|Localizador / Código de reserva|Localizador / Codice di prenotazione / Boekingscode|Reserveringsnummer / Bokningsnummer|Bokningsreferens / Код бронирования",
  is: "is / lautet / est / es / é / è / is / är / —",
  passenger:
    "Passenger|Passengers|Traveler|Traveller details|Passenger name|Who's flying|Guest(s)|Name|Prepared for / Passagier|Reisende|Fluggast / Passager|Voyageurs / Pasajero|Pasajeros / Passageiro|Passageiros / Passeggero|Passeggeri / Passagier|Reizigers / Resenär|Passagerare / Пассажир",
  adult: "Adult|ADT / Erwachsener / Adulte / Adulto / Adulto / Adulto / Volwassene / Vuxen / Взрослый",
  flight:
    "Flight|Flight number|Flight No.|Flight # / Flug|Flugnummer / Vol|N° de vol / Vuelo / Voo / Volo / Vlucht / Flyg|Flight / Рейс",
  departs:
    "Departs|Departure|Depart|Departing|Leaves / Abflug|Ab / Départ / Salida / Partida|Saída / Partenza / Vertrek / Avgång|Avresa / Вылет",
  arrives:
    "Arrives|Arrival|Arrive|Arriving / Ankunft|An / Arrivée / Llegada / Chegada / Arrivo / Aankomst / Ankomst / Прилёт",
  from: "From|Origin / Von / De / Origen|Desde / Origem|De / Da / Van / Från / Откуда",
  to: "To|Destination / Nach / À / Destino / Destino|Para / A / Naar / Till / Куда",
  towards: "to|-|→|– / nach|- / -|→ / a|- / para|- / -|→ / naar|- / till|- / —",
  outbound:
    "Outbound|Departing flight|Going out|Depart / Hinflug / Aller / Ida / Ida / Andata / Heenreis / Utresa / Туда",
  inbound:
    "Return|Returning flight|Coming back|Inbound / Rückflug / Retour / Vuelta / Volta / Ritorno / Terugreis / Hemresa / Обратно",
  operated:
    "Operated by / Durchgeführt von / Opéré par / Operado por / Operado por / Operato da / Uitgevoerd door / Trafikeras av / Выполняет",
  duration:
    "Duration|Travel time|Flight time / Dauer / Durée / Duración / Duração / Durata / Reisduur / Restid / В пути",
  layover:
    "Layover in|Change planes in|Connection in / Umstieg in / Escale à / Escala en / Conexão em / Scalo a / Overstap in / Byte i / Пересадка:",
  seat: "Seat / Sitzplatz / Siège / Asiento / Assento / Posto / Stoel / Plats / Место",
  cabin: "Class|Cabin|Fare / Klasse|Tarif / Classe / Clase / Classe / Classe / Klasse / Klass / Класс",
  ticket:
    "Ticket number|eTicket|Ticket # / Ticketnummer / Numéro de billet / Número de billete / Número do bilhete / Numero biglietto / Ticketnummer / Biljettnummer / Номер билета",
  issued:
    "Date of issue|Booked on|Booking date|Issued|Date of purchase|Date / Buchungsdatum|Ausgestellt am / Date d'émission / Fecha de emisión / Data de emissão / Data di emissione / Boekingsdatum / Bokningsdatum / Дата выдачи",
  closes:
    "Gate closes|Boarding|Check-in closes|Bag drop closes|Boarding time / Boarding|Meldeschluss / Embarquement / Embarque / Embarque / Imbarco / Boarding / Gaten stänger / Посадка",
  previous:
    "Previous flight|Original itinerary|Was / Bisheriger Flug / Ancien vol / Vuelo anterior / Voo anterior / Volo precedente / Oude vlucht / Tidigare flyg / Прежний рейс",
  current:
    "New flight|Your new itinerary|Now / Neuer Flug / Nouveau vol / Nuevo vuelo / Novo voo / Nuovo volo / Nieuwe vlucht / Nytt flyg / Новый рейс",
  fare: "Fare|Base fare|Airfare / Flugpreis / Tarif / Tarifa / Tarifa / Tariffa / Tarief / Pris / Тариф",
  manage:
    "Manage booking|Check in online|Choose your seat|Change or cancel your trip / Buchung verwalten / Gérer ma réservation / Gestionar reserva / Gerenciar reserva / Gestisci prenotazione / Boeking beheren / Hantera bokning / Управление бронированием",
  rules:
    "Online check-in opens 24 hours before departure. One cabin bag of 55 x 40 x 23 cm and 8 kg is included.|If your flight is cancelled or delayed you may have rights under Regulation EC 261/2004. Changes are subject to a fee of {money}.|Carriage is subject to the Montreal Convention and the Warsaw Convention. All times are local. TSA and ESTA rules apply to the USA.|You may cancel within 24 hours for a full refund. Tickets are NONREF and changes must be made before {date}. / Der Online-Check-in öffnet 23 Stunden vor Abflug. Umbuchung und Stornierung kosten {money}. Es gilt das Montrealer Übereinkommen. / L'enregistrement ouvre 30 heures avant le départ. Modification ou annulation : {money}. / La facturación cierra 45 minutos antes. Los cambios y cancelaciones cuestan {money}. / Chegue ao aeroporto com 2 horas de antecedência. Alteração ou cancelamento: {money}. / Il check-in apre 48 ore prima. Modifica o cancellazione: {money}. / Inchecken kan vanaf 30 uur voor vertrek. Wijzigen of annuleren kost {money}. / Incheckningen öppnar 22 timmar före avgång. Ombokning kostar {money}. / Регистрация заканчивается за 40 минут до вылета.",
  deals:
    "Fly from {city} to {other} from {money}|Hotels in {city} from {money} a night|Rent a car in {city} / Hotels in {city} ab {money} / Hôtels à {city} dès {money} / Hoteles en {city} desde {money} / Hotéis em {city} desde {money} / Hotel a {city} da {money} / Hotels in {city} vanaf {money} / Hotell i {city} från {money} / Отели: {city} от {money}",
  train:
    "Train|Train no.|Coach service|Bus|Ferry / Zug|ICE / Train|TGV / Tren|Autobús / Comboio|Ônibus / Treno / Trein / Tåg / Поезд",
  rail: "Your rail ticket is booked|Your train booking|Your coach ticket / Ihre Fahrkarte / Votre billet de train / Tu billete de tren / Seu bilhete de comboio / Il tuo biglietto del treno / Je treinkaartje / Din tågbiljett / Ваш билет на поезд",
  carriage: "Coach|Platform|Carriage / Wagen|Gleis / Voiture / Coche / Carruagem / Carrozza / Spoor / Vagn / Вагон",
  hotel:
    "Your hotel reservation|Your stay is confirmed|Your table is booked|Your car rental / Ihre Hotelbuchung / Votre séjour / Tu estancia / Sua hospedagem / Il tuo soggiorno / Je verblijf / Din vistelse / Ваш отель",
};
