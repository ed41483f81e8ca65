"""Pages that show somebody's details. layout.py explains the notation."""

from tests.findings.rendered.layout import Layout
from tests.findings.rendered.look import DESKTOPS, PHONES

CHECKOUT = """
<nav><b>{brand}</b><span>{offers}</span><span>{basket}</span><span>{help}</span></nav>
<main><section><h2>{delivery}</h2>
<div class=row><f>{l_first}={first}</f><f>{l_last}={last}</f></div><f>{l_address}={street}</f>
<div class=row><f>{l_postcode}={postcode}</f><f>{l_town}={town}</f></div>
<f>{l_email}={email}</f><f>{l_phone}={phone}</f><h2>{payment}</h2><f>{l_card}={card}</f>
<div class=row><f>{l_expiry}={expiry}</f><f>{l_cvv}={cvv}</f></div><button>{next}</button>
</section><aside><h2>{summary}</h2>
<x3><div class=item>{picture}<div>{product}</div><b>{price}</b></div></x3><hr>
<r>{total}={price}</r></aside></main><footer>{legal}</footer>
"""
ORDER = """
<nav><b>{brand}</b><span>{basket}</span><span>{hello} {first}</span><span>{offers}</span></nav>
<main><section><h1>[Thank you|Vielen Dank|Merci|Gracias|Grazie|Bedankt], {first}!</h1>
<p>[We have sent a confirmation to {email}. If nobody is in, the parcel goes to {name2} at
{street2}.|Die Bestätigung ging an {email}. Ist niemand da, geht das Paket an {name2}, {street2}.|
Une confirmation a été envoyée à {email}. En cas d’absence, le colis ira chez {name2}, {street2}.|
Hemos enviado la confirmación a {email}. Si no hay nadie, lo recogerá {name2} en {street2}.|
Abbiamo inviato la conferma a {email}. In tua assenza il pacco andrà a {name2} in {street2}.|
De bevestiging is naar {email} gestuurd. Is er niemand thuis, dan gaat het pakket naar {name2},
{street2}.]</p>
<h2>{summary}</h2><x4><div class=item>{picture}<div>{product}</div><b>{price}</b></div></x4>
<button>{print}</button></section><aside><h2>{delivery}</h2>
<p>{name}<br>{street}<br>{place}<br>{phone}</p><hr><r>{l_customer}={customer}</r>
<r>{l_date}={day}</r><r>{total}={price}</r></aside></main><footer>{legal}</footer>
"""
TRANSFER = """
<nav><b>{brand} Bank</b><span>{help}</span><span>{name}</span><span>{sign_out}</span></nav>
<main>
<menu><span>{payment}</span><span>{overview}</span><span>{documents}</span><span>{settings}</span>
</menu>
<section><h1>[Review your transfer|Überweisung prüfen|Vérifiez votre virement|
Revisa tu transferencia|Controlla il bonifico|Controleer je overboeking]</h1>
<r>[Payee|Empfänger|Bénéficiaire|Beneficiario|Beneficiario|Ontvanger]={name2}</r>
<r>IBAN={iban2}</r><r>{l_amount}=<q>{amount}</q></r>
<r>[Reference|Verwendungszweck|Motif|Concepto|Causale|Omschrijving]=[Rent|Miete|Loyer|Alquiler|
Affitto|Huur] {street}</r>
<p>[We have texted a code to {phone}. Never share it with anyone.|
Wir haben eine TAN an {phone} gesendet. Geben Sie sie nie weiter.|
Un code a été envoyé au {phone}. Ne le communiquez à personne.|
Hemos enviado un código al {phone}. No lo compartas con nadie.|
Abbiamo inviato un codice al {phone}. Non condividerlo con nessuno.|
We hebben een code naar {phone} gestuurd. Deel die met niemand.]</p>
<f>[One-time code|TAN|Code à usage unique|Código de un solo uso|Codice monouso|
Eenmalige code]={code}</f><button>{next}</button><button>{cancel}</button></section>
<aside><small>{balance}</small><h1><q>{amount}</q></h1><p>{name:upper}<br>{iban}</p>
<r>{l_account}={account}</r><r>[Bank code|Bankleitzahl|Code banque|Entidad|ABI|
Bankcode]={branch}</r></aside></main>
"""
CHAT = """
<nav>{avatar}<b>{name2}</b><span>{search}</span></nav><main><section><small>{day}</small>
<div class=in>[Hey {first}, are you still coming on Saturday?|
Hey {first}, kommst du am Samstag noch?|Salut {first}, tu viens toujours samedi ?|
Oye {first}, ¿sigues viniendo el sábado?|Ehi {first}, vieni ancora sabato?|
Hé {first}, kom je zaterdag nog?]</div>
<div class=out>[Yes! I’m bringing {first3}. Where do you live now?|
Ja! Ich bringe {first3} mit. Wo wohnst du jetzt?|
Oui ! Je viens avec {first3}. Tu habites où maintenant ?|¡Sí! Voy con {first3}. ¿Dónde vives ahora?|
Sì! Porto anche {first3}. Dove abiti adesso?|Ja! Ik neem {first3} mee. Waar woon je nu?]</div>
<div class=in>{address2}. [Ring at|Klingel bei|Sonne chez|Llama donde pone|Citofona a|
Bel aan bij] {last2}</div>
<div class=out>[Great. What do I owe you for the present?|Super. Was schulde ich dir fürs Geschenk?|
Super. Je te dois combien pour le cadeau ?|Genial. ¿Cuánto te debo del regalo?|
Perfetto. Quanto ti devo per il regalo?|Top. Wat krijg je voor het cadeau?]</div>
<div class=in>[Twenty, but {name4} paid, so send it to|Zwanzig, aber {name4} hat bezahlt, also an|
Vingt, mais c’est {name4} qui a payé, envoie sur|Veinte, pero pagó {name4}, mándalo a|
Venti, ma ha pagato {name4}, mandali a|Twintig, maar {name4} heeft betaald, dus naar] {iban4}</div>
<div class=out>[Done. My new number is|Erledigt. Meine neue Nummer ist|
C’est fait. Mon nouveau numéro :|Hecho. Mi número nuevo es|Fatto. Il mio nuovo numero è|
Gedaan. Mijn nieuwe nummer is] {phone}</div>
<div class=in>[Thanks, love to {first3}|Danke, Grüße an {first3}|Merci, bises à {first3}|
Gracias, besos a {first3}|Grazie, saluta {first3}|Dank je, groetjes aan {first3}]</div>
<f>=<small>{write}</small></f></section></main>
"""
MAILBOX = """
<nav><b>{brand} Mail</b><span>{search}</span><span>{settings}</span><span>{email}</span></nav>
<main><menu><span>{inbox}</span><span>{sent}</span><span>{drafts}</span><span>Spam</span></menu>
"""
MAIL = (
    MAILBOX
    + """
<section><h1>[Your tenancy agreement|Ihr Mietvertrag|Votre contrat de location|
Su contrato de alquiler|Il suo contratto di affitto|Uw huurcontract]</h1>
<div class=item>{avatar}<div><b>{name2}</b> &lt;{email2}&gt;<br><small>[To|An|À|Para|A|
Aan]: {name}, {name3}</small></div><small>{time}</small></div><p>{hello} {first},</p>
<p>[The flat at {address} is yours from next month. The contract names {name}, born on
{birth_date}, with {name3} as guarantor.|
die Wohnung {address} ist ab nächstem Monat frei. Im Vertrag steht {name}, geboren am {birth_date},
und {name3} bürgt.|Le logement du {address} est à vous le mois prochain. Le bail est au nom de
{name}, né le {birth_date}, avec {name3} comme garant.|
El piso de {address} es suyo desde el mes que viene. El contrato va a nombre de {name}, nacido el
{birth_date}, con {name3} como avalista.|
L’alloggio in {address} è suo dal mese prossimo. Il contratto è intestato a {name}, nato il
{birth_date}, con {name3} come garante.|
De woning aan {address} is volgende maand vrij. Het contract staat op naam van {name}, geboren op
{birth_date}, met {name3} als borg.]</p>
<p>[Please sign both copies and pay the deposit into|
Bitte beide Exemplare unterschreiben und die Kaution überweisen auf|
Merci de signer les deux exemplaires et de verser la caution sur|
Firme las dos copias e ingrese la fianza en|Firmi entrambe le copie e versi la cauzione su|
Teken beide exemplaren en maak de waarborgsom over naar] {iban2}.</p>
<p>{regards},<br>{name2}<br>{phone2}</p><button>{reply}</button></section></main>
"""
)
INBOX = (
    MAILBOX
    + """
<section><h2>{inbox}</h2>
<div class=item>{avatar}<div><b>{name2}</b><br>[Call me back on {phone2} about the car|
Ruf mich wegen des Autos unter {phone2} an|Rappelle-moi au {phone2} pour la voiture|
Llámame al {phone2} por lo del coche|Richiamami al {phone2} per la macchina|
Bel me op {phone2} over de auto]</div><small>{time}</small></div><hr>
<div class=item>{avatar}<div><b>{brand} Air</b><br>{l_booking} {booking} –
{name}</div><small>{time}</small></div><hr>
<div class=item>{avatar}<div><b>{first3}, {first4}</b><br>[Photos from {first5}’s birthday|
Fotos vom Geburtstag von {first5}|Photos de l’anniversaire de {first5}|
Fotos del cumpleaños de {first5}|Foto del compleanno di {first5}|
Foto’s van de verjaardag van {first5}]</div><small>{day}</small></div><hr>
<div class=item>{avatar}<div><b>{brand}</b><br>[Your temporary password is|
Ihr vorläufiges Passwort lautet|Votre mot de passe provisoire est|Tu contraseña temporal es|
La tua password temporanea è|Je tijdelijke wachtwoord is]
{password}</div><small>{day}</small></div><hr>
<div class=item>{avatar}<div><b>{name6}</b><br>[We have moved!|Wir sind umgezogen!|
Nous avons déménagé !|¡Nos hemos mudado!|Abbiamo traslocato!|
We zijn verhuisd!] {address6}</div><small>{day}</small></div>
<x2><hr><div class=item>{avatar}<div><b>{brand}</b><br>{offers}: {product},
{price}</div><small>{day}</small></div></x2></section></main>
"""
)
LETTER = """
<main><section class=paper><h2>[Department of Cardiology|Klinik für Kardiologie|
Service de cardiologie|Servicio de Cardiología|Reparto di Cardiologia|Afdeling Cardiologie]</h2><hr>
<p>{name}<br>{street}<br>{place}</p><p align=right>{day}</p>
<r>{l_born}={birth_date}</r><r>{l_patient}={patient}</r>
<p>[Dear Ms|Sehr geehrte Frau|Chère Madame|Estimada Sra.|Gentile Sig.ra|Geachte mevrouw] {last},</p>
<p>[You were referred to us by Dr|Sie wurden überwiesen von Dr.|
Vous nous avez été adressée par le Dr|Nos la ha derivado el Dr.|Ci è stata inviata dal Dott.|
U bent naar ons verwezen door dr.] {name2}.
<q>[The tests confirm atrial fibrillation and high blood pressure. Please take bisoprolol 5 mg
every morning.|Die Untersuchung bestätigt Vorhofflimmern und Bluthochdruck. Bitte nehmen Sie
morgens Bisoprolol 5 mg.|Les examens confirment une fibrillation auriculaire et une hypertension.
Prenez 5 mg de bisoprolol le matin.|
Las pruebas confirman fibrilación auricular e hipertensión. Tome bisoprolol 5 mg cada mañana.|
Gli esami confermano fibrillazione atriale e ipertensione. Prenda bisoprololo 5 mg ogni mattina.|
Het onderzoek bevestigt boezemfibrilleren en hoge bloeddruk. Neem elke ochtend bisoprolol 5
mg.]</q></p>
<p>[Please bring this letter to your next visit. If we can’t reach you, we will call {name3} on
{phone3}.|Bitte bringen Sie diesen Brief zum nächsten Termin mit. Notfalls rufen wir {name3} unter
{phone3} an.|Apportez ce courrier à votre prochaine visite. Au besoin, nous appellerons {name3} au
{phone3}.|Traiga esta carta a su próxima cita. Si no la localizamos, llamaremos a {name3} al
{phone3}.|Porti questa lettera alla prossima visita. Se necessario chiameremo {name3} al {phone3}.|
Neem deze brief mee naar uw volgende afspraak. Zo nodig bellen wij {name3} op {phone3}.]</p>
<p>{regards},<br>{name4}</p></section></main>
"""
CUSTOMERS = """
<nav><b>{brand}
CRM</b><span>{overview}</span><span>{documents}</span><span>{settings}</span><span>{name}</span>
</nav>
<main><section><h1>[Customers|Kunden|Clients|Clientes|Clienti|Klanten]</h1>
<f>=<small>{search}</small></f>
<table><tr><th>{l_name}<th>{l_email}<th>{l_phone}<th>{l_town}<th>[Last order|Letzter Kauf|
Dernier achat|Última compra|Ultimo ordine|Laatste aankoop]<th>{status}
<x9>
<tr><td><a>{name#}</a><td>{email#}<td>{phone#}<td>{town#}<td>{product}<td>{state}</x9></table>
<button>{print}</button></section></main>
"""
EMPLOYEE = """
<nav><b>{brand} People</b><span>{search}</span><span>{help}</span><span>{sign_out}</span></nav>
<main>
<menu><span>{overview}</span><span>{documents}</span><span>{messages}</span><span>{settings}</span>
</menu>
<section><div class=item>{avatar}<h1>{name}</h1></div><small>[Senior Account Manager|
Leitung Vertrieb|Responsable Grands Comptes|Responsable de Ventas|Responsabile Vendite|
Senior Accountmanager]</small>
<r>[Employee ID|Personalnummer|Matricule|N.º de empleado|Matricola|Personeelsnummer]={staff}</r>
<r>{l_born}={birth_date}</r><r>{l_national}={national}</r>
<r>{l_address}={address}</r><r>{l_email}={email}</r><r>IBAN={iban}</r>
<r>[Monthly salary|Monatsgehalt|Salaire mensuel|Salario mensual|Stipendio mensile|
Maandsalaris]=<q>{amount}</q></r><r>{status}={state}</r><button>{save}</button></section>
<aside><h2>[Emergency Contact|Notfallkontakt|Contact d’urgence|Contacto de emergencia|
Contatto di emergenza|Noodcontact]</h2><p>{name2}<br>{phone2}</p><hr>
<p>[{name3} approved {first}’s leave on|{name3} genehmigte den Urlaub von {first} am|
{name3} a validé le congé de {first} le|{name3} aprobó las vacaciones de {first} el|
{name3} ha approvato le ferie di {first} il|
{name3} keurde het verlof van {first} goed op] {day}.</p></aside></main>
"""
BOARDING = """
<nav><b>{brand} Air</b><span>Check-in</span><span>{help}</span></nav>
<main><section><h2>[Boarding Pass|Bordkarte|Carte d’embarquement|Tarjeta de embarque|
Carta d’imbarco|Instapkaart]</h2><h1>AMS – LIS</h1>
<small>[Passenger|Fluggast|Passager|Pasajero|Passeggero|Passagier]</small><h2>{ticket_name}</h2>
<table><tr><th>[Flight|Flug|Vol|Vuelo|Volo|Vlucht]<th>{l_date}<th>Gate<th>[Seat|Sitz|Siège|Asiento|
Posto|Stoel]<tr><td>NV 14{count}<td>{day}<td>B{count}<td>{count}C</table>
<r>{l_booking}={booking}</r><r>E-ticket={ticket}</r><r>[Passport|Reisepass|Passeport|Pasaporte|
Passaporto|Paspoort]={passport}</r><button>{print}</button></section>
<aside><p>[{first}, the gate closes 20 minutes before departure. One small cabin bag is included.|
{first}, das Gate schließt 20 Minuten vor Abflug. Ein kleines Handgepäck ist inklusive.|
{first}, la porte ferme 20 minutes avant le départ. Un petit bagage est inclus.|
{first}, la puerta cierra 20 minutos antes de la salida. Se incluye un bolso de mano.|
{first}, il gate chiude 20 minuti prima della partenza. È incluso un bagaglio piccolo.|
{first}, de gate sluit 20 minuten voor vertrek. Kleine handbagage is inbegrepen.]</p>
<p>[Also on booking {booking}|Ebenfalls in Buchung {booking}|Aussi sur le dossier {booking}|
También en la reserva {booking}|Anche nella prenotazione {booking}|
Ook op boeking {booking}]: {name2}</p></aside></main>
"""
TERMINAL = """
<nav><b>Terminal</b><span>bash</span><span>{settings}</span></nav>
<pre><a>~/shop$</a> git log -1<br>Author: {name} &lt;{email}&gt;<br>[Fix rounding in the basket|
Rundung im Warenkorb korrigiert|Corrige l’arrondi du panier|Corrige el redondeo de la cesta|
Corregge i totali del carrello|Herstel afronding in winkelwagen]<br><br><a>~/shop$</a> cat .env<br>#
[Production settings|Einstellungen für Produktion|Réglages de production|Ajustes de producción|
Impostazioni di produzione|Instellingen voor productie]<br>NODE_ENV=production<br>LOG_LEVEL=info
<br>DB_PORT=5432<br><q>DB_PASSWORD=</q>{password}<br><q>SESSION_SECRET=</q>{token}
<br><q>REDIS_URL=redis://app:</q>{password2}<q>@cache:6379</q><br>CACHE_TTL=3600<br>
<br><a>~/shop$</a> <q>curl -H "Authorization: Bearer</q> {token2}<q>" $API/orders</q><br>HTTP/2
200<br><a>~/shop$</a> <q>mysql -u root -p</q>{password}<br>Welcome to the MySQL monitor.
<br><a>~/shop$</a> npm run build<br>Compiled 214 modules in 3.8 s</pre>
"""
CODES = """
<nav>{avatar}<b>{brand}</b><span>SMS</span></nav><main><section><small>{day} {time}</small>
<div class=in>[Your verification code is {code}. It expires in 10 minutes.|
Ihr Bestätigungscode lautet {code}. Er gilt 10 Minuten.|
Votre code de vérification est {code}. Il expire dans 10 minutes.|
Tu código de verificación es {code}. Caduca en 10 minutos.|
Il tuo codice di verifica è {code}. Scade tra 10 minuti.|
Je verificatiecode is {code}. Deze is 10 minuten geldig.]</div><small>{day} {time}</small>
<div class=in>{code2} [is your sign-in code. We will never call to ask for it.|
ist Ihr Anmeldecode. Wir fragen nie telefonisch danach.|
est votre code de connexion. Nous ne le demanderons jamais.|
es tu código de acceso. Nunca te lo pediremos por teléfono.|
è il tuo codice di accesso. Non te lo chiederemo mai.|
is je inlogcode. We vragen er nooit telefonisch om.]</div><small>{time}</small>
<div class=in>{hello} {first}, [enter {code3} to approve a payment to {name2}.|
mit {code3} bestätigen Sie die Zahlung an {name2}.|
saisissez {code3} pour valider le paiement à {name2}.|
introduce {code3} para autorizar el pago a {name2}.|
inserisci {code3} per autorizzare il pagamento a {name2}.|
voer {code3} in om de betaling aan {name2} goed te keuren.]</div>
<f>=<small>{write}</small></f></section></main>
"""

ALL = (
    Layout("checkout", CHECKOUT),
    Layout("order", ORDER),
    Layout("transfer", TRANSFER),
    Layout("chat", CHAT),
    Layout("mail", MAIL),
    Layout("inbox", INBOX),
    Layout("letter", LETTER),
    Layout("customers", CUSTOMERS, DESKTOPS),
    Layout("employee", EMPLOYEE),
    Layout("boarding", BOARDING),
    Layout("terminal", TERMINAL, DESKTOPS),
    Layout("codes", CODES, PHONES),
)
