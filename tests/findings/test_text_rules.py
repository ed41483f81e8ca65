import pytest
from hypothesis import given
from hypothesis import strategies as st
from stdnum import iban, luhn

from privacy_guard.findings.codes import what_it_holds
from privacy_guard.findings.text.matching import matches
from privacy_guard.findings.text.passage import Passage

# In two parts, so that no scanner takes this file for a leak.
AWS = "AKIA" + "Q3EGV7TJW2LM5RZX"
GITHUB = "ghp" + "_R4nd0mT0k3nF0rT3st1ngPurp0s3s0n1yAb9"


def warned(text, *labels, **context):
    return [m.kind for m in matches(Passage(text, labels, **context)) if m.warn]


@pytest.mark.parametrize(
    ("kind", "text"),
    [
        ("card_number", "Card 4539 1488 0343 6467"),
        ("card_number", "4539148803436467"),
        ("card_number", "4539-1488-0343-6467 12/28"),
        ("card_number", "4539 1488 0343 6467 123"),
        ("card_number", "4539 1488 O343 6467"),
        ("card_number", "3782 822463 10005"),
        ("card_number", "Card no.5555 5555 5555 4444"),
        ("card_number", "Order paid with 2223 0031 2200 3222"),
        ("iban", "IBAN: DE89 3704 0044 0532 0130 00 BIC COBADEFF"),
        ("iban", "gb82west12345698765432"),
        ("iban", "IBANFR14 2004 1010 0505 0001 3M02 606"),
        ("iban", "NL91 ABNA O417 1643 00"),
        ("id_document", "P<UTOERIKSSON<<ANNA<MARIA<<<<<<<<<<<<<<<<<<<"),
        ("id_document", "L898902C36UTO7408122F1204159ZE184226B<<<<<10"),
        ("id_document", "I<UTOD231458907<<<<<<<<<<<<<<<"),
        ("id_document", "ERIKSSON<<ANNA<MARIA<<<<<<<<<<"),
        ("id_document", "SSN: 219-09-9999"),
        ("secret", f"export AWS_ACCESS_KEY_ID={AWS}"),
        ("secret", f"$ echo {GITHUB}"),
        ("secret", "aws_secret_access_key = k9Lm2Qv8/Zx4Tb7Rw1+Yc5Hn3Df6Gs0Jp2Ue8Ao"),
        ("secret", "-----BEGIN OPENSSH PRIVATE KEY-----"),
        ("secret", "postgres://app:s3cr3tpw@db.internal/main"),
        ("secret", "Wi-Fi password: Tulip2024!"),
        ("secret", "Password: correcthorsebattery"),
        ("secret", "my password is hunter22"),
        ("secret", 'DB_PASSWORD="swordfish"'),
        ("secret", "PIN: 4821"),
        ("secret", "Password: $ummerrain19"),
        ("secret", "Passwort: M@rta.77x"),
        ("secret", "Password: Openyourmind4"),
        ("secret", "Passphrase: violet anchor tuesday marble"),
        ("secret", "export ADMIN_PASSW0RD=hT4kq9Zw"),
        ("secret", "SMTP_PASS=hT4kq9Zw"),
        ("secret", "MAPS_KEY=9fK2mQ7xLp04ZtRw"),
        ("secret", "curl --user ida:hT4kq9Zw https://example.org"),
        ("secret", "mysql -u root -phT4kq9Zw shop"),
        ("secret", "sshpass -p 'hT4kq9Zw' ssh backup"),
        ("secret", "Authorization: Basic aWRhOmhUNGtxOVp3"),
        ("phone", "01.47.31.02.87"),
        ("email", "Write to marta.k@example.org today"),
        ("email", "john.doe@gmail.com"),
        ("phone", "(415) 555-0142"),
        ("phone", "Call me on 07700 900123"),
        ("phone", "+44 20 7946 0958"),
        ("phone", "06 12 34 56 78"),
        ("phone", "Tel. 030/1234567"),
        ("phone", "+1-415-555-0142x123"),
        ("address", "48 Juniper Street, Apt 4"),
        ("address", "123 Main Street"),
        ("address", "I live at 221B Baker Street now"),
        ("address", "98 Justin Court, South Karenbury"),
        ("address", "North Sara, OR 71732"),
        ("address", "Lindenstraße 12"),
        ("address", "Berliner Straße 7a"),
        ("address", "12 rue de la Paix"),
        ("address", "Via Giuseppe Verdi 18"),
        ("address", "P.O. Box 118"),
    ],
)
def test_private_text_warns_as_its_kind_alone(kind, text):
    assert warned(text) == [kind]


