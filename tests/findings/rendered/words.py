"""Labels that several layouts share, in six languages. A semicolon parts alternatives."""

WORDS = {
    "l_name": "Full name|Name|Nom complet|Nombre completo|Nome e cognome|Naam",
    "l_first": "First name|Vorname|Prénom|Nombre|Nome|Voornaam",
    "l_last": "Last name|Nachname|Nom|Apellidos|Cognome|Achternaam",
    "l_address": "Address|Anschrift|Adresse|Dirección|Indirizzo|Adres",
    "l_town": "City|Ort|Ville|Localidad|Città|Plaats",
    "l_postcode": "Postcode|PLZ|Code postal|Código postal|CAP|Postcode",
    "l_email": "Email|E-Mail|Adresse e-mail|Correo electrónico|E-mail|E-mailadres",
    "l_phone": (
        "Phone|Telefon|Téléphone|Teléfono|Telefono|Telefoon; Mobile|Handy|Portable|"
        "Móvil|Cellulare|Mobiel"
    ),
    "l_born": (
        "Date of birth|Geburtsdatum|Date de naissance|Fecha de nacimiento|"
        "Data di nascita|Geboortedatum"
    ),
    "l_card": (
        "Card number|Kartennummer|Numéro de carte|Número de tarjeta|Numero della carta|Kaartnummer"
    ),
    "l_expiry": "Expiry date|Gültig bis|Expiration|Caducidad|Scadenza|Vervaldatum",
    "l_cvv": (
        "Security code|Prüfnummer|Cryptogramme|Código de seguridad|Codice di sicurezza|"
        "Beveiligingscode; CVC|CVC|CVV|CVV|CVV|CVC"
    ),
    "l_password": "Password|Passwort|Mot de passe|Contraseña|Password|Wachtwoord",
    "l_national": (
        "Social security no.|Versicherungsnummer|N° de sécurité sociale|DNI|Codice fiscale|BSN"
    ),
    "l_patient": (
        "Patient no.|Patienten-Nr.|N° de patient|N.º de historia|N. paziente|Patiëntnummer"
    ),
    "l_account": (
        "Account number|Kontonummer|N° de compte|N.º de cuenta|Numero di conto|Rekeningnummer"
    ),
    "l_customer": "Customer no.|Kundennummer|N° client|N.º de cliente|Codice cliente|Klantnummer",
    "l_booking": (
        "Booking reference|Buchungscode|Référence de réservation|Localizador|"
        "Codice di prenotazione|Boekingsnummer"
    ),
    "l_date": "Date|Datum|Date|Fecha|Data|Datum",
    "l_amount": "Amount|Betrag|Montant|Importe|Importo|Bedrag",
    "balance": (
        "Available balance|Kontostand|Solde disponible|Saldo disponible|"
        "Saldo disponibile|Beschikbaar saldo"
    ),
    "total": "Total|Gesamt|Total|Total|Totale|Totaal",
    "status": "Status|Status|Statut|Estado|Stato|Status",
    "state": (
        "Active|Aktiv|Actif|Activo|Attivo|Actief; Pending|Ausstehend|En attente|"
        "Pendiente|In attesa|In afwachting; Closed|Geschlossen|Clôturé|Cerrado|Chiuso|"
        "Gesloten"
    ),
    "home": "Home|Startseite|Accueil|Inicio|Home|Home",
    "help": "Help|Hilfe|Aide|Ayuda|Aiuto|Hulp",
    "search": "Search|Suchen|Rechercher|Buscar|Cerca|Zoeken",
    "settings": "Settings|Einstellungen|Paramètres|Ajustes|Impostazioni|Instellingen",
    "sign_in": "Sign in|Anmelden|Se connecter|Iniciar sesión|Accedi|Inloggen",
    "sign_out": "Sign out|Abmelden|Déconnexion|Cerrar sesión|Esci|Uitloggen",
    "save": "Save changes|Speichern|Enregistrer|Guardar cambios|Salva|Opslaan",
    "next": "Continue|Weiter|Continuer|Continuar|Continua|Doorgaan",
    "cancel": "Cancel|Abbrechen|Annuler|Cancelar|Annulla|Annuleren",
    "print": (
        "Download PDF|PDF herunterladen|Télécharger le PDF|Descargar PDF|"
        "Scarica il PDF|Pdf downloaden"
    ),
    "reply": "Reply|Antworten|Répondre|Responder|Rispondi|Beantwoorden",
    "write": (
        "Type a message|Nachricht schreiben|Écrire un message|Escribe un mensaje|"
        "Scrivi un messaggio|Typ een bericht"
    ),
    "hello": "Hi|Hallo|Bonjour|Hola|Ciao|Hoi",
    "regards": (
        "Kind regards|Mit freundlichen Grüßen|Cordialement|Un saludo|Cordiali saluti|"
        "Met vriendelijke groet"
    ),
    "basket": "Basket|Warenkorb|Panier|Cesta|Carrello|Winkelwagen",
    "offers": "Special Offers|Angebote|Promotions|Ofertas|Offerte|Aanbiedingen",
    "delivery": (
        "Delivery address|Lieferadresse|Adresse de livraison|Dirección de envío|"
        "Indirizzo di consegna|Bezorgadres"
    ),
    "payment": "Payment|Zahlung|Paiement|Pago|Pagamento|Betaling",
    "summary": (
        "Order Summary|Bestellübersicht|Récapitulatif|Resumen del pedido|"
        "Riepilogo ordine|Besteloverzicht"
    ),
    "overview": "Overview|Übersicht|Aperçu|Resumen|Panoramica|Overzicht",
    "documents": "Documents|Dokumente|Documents|Documentos|Documenti|Documenten",
    "messages": "Messages|Nachrichten|Messages|Mensajes|Messaggi|Berichten",
    "inbox": "Inbox|Posteingang|Boîte de réception|Recibidos|Posta in arrivo|Postvak IN",
    "sent": "Sent|Gesendet|Envoyés|Enviados|Inviata|Verzonden",
    "drafts": "Drafts|Entwürfe|Brouillons|Borradores|Bozze|Concepten",
    "legal": (
        "Privacy · Terms of use · Cookies|Datenschutz · AGB · Impressum|"
        "Confidentialité · Mentions légales|Privacidad · Aviso legal · Cookies|"
        "Privacy · Condizioni d’uso · Cookie|Privacy · Voorwaarden · Cookies"
    ),
    "brand": ";".join(
        "|".join([name] * 6) for name in ("Norvia", "Lumeo", "Kestrel", "Altura", "Brio")
    ),
    "product": """Oak Desk Lamp|Schreibtischlampe Eiche|Lampe de bureau en chêne|
        Lámpara de roble|Lampada in rovere|Eiken bureaulamp;
        Wireless Headphones|Kabellose Kopfhörer|Casque sans fil|Auriculares inalámbricos|
        Cuffie senza fili|Draadloze koptelefoon;
        Linen Shirt, Navy|Leinenhemd, Marine|Chemise en lin, marine|Camisa de lino azul|
        Camicia di lino blu|Linnen overhemd;
        Espresso Maker 600 ml|Espressokocher 600 ml|Cafetière 600 ml|Cafetera 600 ml|
        Caffettiera 600 ml|Percolator 600 ml;
        Trail Running Shoes|Laufschuhe Trail|Chaussures de trail|Zapatillas de montaña|
        Scarpe da corsa|Hardloopschoenen;
        Wool Blanket Oslo|Wolldecke Oslo|Plaid en laine Oslo|Manta de lana Oslo|
        Coperta di lana Oslo|Wollen deken Oslo;
        USB-C Charger 65 W|USB-C-Ladegerät 65 W|Chargeur USB-C 65 W|Cargador USB-C 65 W|
        Caricatore USB-C 65 W|USB-C-lader 65 W;
        Cast Iron Pan|Gusseiserne Pfanne|Poêle en fonte|Sartén de hierro|Padella in ghisa|
        Gietijzeren pan""",
}
