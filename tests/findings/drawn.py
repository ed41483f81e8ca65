"""Screens, papers and signs with invented details."""

import random

import numpy as np
import zxingcpp
from PIL import Image, ImageDraw, ImageFont

from tests import pictures

CARD = "4539 1488 0343 6467"


def write(image, place, text, size=16, colour="#1b1b1b"):
    """Returns the text's box, in fractions of the picture."""
    draw, font = ImageDraw.Draw(image), ImageFont.load_default(size)
    draw.text(place, text, fill=colour, font=font)
    return np.divide(draw.textbbox(place, text, font=font), image.size * 2)


def screen(*lines, size=(640, 360), letters=16, ground="white", ink="#1b1b1b"):
    image = Image.new("RGB", size, ground)
    for row, line in enumerate(lines):
        write(image, (24, 24 + 2 * letters * row), line, letters, ink)
    return image


def code(text, kind=zxingcpp.BarcodeFormat.QRCode, scale=4):
    drawn = zxingcpp.create_barcode(text, kind).to_image(scale=scale)
    return Image.fromarray(np.asarray(drawn)).convert("RGB")


def on_a_photo(thing, share=0.7, degrees=0, size=(1280, 854), photo=pictures.temple):
    """`thing` takes `share` of the width or the height, whichever is reached first."""
    ground = photo().resize(size, Image.Resampling.BICUBIC)
    scale = share * min(size[0] / thing.width, size[1] / thing.height)
    thing = thing.convert("RGBA").resize([round(side * scale) for side in thing.size])
    thing = thing.rotate(degrees, Image.Resampling.BICUBIC, expand=True)
    ground.paste(thing, ((size[0] - thing.width) // 2, (size[1] - thing.height) // 2), thing)
    grain = np.random.default_rng(0).integers(-4, 5, (size[1], size[0], 1), np.int16)
    return Image.fromarray((np.asarray(ground) + grain).clip(0, 255).astype(np.uint8))


def shop_sign():
    sign = Image.new("RGB", (900, 300), "#14452f")
    ImageDraw.Draw(sign).rectangle((10, 10, 890, 290), outline="#f1dfa0", width=6)
    write(sign, (110, 40), "CORNER BAKERY", 86, "#f1dfa0")
    write(sign, (150, 160), "48 Juniper Street   (415) 555-0142", 38, "white")
    write(sign, (250, 220), "marta@cornerbakery.test", 34, "white")
    return sign


def bank_card(seed=0, number=CARD):
    chance = random.Random(seed)
    card = Image.new("RGBA", (856, 540))
    draw = ImageDraw.Draw(card)
    colour = chance.choice(["#1d3f8f", "#222222", "#8a1c2b", "#0d6b58", "#8c7430"])
    draw.rounded_rectangle((0, 0, 855, 539), 36, fill=colour)
    draw.rounded_rectangle((80, 170, 200, 260), 14, fill="#d9b85c", outline="#6b5a20", width=2)
    write(card, (70, 50), chance.choice(["NORTH BANK", "Harbour Credit", "Debit"]), 48, "white")
    write(card, (80, 300), number, 62, "white")
    write(card, (80, 400), "VALID THRU 08/29", 28, "white")
    write(card, (80, 450), "SAMPLE HOLDER", 36, "white")
    draw.ellipse((640, 410, 730, 500), fill="#e03a2f")
    draw.ellipse((700, 410, 790, 500), fill="#f2a63b")
    return card


def chat(seed=0):
    chance = random.Random(seed)
    ground, mine, theirs, ink = chance.choice(
        [
            ("#ece5dd", "#dcf8c6", "white", "#111111"),
            ("white", "#9ecbff", "#e9e9eb", "#111111"),
            ("#0b141a", "#005c4b", "#202c33", "white"),
        ]
    )
    image = Image.new("RGB", (420, 780), ground)
    draw = ImageDraw.Draw(image)
    draw.rectangle((0, 0, 420, 70), fill=theirs)
    draw.ellipse((44, 14, 88, 58), fill="#9aa5ad")
    write(image, (14, 22), "<", 24, ink)
    write(image, (102, 22), chance.choice(["Mum", "Sam", "Neighbour"]), 22, ink)
    said = ["Are you home tonight?", "Yes, after seven", "Did you tell her?", "Not yet, sorry"]
    said += ["Call me when you can", "I miss you", "How did it go?", "See you tomorrow"]
    for row, text in enumerate(chance.sample(said, 8)):
        width, own = 30 + 10 * len(text), (row + seed) % 2
        left, top = 404 - width if own else 16, 96 + 76 * row
        draw.rounded_rectangle((left, top, left + width, top + 52), 18, mine if own else theirs)
        write(image, (left + 14, top + 14), text, 19, ink)
    draw.rounded_rectangle((14, 722, 406, 766), 22, fill=theirs)
    write(image, (34, 733), "Message", 18, "#888888")
    return image


def prescription(seed=0):
    chance = random.Random(seed)
    paper = Image.new("RGB", (600, 780), chance.choice(["white", "#eef6ee", "#f3f6fb"]))
    write(paper, (40, 30), chance.choice(["Riverside Clinic", "Family Practice"]), 34, "#1d4f91")
    ImageDraw.Draw(paper).line((40, 90, 560, 90), fill="#1d4f91", width=3)
    write(paper, (40, 110), "Patient: Sample Patient        Age: 47", 20)
    write(paper, (40, 180), "Rx", 80, "#1d4f91")
    write(paper, (90, 300), chance.choice(["Sertraline 50 mg", "Amoxicillin 500 mg"]), 32)
    write(paper, (90, 350), "Take one tablet daily with food", 24)
    write(paper, (90, 390), "Quantity: 30    Refills: 2", 24)
    write(paper, (250, 690), "Doctor's signature __________", 20)
    return paper


def ticket(seed=0):
    chance = random.Random(seed)
    paper = Image.new("RGB", (900, 360), "white")
    ImageDraw.Draw(paper).rectangle((0, 0, 900, 70), fill=chance.choice(["#b3202c", "#17408b"]))
    title, large, small = chance.choice(
        [
            ("BOARDING PASS", "LHR  >  JFK", "FLIGHT XY 123    GATE 22    SEAT 14C"),
            ("ADMIT ONE", "SUMMER CONCERT", "SECTION B    ROW 12    SEAT 7"),
            ("RAIL TICKET", "LEEDS to YORK", "ADULT SINGLE    COACH C    SEAT 41"),
        ]
    )
    write(paper, (30, 14), title, 38, "white")
    write(paper, (30, 100), "SAMPLE / PASSENGER", 24)
    write(paper, (30, 150), large, 60)
    write(paper, (30, 270), small, 26)
    paper.paste(code("0012345678905", scale=7), (670, 110))
    return paper


def receipt():
    """Private as a whole, in a language that is not understood, so no cover and no reading help."""
    items = "Mleko     1.20", "Chleb     2.10", "Jajka     3.05"
    sums = "Wartosc   6.35", "Podatek   0.51", "RAZEM     6.86", "Gotowka  10.00", "Reszta    3.14"
    lines = "SKLEP OSIEDLOWY", "PARAGON FISKALNY", *items, *sums, "Dziekujemy"
    return screen(*lines, size=(300, 560), letters=22)
