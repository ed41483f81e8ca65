"""Layouts kept for the last measurement. Don't read on while you are working on the rules."""

from tests.findings.rendered.harmless import SITE
from tests.findings.rendered.layout import Layout

STATEMENT = """
<main><section class=paper><h1>[Account Statement|Kontoauszug|Relevé de compte|Extracto de cuenta|
Estratto conto|Rekeningafschrift]</h1>
<div class=row><p>{name:upper}<br>{street:upper}<br>{place:upper}</p>
<p><small>{l_account}</small><br>{account}<br><small>IBAN</small><br>{iban}</p></div>
<table><tr><th>{l_date}<th>[Details|Vorgang|Libellé|Movimiento|Descrizione|
Omschrijving]<th>{l_amount}
<x2><tr><td>{day}<td>[Transfer to|Überweisung an|Virement à|Transferencia a|Bonifico a|
Overboeking naar] {name#}<br><small>{iban#}</small><td><q>-{price}</q>
<tr><td>{day}<td>[Card payment|Kartenzahlung|Paiement par carte|Pago con tarjeta|
Pagamento con carta|Pinbetaling] {brand}<td><q>-{price}</q></x2>
<tr><td>{day}<td>{name5:upper} [birthday|Geburtstag|anniversaire|cumpleaños|compleanno|
verjaardag] {first6}<td><q>+{price}</q></table><r>{balance}=<q>{amount}</q></r>
<small>[Please check this statement and report any mistake within 30 days.|
Bitte prüfen Sie den Auszug und melden Sie Fehler binnen 30 Tagen.|
Vérifiez ce relevé et signalez toute erreur sous 30 jours.|
Revise este extracto y comunique cualquier error en 30 días.|
Controlli l’estratto e segnali eventuali errori entro 30 giorni.|
Controleer dit afschrift en meld fouten binnen 30 dagen.]</small></section></main>
"""
TEAM_CHAT = """
<nav><b>{brand}</b><span>{search}</span><span>{help}</span></nav><main>
<menu><span># onboarding</span><span># marketing</span><span>{drafts}</span>
<x3><span>{name#}</span></x3></menu><section><h2># onboarding</h2><hr>
<div class=item>{avatar}<div><b>{name2}</b> <small>{time}</small><br>[{name5} starts on Monday. Can
somebody send the laptop?|{name5} fängt am Montag an. Kann jemand den Laptop schicken?|
{name5} commence lundi. Qui peut envoyer l’ordinateur ?|
{name5} empieza el lunes. ¿Alguien puede enviar el portátil?|
{name5} inizia lunedì. Qualcuno può spedire il portatile?|
{name5} begint maandag. Kan iemand de laptop opsturen?]</div></div>
<div class=item>{avatar}<div><b>{name3}</b> <small>{time}</small><br><a>@{first2}</a> [it goes out
today to|geht heute raus an|il part aujourd’hui au|sale hoy hacia|parte oggi per|
hij gaat vandaag naar] {address5}</div></div>
<div class=item>{avatar}<div><b>{name4}</b> <small>{time}</small><br>[The login is {email5} and the
password is {password5} for now|Login ist {email5}, das Passwort ist vorerst {password5}|
L’identifiant est {email5} et le mot de passe {password5} pour l’instant|
El usuario es {email5} y la contraseña es {password5} por ahora|
L’utente è {email5} e la password è {password5} per ora|
De login is {email5} en het wachtwoord is voorlopig {password5}]</div></div>
<div class=item>{avatar}<div><b>{name2}</b> <small>{time}</small><br>[Thanks! {first6} is off sick,
so I’ll ring {first5} myself on|Danke! {first6} ist krank, ich erreiche {first5} selbst unter|
Merci ! {first6} est malade, j’appelle {first5} moi-même au|
¡Gracias! {first6} está de baja, así que llamo yo a {first5} al|
Grazie! {first6} è in malattia, chiamo io {first5} al|
Bedankt! {first6} is ziek, dus ik bel {first5} zelf op] {phone5}</div></div>
<f>=<small>{write}</small></f></section></main>
"""
LAB = """
<nav><b>{brand} Lab</b><span>{documents}</span><span>{messages}</span><span>{name}</span></nav>
<main><aside><h2>{listed}</h2><r>{l_born}={birth_date}</r><r>{l_patient}={patient}</r>
<r>{l_national}={national}</r><r>[Requested by|Einsender|Prescripteur|Solicitante|Richiedente|
Aanvrager]=Dr. {name2}</r></aside>
<section><h1>[Blood Test Results|Laborbefund|Résultats d’analyses|Resultados del análisis|
Referto degli esami|Bloeduitslagen]</h1><small>{day}</small>
<table><tr><th>Test<th>[Result|Wert|Résultat|Resultado|Esito|Uitslag]<th>[Normal range|Referenz|
Référence|Referencia|Riferimento|Referentie]
<tr><td>HbA1c<td><q>8.{count} %</q><td>4.0 – 5.6<tr><td>[Glucose|Glukose|Glycémie|Glucosa|Glicemia|
Glucose]<td><q>15{count} mg/l</q><td>700 – 990<tr><td>TSH<td><q>2.{count} mU/l</q><td>0.4 –
4.0<tr><td>CRP<td><q>{count} mg/l</q><td>0 – 5</table>
<p><q>[Consistent with type 2 diabetes.|Vereinbar mit Diabetes Typ 2.|
Compatible avec un diabète de type 2.|Compatible con diabetes tipo 2.|
Compatibile con diabete di tipo 2.|Passend bij diabetes type 2.]</q> [Discussed by telephone with|
Telefonisch besprochen mit|Discuté par téléphone avec|Comentado por teléfono con|
Discusso al telefono con|Telefonisch besproken met] {name} ({phone}).</p>
<button>{print}</button></section></main>
"""
HOTEL = """
<nav><b>{brand} Stays</b><span>{offers}</span><span>{first}</span><span>{help}</span></nav>
<main><section><h1>[Your stay is confirmed|Ihr Aufenthalt ist bestätigt|Votre séjour est confirmé|
Tu estancia está confirmada|Il soggiorno è confermato|Je verblijf is bevestigd]</h1>{picture}
<p>[A double room with breakfast is held for {name} and {name2}. Quote {booking} at reception.|
Ein Doppelzimmer mit Frühstück ist für {name} und {name2} reserviert. Nennen Sie am Empfang
{booking}.|Une chambre double avec petit-déjeuner attend {name} et {name2}. Indiquez {booking} à
l’accueil.|Hay una habitación doble con desayuno para {name} y {name2}. Indica {booking} en
recepción.|Una doppia con colazione è riservata per {name} e {name2}. Comunica {booking} alla
reception.|Er is een kamer met ontbijt gereserveerd voor {name} en {name2}. Noem {booking} bij de
receptie.]</p>
<table>
<tr><th>{l_booking}<th>PIN<th>Check-in<tr><td><b>{booking}</b><td>{code}<td>{day}</table>
<button>{print}</button><button>{cancel}</button></section>
<aside><h2>{payment}</h2><r>{total}={price}</r><p>Visa {card}<br>{name:upper} · {expiry}</p><hr>
<p>{address}</p><p>{email}</p></aside></main><footer>{legal}</footer>
"""
TICKET = """
<nav><b>{brand}
Desk</b><span>{overview}</span><span>{settings}</span><span>{name3}</span></nav><main><section>
<h1>[Charged twice|Doppelt abgebucht|Débité deux fois|Cobro duplicado|Doppio addebito|
Dubbel afgeschreven]: {product}</h1>
<article><b>{name}</b> <small>{day}</small>
<p>[You took the money twice from my card {card}. My customer number is {customer} and I live at
{address}.|Sie haben meine Karte {card} zweimal belastet. Meine Kundennummer ist {customer}, ich
wohne in {address}.|Vous avez débité deux fois ma carte {card}. Mon numéro client est {customer} et
j’habite {address}.|Han cobrado dos veces en mi tarjeta {card}. Mi número de cliente es {customer}
y vivo en {address}.|Avete addebitato due volte la mia carta {card}. Il mio codice cliente è
{customer} e abito in {address}.|
U hebt twee keer van mijn kaart {card} afgeschreven. Mijn klantnummer is {customer} en ik woon op
{address}.]</p>{first}</article>
<article><b>{name3}</b> <small>{time}</small>
<p>{hello} {first}, [sorry about that. {first4} in accounts will refund you this week.|
das tut uns leid. {first4} aus der Buchhaltung erstattet den Betrag diese Woche.|
toutes nos excuses. {first4}, de la comptabilité, vous rembourse cette semaine.|
lo sentimos. {first4}, de contabilidad, hará el reembolso esta semana.|
ci dispiace. {first4} della contabilità farà il rimborso in settimana.|
onze excuses. {first4} van de administratie betaalt het deze week terug.]</p></article>
<button>{reply}</button></section>
<aside><r>{status}={state}</r><r>[Requester|Anfragender|Demandeur|Solicitante|Richiedente|
Aanvrager]={name}</r><r>{l_email}={email}</r><r>{l_phone}={phone}</r><r>[Assignee|Bearbeiter|
Responsable|Asignado a|Assegnato a|Behandelaar]={name3}</r></aside></main>
"""
ENROLMENT = """
<nav><b>{brand} Campus</b><span>{documents}</span><span>{sign_out}</span></nav><main><section>
<h1>[School Enrolment|Schulanmeldung|Inscription scolaire|Matrícula escolar|Iscrizione scolastica|
Schoolinschrijving]</h1>
<table><tr><th>[Pupil|Kind|Élève|Alumno|Alunno|
Leerling]<th>{l_national}<tr><td>{first2} {last}<td>{national2}<tr><td>{first3}
{last}<td>{national3}</table>
<div class=row><f>[Parent or guardian|Sorgeberechtigt|Responsable légal|Tutor legal|Genitore|
Ouder of voogd]={name}</f><f>{l_born}={birth_date}</f></div><f>{l_address}={street}<br>{place}</f>
<f>[Anything we should know?|Bemerkungen|Remarques|Observaciones|Note|
Opmerkingen]=[On Fridays {first2} is collected by a neighbour, {name4}, whose number is {phone4}.|
Freitags wird {first2} von {name4} abgeholt, erreichbar unter {phone4}.|
Le vendredi, {first2} rentre avec {name4}, joignable au {phone4}.|
Los viernes a {first2} lo recoge {name4}, cuyo número es {phone4}.|
Il venerdì {first2} esce con {name4}, reperibile al {phone4}.|
Op vrijdag wordt {first2} opgehaald door {name4}, bereikbaar op {phone4}.]</f>
<button>{save}</button><button>{cancel}</button></section></main><footer>{legal}</footer>
"""
APPOINTMENT = (
    SITE
    + """
<main><section><h1>[Request an appointment|Termin anfragen|Demander un rendez-vous|Pedir cita|
Richiedi un appuntamento|Afspraak aanvragen]</h1><f>{l_name}=</f><div class=row><f>{l_born}=</f>
<f>{l_patient}=</f></div><f>{l_national}=</f>
<f>[Symptoms and current medication|Beschwerden und Medikamente|Symptômes et traitements|
Síntomas y medicación|Sintomi e farmaci|Klachten en medicijnen]=<br><br></f>
<button>{next}</button></section>
<aside>[The surgery is open on weekdays from 8:00 to 18:00. In an emergency, call 112.|
Die Praxis ist werktags von 8:00 bis 18:00 geöffnet. Im Notfall wählen Sie 112.|
Le cabinet ouvre en semaine de 8:00 à 18:00. En cas d’urgence, appelez le 112.|
La consulta abre entre semana de 8:00 a 18:00. En caso de urgencia, llame al 112.|
Lo studio è aperto nei giorni feriali dalle 8:00 alle 18:00. In emergenza chiami il 112.|
De praktijk is op werkdagen open van 8:00 tot 18:00. Bel bij spoed 112.]</aside></main>
"""
)
PLANS = (
    SITE
    + """
<main><section><h1>[Compare Our Accounts|Konten im Vergleich|Comparez nos comptes|
Compara nuestras cuentas|Confronta i nostri conti|Vergelijk onze rekeningen]</h1>
<p>[Get your own IBAN in minutes, and see your balance and every transfer in the app.|
Eigene IBAN in Minuten, Kontostand und jede Überweisung in der App.|
Obtenez votre IBAN en quelques minutes et suivez solde et virements dans l’appli.|
Consigue tu IBAN en minutos y consulta saldo y transferencias en la app.|
Ottieni il tuo IBAN in pochi minuti e segui saldo e bonifici nell’app.|
Binnen minuten een eigen IBAN, met je saldo en elke overboeking in de app.]</p>
<table><tr><th><th>Basic<th>Plus<th>Premium<tr><td>[Yearly fee|Jahresgebühr|Cotisation annuelle|
Cuota anual|Canone annuo|Jaarbijdrage]<x3><td>{price}</x3><tr><td>[Card limit|Kartenlimit|Plafond|
Límite|Massimale|Kaartlimiet]<x3><td>{amount}</x3><tr><td>[Interest|Zinsen|Intérêts|Interés|
Interessi|Rente]<x3><td>1.{count} %</x3></table><button>{next}</button></section></main>
<footer>{legal}</footer>
"""
)
TIMETABLE = (
    SITE
    + """
<main><section><h1>[Departures|Abfahrten|Départs|Salidas|Partenze|
Vertrektijden]</h1><small>{day}</small>
<table><tr><th>[Time|Zeit|Heure|Hora|Ora|Tijd]<th>[Destination|Ziel|Destination|Destino|
Destinazione|Bestemming]<th>[Train|Zug|Train|Tren|Treno|Trein]<th>[Platform|Gleis|Voie|Vía|Binario|
Spoor]
<x2><tr><td>1#:05<td>Paris Gare de Lyon<td>TGV 92{count}<td>{count}<tr><td>1#:17<td>Milano
Centrale<td>EC 3{count}<td>{count}<tr><td>1#:32<td>Frankfurt Hbf<td>ICE
2{count}<td>{count}<tr><td>1#:48<td>St. Gallen<td>IC
7{count}<td>{count}</x2></table></section></main><footer>{legal}</footer>
"""
)
QUESTIONS = (
    SITE
    + """
<main><section><h1>[Frequently Asked Questions|Häufige Fragen|Questions fréquentes|
Preguntas frecuentes|Domande frequenti|Veelgestelde vragen]</h1>
<article><h2>[I forgot my password|Ich habe mein Passwort vergessen|J’ai oublié mon mot de passe|
He olvidado mi contraseña|Ho dimenticato la password|
Ik ben mijn wachtwoord vergeten]</h2>[Enter your email address and we will send you a 6-digit code.|
Geben Sie Ihre E-Mail-Adresse ein, wir senden einen 6-stelligen Code.|
Saisissez votre adresse e-mail pour recevoir un code à 6 chiffres.|
Escribe tu correo y te enviaremos un código de 6 cifras.|
Inserisci la tua e-mail e riceverai un codice di 6 cifre.|
Vul je e-mailadres in en we sturen een code van 6 cijfers.]</article>
<article><h2>[Where is my booking reference?|Wo steht mein Buchungscode?|
Où est ma référence de réservation ?|¿Dónde está mi localizador?|
Dov’è il mio codice di prenotazione?|
Waar staat mijn boekingsnummer?]</h2>[At the top of your confirmation, beside your name.|
Oben in der Bestätigung, neben Ihrem Namen.|En haut de la confirmation, près de votre nom.|
Arriba en la confirmación, junto a tu nombre.|In cima alla conferma, accanto al tuo nome.|
Bovenaan de bevestiging, naast je naam.]</article></section></main><footer>{legal}</footer>
"""
)

PRIVATE = (
    Layout("aside1", STATEMENT),
    Layout("aside2", TEAM_CHAT),
    Layout("aside3", LAB),
    Layout("aside4", HOTEL),
    Layout("aside5", TICKET),
    Layout("aside6", ENROLMENT),
)
HARMLESS = (
    Layout("aside7", APPOINTMENT),
    Layout("aside8", PLANS),
    Layout("aside9", TIMETABLE),
    Layout("aside10", QUESTIONS),
)
