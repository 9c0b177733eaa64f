// How each invented airline lays out its mail.
import { each, type Language, spellDate } from "./writing.ts";

export const CITIES: Record<string, string> = {
  AMS: "Amsterdam",
  ARN: "Stockholm",
  BCN: "Barcelona",
  BUD: "Budapest",
  CDG: "Paris",
  DUB: "Dublin",
  FRA: "Frankfurt",
  HAM: "Hamburg",
  HEL: "Helsinki",
  LHR: "London",
  MAD: "Madrid",
  OPO: "Porto",
  OSL: "Oslo",
  RIX: "Riga",
  TLL: "Tallinn",
};

const named = (code: string) => (CITIES[code] ? `${CITIES[code]} (${code})` : code);
const from = (leg) => named(leg.departure_airport);
const to = (leg) => named(leg.arrival_airport);
const spaced = (leg) => leg.flight_number.replace(/^../, "$& ");

interface Airline {
  name: string;
  designator: string;
  language: Language;
  plain?: boolean;
  /** The heading and the opening sentence, which are all that differs between the kinds. */
  booking: [string, string];
  cancellation: [string, string];
  write(trip, heading: string, opening: string): string;
}

export const AIRLINES: Record<string, Airline> = {
  // One row for each leg.
  "puffinair.example": {
    name: "Puffin Air",
    designator: "PF",
    language: "en",
    booking: ["Your booking is confirmed", "Thank you for booking with us. Have a good trip."],
    cancellation: ["Your booking has been cancelled", "These flights are cancelled. A refund is on its way."],
    write: (trip, heading, opening) => `<h1>${heading}</h1>
<p>Dear ${trip.addressee},</p><p>${opening}</p>
<p>Booking reference: <b>${trip.code}</b></p>
<p>Issued on ${spellDate(trip.sent, "{d} {Mon} {yyyy}")}</p>
<table><tr><th>Flight</th><th>Date</th><th>From</th><th>Departs</th><th>To</th><th>Arrives</th></tr>
${each(trip.legs, (leg) => `<tr><td>${leg.flight_number}</td><td>${spellDate(leg.departure_date, "{d} {Mon} {yyyy}")}</td><td>${from(leg)}</td><td>${leg.departure_time}</td><td>${to(leg)}</td><td>${leg.arrival_time}</td></tr>`)}
</table>
<h2>Passengers</h2><ul>${each(trip.passengers, (name) => `<li>${name}</li>`)}</ul>
<p>Total: £${trip.total}.00</p><p>Bag drop closes 40 minutes before departure.</p>`,
  },
  // A leg over three rows.
  "wolkenflug.example": {
    name: "Wolkenflug",
    designator: "WK",
    language: "de",
    booking: ["Ihre Buchungsbestätigung", "vielen Dank für Ihre Buchung. Wir freuen uns auf Sie."],
    cancellation: ["Ihre Stornierung", "Ihre Buchung wurde storniert. Den Betrag erstatten wir Ihnen."],
    write: (trip, heading, opening) => `<table width="600"><tr><td><h2>${heading}</h2></td></tr>
<tr><td>Guten Tag ${trip.addressee},<br>${opening}</td></tr>
<tr><td><table><tr><td>Buchungscode</td><td><strong>${trip.code}</strong></td></tr>
<tr><td>Gebucht am</td><td>${spellDate(trip.sent, "{dd}.{mm}.{yyyy}")}</td></tr></table></td></tr>
<tr><td><table class="reise">
${each(
  trip.legs,
  (
    leg,
  ) => `<tr><td colspan="2"><b>${spellDate(leg.departure_date, "{d}. {Month} {yyyy}", "de")}</b></td><td>Flug ${spaced(leg)}</td></tr>
<tr><td>Abflug</td><td>${leg.departure_time} Uhr</td><td>${from(leg)}</td></tr>
<tr><td>Ankunft</td><td>${leg.arrival_time} Uhr</td><td>${to(leg)}</td></tr>`,
)}
</table></td></tr>
<tr><td><h3>Reisende</h3>${each(trip.passengers, (name) => `<div>${name}</div>`)}</td></tr>
<tr><td>Gesamtpreis: ${trip.total},00 €</td></tr></table>`,
  },
  // A date without a year heads the legs of that day.
  "airmarmotte.example": {
    name: "Air Marmotte",
    designator: "MT",
    language: "fr",
    booking: ["Confirmation de votre réservation", "Merci de votre confiance. Voici votre itinéraire."],
    cancellation: ["Annulation de votre réservation", "Votre voyage est annulé. Vous serez remboursé sous dix jours."],
    write: (trip, heading, opening) => `<div class="lettre"><h1>${heading}</h1>
<p>Bonjour ${trip.addressee},</p><p>${opening}</p>
<div class="dossier">Référence de réservation : <span>${trip.code}</span></div>
<table>
${each(trip.legs, (leg, index) => `${leg.departure_date === trip.legs[index - 1]?.departure_date ? "" : `<tr><th colspan="3">${spellDate(leg.departure_date, "{Weekday} {d} {Month}", "fr")}</th></tr>\n`}<tr><td>Vol ${leg.flight_number}</td><td>Départ ${leg.departure_time.replace(":", "h")}<br>${from(leg)}</td><td>Arrivée ${leg.arrival_time.replace(":", "h")}<br>${to(leg)}</td></tr>`)}
</table>
<h2>Passagers</h2>${each(trip.passengers, (name) => `<p class="passager">${name}</p>`)}
<p>Montant : ${trip.total},00 €</p></div>`,
  },
  // Each leg has a hidden copy for small screens.
  "aerotortuga.example": {
    name: "Aerotortuga",
    designator: "TG",
    language: "es",
    booking: ["Tu reserva está confirmada", "Gracias por volar con nosotros."],
    cancellation: ["Tu reserva ha sido cancelada", "Hemos cancelado estos vuelos y te devolveremos el importe."],
    write: (trip, heading, opening) => `<center><h2>${heading}</h2><p>Hola, ${trip.addressee}:</p><p>${opening}</p>
<table><tr><td>Código de reserva</td></tr><tr><td><big>${trip.code}</big></td></tr></table>
${each(
  trip.legs,
  (leg) => `<div class="vuelo"><table class="escritorio">
<tr><td>${spellDate(leg.departure_date, "{d} de {Month} de {yyyy}", "es")}</td><td>Salida</td><td>Llegada</td></tr>
<tr><td>${leg.flight_number}</td><td><b>${leg.departure_time}</b> ${from(leg)}</td><td><b>${leg.arrival_time}</b> ${to(leg)}</td></tr></table>
<div class="movil" style="display:none;max-height:0"><p>${leg.flight_number} · ${spellDate(leg.departure_date, "{dd}/{mm}/{yyyy}")}</p>
<p>${leg.departure_airport} ${leg.departure_time}</p><p>${leg.arrival_airport} ${leg.arrival_time}</p></div></div>`,
)}
<table><tr><th>Pasajero</th><th>Equipaje</th></tr>
${each(trip.passengers, (name) => `<tr><td>${name}</td><td>1 maleta</td></tr>`)}
</table><p>Importe total: ${trip.total},00 €</p></center>`,
  },
  // Plain text, with neither years nor weekdays.
  "dodojet.example": {
    name: "DodoJet",
    designator: "DJ",
    language: "en",
    plain: true,
    booking: ["Itinerary receipt", "Your seats are booked. Please check the details below."],
    cancellation: ["Cancellation notice", "The flights below were cancelled and your ticket is void."],
    write: (trip, heading, opening) => `${heading.toUpperCase()}

Hello ${trip.addressee},
${opening}

Record locator: ${trip.code}
${each(trip.passengers, (name) => `Passenger: ${name.toUpperCase()}`)}

${each(
  trip.legs,
  (leg) => `Flight ${spaced(leg)} on ${spellDate(leg.departure_date, "{dd} {Mon}")}
  Departs ${leg.departure_time} from ${from(leg)}
  Arrives ${leg.arrival_time} at ${to(leg)}
`,
)}
Fare: EUR ${trip.total}.00
Please do not reply to this message.`,
  },
  // A card for each leg.
  "kiwihop.example": {
    name: "Kiwihop",
    designator: "KH",
    language: "en",
    booking: ["Booking confirmed", "Thank you for your booking. Here is your itinerary."],
    cancellation: ["Booking cancelled", "Your booking was cancelled. We will refund the fare."],
    write: (
      trip,
      heading,
      opening,
    ) => `<div class="mail"><h2>${heading}</h2><p>Hi ${trip.addressee},</p><p>${opening}</p>
<p>Confirmation code: <strong>${trip.code}</strong></p>
<h3>Passengers</h3><ol>${each(trip.passengers, (name) => `<li>${name}</li>`)}</ol>
<h3>Flights</h3>
${each(
  trip.legs,
  (
    leg,
  ) => `<div class="leg"><p>Flight <b>${leg.flight_number}</b></p><p>${spellDate(leg.departure_date, "{Wee}, {d} {Month} {yyyy}")}</p>
<p>Departure: <b>${leg.departure_time}</b> <span>${from(leg)}</span></p><p>Arrival: <b>${leg.arrival_time}</b> <span>${to(leg)}</span></p></div>`,
)}
<p>Total fare: €${trip.total}.00</p></div>`,
  },
};