@pytest.mark.parametrize(
    "text",
    [
        "4539 1488 0343 6468",
        "9400 4539 1488 0343 6467 00",
        "4539 1488 0343 6467 0012",
        "Tracking number: 4539 1488 0343 6467",
        "IMEI 490154203237518",
        "0000 0000 0000 0000",
        "**** **** **** 6467",
        "0.4539148803436467",
        "DE88 3704 0044 0532 0130 00",
        "<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<< HEAD",
        "Password: ••••••••",
        "Password: required",
        "Forgot password? Reset it",
        "Password must be 8 characters",
        "password = request.form",
        "password = getpass()",
        "Password: at least 8 characters",
        "Password: enter the one from your letter",
        "DB_PASS=$VAULT_PASSWORD",
        "curl -u admin:<password> https://example.org",
        "docker run -u 1000:1000 -p 8080:8080 app",
        "mysql -u root -p shop",
        "221@pytest.mark.slow",
        "API_KEY=your_api_key_here",
        "token: ${GITHUB_TOKEN}",
        "commit 9fceb02d0ae598e95dc970b74767f19372d61af8",
        "name@example.com",
        "e.g. marta@example.com",
        "support@shop.example",
        "logo@2x.png",
        "git@github.com:team/repo.git",
        "marta@laptop:~/work$ ls",
        "Need help? Call 1-800-289-6229",
        "Customer service: (415) 555-0142",
        "(555) 555-5555",
        "Order 112-4455667-8899001",
        "Bag ID: 9413420291",
        "2024-01-15 10:22",
        "01.02.2024 10.22",
        "192.168.100.200",
        "Total 1 250 300 4000",
        "ISBN 0-306-40615-2",
        "Example: 123 Main Street",
        "© 2018 Shop Corp. 420 9th Ave, New York, NY 10001",
        "2 TB Portable Hard Drive",
        "3 Way Switch",
        "10 min walk to the street",
        "2019 Toyota Land Cruiser",
        "Order ID 48213",
    ],
)
def test_lookalikes_hints_and_shop_details_do_not_warn(text):
    assert warned(text) == []


def test_a_label_decides_what_a_bare_value_is():
    for kind, label, value in [
        ("phone", "Phone number", "6936951455"),
        ("address", "Address line 1", "7923 Matthew Mountain"),
        ("secret", "Password", "Tulip2024"),
    ]:
        assert warned(value, label) == [kind]
        assert warned(value, "Product") == []


def test_a_heading_about_an_order_hides_no_card():
    assert warned("4539 1488 0343 6467", "Thank you for your order") == ["card_number"]
    assert warned("4539 1488 0343 6467", "Order number") == []


def test_a_misread_line_of_a_zone_counts_beside_a_sure_one():
    misread = "X0000000<0UTO9001010X3001010<<<<<<<<<<<<00"
    assert warned(misread) == []
    assert warned(misread, around="P<UTOSPECIMEN<<SAMPLE<<<<<<<<<<<<<<<<<<<<") == ["id_document"]


@pytest.mark.parametrize("text", ["123 Main Street", "john.doe@mail.com", "(123) 456-7890"])
def test_a_stock_value_in_faint_letters_is_a_hint(text):
    assert warned(text)
    assert not warned(text, pale=True)


@given(
    st.sampled_from(["4", "51", "55", "2221", "6011", "62"]),
    st.text("0123456789", min_size=15, max_size=15),
    st.sampled_from(["", " ", "-", "  "]),
    st.integers(1, 9),
)
def test_a_card_is_found_if_and_only_if_its_checksum_holds(start, digits, gap, error):
    def shown(last):
        number = body + str(last % 10)
        return gap.join(number[i : i + 4] for i in range(0, 16, 4))

    body = (start + digits)[:15]
    right = int(luhn.calc_check_digit(body))
    [match] = matches(Passage(f"Paid with {shown(right)} today"))
    assert (match.kind, match.detail) == ("card_number", f"•••• {body[-3:]}{right}")
    assert match.span == (10, 10 + len(shown(right)))
    assert "card_number" not in warned(shown(right + error))


@given(st.sampled_from([("DE", 18), ("AT", 16), ("ES", 20), ("NO", 11), ("PL", 24)]), st.data())
def test_any_iban_is_found_and_masked(country, data):
    account = data.draw(st.text("0123456789", min_size=country[1], max_size=country[1]))
    number = country[0] + iban.calc_check_digits(f"{country[0]}00{account}") + account
    [match] = matches(Passage(f"Pay {iban.format(number)} by Friday"))
    assert (match.kind, match.detail) == ("iban", f"{country[0]}•••• {number[-4:]}")


PIECES = ["4539 ", "12 ", "Main ", "St", "@", ".com", "<<", "DE89", "password", ": ", "+", "ß", "İ"]


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=4), max_size=30).map("".join))
def test_any_text_gives_spans_inside_it(text):
    assert all(0 <= m.span[0] < m.span[1] <= len(text) for m in matches(Passage(text, (text,))))


@pytest.mark.parametrize(
    ("text", "held"),
    [
        ("WIFI:T:WPA;S:Home;P:tulip;;", "a Wi-Fi password"),
        ("WIFI:T:nopass;S:Cafe;P:;;", None),
        ("otpauth://totp/Mail?secret=JBSWY3DPEHPK3PXP", "a sign-in secret"),
        ("https://example.org/login?token=8f3a9c1d22", "a sign-in secret"),
        ("BEGIN:VCARD\nFN:Sample\nEND:VCARD", "contact details"),
        ("tel:+14155550142", "contact details"),
        ("mailto:marta@example.org", "contact details"),
        ("M1SAMPLE/PASSENGER    EABC123 LHRJFKXY 0123 045Y014C0001 100", "a boarding pass"),
        ("M1SAMPLE/A EABC123 LHRJFKXY 0123 045Y014C0001 100", "a boarding pass"),
        ("@\n\x1e\rANSI 636000090002DL", "identity or health details"),
        ("https://example.org/menu/415-555-0142", None),
        ("4006381333931", None),
    ],
)
def test_a_code_warns_for_what_it_holds(text, held):
    assert what_it_holds(text) == (f"holds {held}" if held else "")
