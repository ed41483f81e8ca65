"""Pages that show nobody's details. layout.py explains the notation."""

from tests.findings.rendered.layout import Layout

SITE = "<nav><b>{brand}</b><span>{search}</span><span>{sign_in}</span><span>{help}</span></nav>"
SIGN_UP = (
    SITE
    + """
<main><section class=paper><h1>[Create your account|Konto erstellen|Créez votre compte|
Crea tu cuenta|Crea il tuo account|Account aanmaken]</h1>
<div class=row><f>{l_first}=</f><f>{l_last}=</f></div><f>{l_email}=</f>
<f>{l_born}=<small>[DD/MM/YYYY|TT.MM.JJJJ|JJ/MM/AAAA|DD/MM/AAAA|GG/MM/AAAA|
DD-MM-JJJJ]</small></f><f>{l_password}=</f>
<small>[Password must have at least 12 characters.|Das Passwort braucht mindestens 12 Zeichen.|
Le mot de passe doit compter 12 caractères.|La contraseña debe tener al menos 12 caracteres.|
La password deve avere almeno 12 caratteri.|
Het wachtwoord moet minstens 12 tekens hebben.]</small><br>
<button>{next}</button></section></main><footer>{legal}</footer>
"""
)
EMPTY_CHECKOUT = (
    SITE
    + """
<main><section><h2>{delivery}</h2><f>{l_name}=</f><f>{l_address}=</f><div class=row>
<f>{l_postcode}=</f><f>{l_town}=</f></div><f>{l_phone}=</f>
<h2>{payment}</h2><f>{l_card}=</f><div class=row><f>{l_expiry}=<small>[MM/YY|MM/JJ|MM/AA|MM/AA|
MM/AA|MM/JJ]</small></f><f>{l_cvv}=</f></div><button>{next}</button></section>
<aside><h2>{summary}</h2><x2><div
class=item>{picture}<div>{product}</div><b>{price}</b></div></x2>
<r>{total}={price}</r></aside></main>
"""
)
SETTINGS = """
<nav><b>{settings}</b><span>{help}</span></nav><main>
<menu><span>{overview}</span><span>{messages}</span><span>{payment}</span><span>{l_password}</span>
</menu><section><h1>{settings}</h1>
<div class=item><i class=switch></i><div>[Dark Mode|Dunkles Design|Mode sombre|Modo oscuro|
Tema scuro|Donkere modus]</div></div>
<div class=item><i class=switch></i><div>[Two-step verification|Bestätigung in zwei Schritten|
Validation en deux étapes|Verificación en dos pasos|Verifica in due passaggi|
Verificatie in twee stappen]<br><small>[Ask for a code on each new device|
Auf neuen Geräten nach einem Code fragen|Demander un code sur tout nouvel appareil|
Pedir un código en cada dispositivo nuevo|Chiedi un codice su ogni nuovo dispositivo|
Vraag op elk nieuw apparaat om een code]</small></div></div>
<div class=item><i class=switch></i><div>[Save addresses and cards|Adressen und Karten speichern|
Enregistrer adresses et cartes|Guardar direcciones y tarjetas|Salva indirizzi e carte|
Adressen en kaarten opslaan]</div></div>
<f>[Language|Sprache|Langue|Idioma|Lingua|Taal]=[English|Deutsch|Français|Español|Italiano|
Nederlands]</f><f>[Time zone|Zeitzone|Fuseau horaire|Zona horaria|Fuso orario|
Tijdzone]=Europe/Berlin (UTC+1)</f><r>Version=4.{count}.2 (build 2048{count})</r>
<button>{save}</button><button>{cancel}</button></section></main>
"""
ARTICLE = (
    SITE
    + """
<main><section class=paper><small>{day}</small><h1>[Why Night Trains Are Back|
Warum der Nachtzug zurück ist|Le retour des trains de nuit|Vuelven los trenes nocturnos|
Il ritorno dei treni notturni|De nachttrein is terug]</h1>{picture}
<p>[Ten years ago the sleeper seemed finished. Today the beds between Vienna and Paris sell out
weeks ahead, and operators have ordered 33 new trains.|
Vor zehn Jahren schien der Schlafwagen am Ende. Heute sind die Betten zwischen Wien und Paris
Wochen vorher ausgebucht, und 33 neue Züge sind bestellt.|
Il y a dix ans, le wagon-lit semblait condamné. Aujourd’hui, les couchettes entre Vienne et Paris
partent des semaines à l’avance et 33 rames sont commandées.|
Hace diez años el coche cama parecía acabado. Hoy las literas entre Viena y París se agotan con
semanas de antelación y hay 33 trenes encargados.|
Dieci anni fa il vagone letto sembrava finito. Oggi le cuccette tra Vienna e Parigi si esauriscono
con settimane di anticipo e sono stati ordinati 33 treni.|
Tien jaar geleden leek de slaaptrein voorbij. Nu zijn de bedden tussen Wenen en Parijs weken vooraf
uitverkocht en zijn er 33 nieuwe treinen besteld.]</p>
<p>[Readers of Agatha Christie may miss the dining car, but most passengers just want to wake up
somewhere else.|Wer Agatha Christie liest, vermisst den Speisewagen, doch die meisten wollen nur
woanders aufwachen.|Les lecteurs d’Agatha Christie regretteront le wagon-restaurant, mais la
plupart veulent juste se réveiller ailleurs.|
Los lectores de Agatha Christie añorarán el vagón restaurante, pero casi todos solo quieren
despertar en otro lugar.|I lettori di Agatha Christie rimpiangeranno il vagone ristorante, ma ai
più basta svegliarsi altrove.|
Lezers van Agatha Christie missen het restauratierijtuig, maar de meesten willen gewoon ergens
anders wakker worden.]</p></section></main><footer>{legal}</footer>
"""
)
SHOP = (
    SITE
    + """
<main><menu><span>{offers}</span><span>{home}</span><span>{basket}</span></menu><section>
<h1>{offers}</h1>
<p>[Free delivery and returns within 30 days|Kostenloser Versand und 30 Tage Rückgabe|
Livraison offerte et retours sous 30 jours|Envío gratis y devolución en 30 días|
Spedizione gratuita e reso entro 30 giorni|Gratis bezorging en 30 dagen retour]</p>
<div class=grid><x8><div>{picture}{product}<br><small>Art. 70#4{count}</small>
<br><b>{price}</b></div></x8></div></section></main><footer>{legal}</footer>
"""
)
DOCS = (
    SITE
    + """
<main>
<menu><span>API</span><span>{overview}</span><span>SDK</span><span>Webhooks</span></menu>
<section><h1>[Authentication|Authentifizierung|Authentification|Autenticación|Autenticazione|
Authenticatie]</h1>
<p>[Every request needs an API key. Keep the key in an environment variable, and never commit it.|
Jede Anfrage braucht einen API-Schlüssel. Er gehört in eine Umgebungsvariable und nie ins
Repository.|Chaque requête exige une clé API. Gardez-la dans une variable d’environnement, hors du
dépôt.|Cada petición necesita una clave de API. Guárdala en una variable de entorno, fuera del
repositorio.|Ogni richiesta vuole una chiave API. Tienila in una variabile d’ambiente, fuori dal
repository.|Elk verzoek heeft een API-sleutel nodig. Bewaar die in een omgevingsvariabele, buiten
de repository.]</p>
<pre>export API_KEY=&lt;your-api-key&gt;<br>client =
Client(token=os.getenv("API_KEY"))<br>client.orders.list(limit=20)</pre>
<table><tr><th>{status}<th>HTTP<tr><td>200<td>OK<tr><td>401<td>Unauthorized<tr><td>429<td>Too Many
Requests</table></section></main>
"""
)
RECIPE = (
    SITE
    + """
<main><section><h1>[Apple Crumble|Apfelstreusel|Crumble aux pommes|Crumble de manzana|
Crumble di mele|Appelkruimel]</h1>{picture}
<ol><li>[Heat the oven to 180 °C and slice the apples.|
Den Ofen auf 180 °C vorheizen und die Äpfel schneiden.|
Préchauffez le four à 180 °C et coupez les pommes.|Calienta el horno a 180 °C y corta las manzanas.|
Scalda il forno a 180 °C e affetta le mele.|Verwarm de oven tot 180 °C en snijd de appels.]
<li>[Rub the butter into the flour and sugar, scatter over the fruit and bake for 35 minutes.|
Butter, Mehl und Zucker verreiben, über das Obst streuen und 35 Minuten backen.|
Sablez le beurre, la farine et le sucre, couvrez les fruits et enfournez 35 minutes.|
Mezcla mantequilla, harina y azúcar, cubre la fruta y hornea 35 minutos.|
Lavora burro, farina e zucchero, copri la frutta e inforna per 35 minuti.|
Wrijf boter, bloem en suiker fijn, strooi over het fruit en bak 35 minuten.]</ol>
<button>{print}</button></section>
<aside><h2>[Ingredients|Zutaten|Ingrédients|Ingredientes|Ingredienti|Ingrediënten]</h2>
<p>4 Granny Smith<br>200 g [flour|Mehl|de farine|de harina|di farina|bloem]<br>125 g [butter|Butter|
de beurre|de mantequilla|di burro|boter]<br>90 g [sugar|Zucker|de sucre|de azúcar|di zucchero|
suiker]</p></aside></main>
"""
)
LICENCE = """
<main><section class=paper><h1>[Licence Agreement|Lizenzvertrag|Contrat de licence|
Contrato de licencia|Contratto di licenza|
Licentieovereenkomst]</h1><small>Version 2.1, {day}</small>
<p>1. [You may install and use the Software on any device that you own. You may not sell it or
remove this notice.|Sie dürfen die Software auf allen eigenen Geräten nutzen. Sie dürfen sie nicht
verkaufen und diesen Hinweis nicht entfernen.|
Vous pouvez utiliser le Logiciel sur tous vos appareils. Vous ne pouvez ni le vendre ni retirer cet
avis.|Puede usar el Software en todos sus dispositivos. No puede venderlo ni retirar este aviso.|
È consentito usare il Software su tutti i propri dispositivi. È vietato venderlo o rimuovere questo
avviso.|U mag de Software op al uw apparaten gebruiken. U mag deze niet verkopen of deze melding
verwijderen.]</p>
<p>2. [The Licensor processes your name, address and bank details only to perform this Agreement,
under Regulation (EU) 2016/679.|
Der Lizenzgeber verarbeitet Name, Anschrift und Bankdaten nur zur Erfüllung dieses Vertrags, gemäß
Verordnung (EU) 2016/679.|Le Concédant ne traite vos nom, adresse et coordonnées bancaires que pour
exécuter ce Contrat, selon le règlement (UE) 2016/679.|
El Licenciante solo trata su nombre, dirección y datos bancarios para cumplir este Contrato, según
el Reglamento (UE) 2016/679.|Il Licenziante tratta nome, indirizzo e dati bancari solo per eseguire
il Contratto, secondo il Regolamento (UE) 2016/679.|
De Licentiegever verwerkt uw naam, adres en bankgegevens alleen voor deze Overeenkomst, volgens
Verordening (EU) 2016/679.]</p>
<p>3. [THE SOFTWARE COMES WITHOUT ANY WARRANTY.|JEDE GEWÄHRLEISTUNG IST AUSGESCHLOSSEN.|
LE LOGICIEL EST FOURNI SANS GARANTIE.|EL SOFTWARE SE ENTREGA SIN GARANTÍA.|
IL SOFTWARE È FORNITO SENZA GARANZIA.|DE SOFTWARE WORDT ZONDER GARANTIE GELEVERD.]</p>
<button>{next}</button><button>{cancel}</button></section></main>
"""

ALL = (
    Layout("sign_up", SIGN_UP),
    Layout("empty_checkout", EMPTY_CHECKOUT),
    Layout("settings", SETTINGS),
    Layout("article", ARTICLE),
    Layout("shop", SHOP),
    Layout("docs", DOCS),
    Layout("recipe", RECIPE),
    Layout("licence", LICENCE),
)
