"""Pictures for tests: two photographs that come with scikit-learn, and some that we draw."""

import io
from functools import cache

from PIL import Image, ImageDraw, ImageFont
from sklearn.datasets import load_sample_image

import privacy_guard.media.picture.decoding.decode  # noqa: F401 (lets Pillow write HEIF)


@cache
def _sample(name):
    return load_sample_image(name)


def flower():
    return Image.fromarray(_sample("flower.jpg"))


def temple():
    return Image.fromarray(_sample("china.jpg"))


def passport():
    page = Image.new("RGB", (900, 620), "#dfe8dc")
    draw = ImageDraw.Draw(page)

    def write(place, text, size, colour="#1b1b1b"):
        draw.text(place, text, fill=colour, font=ImageFont.load_default(size))

    for y in range(0, 480, 9):
        draw.line([(0, y), (900, y + 30)], fill="#cbd9d4")
    write((40, 24), "PASSPORT / PASSEPORT", 42, "#23407a")
    write((640, 32), "SPECIMEN", 34, "#23407a")
    draw.rectangle((40, 110, 290, 440), fill="#b9c4cf")
    draw.pieslice((55, 330, 275, 550), 180, 360, fill="#2f3b52")
    draw.ellipse((100, 150, 230, 290), fill="#4a3526")
    draw.ellipse((108, 180, 222, 330), fill="#d9a988")
    fields = {
        "Surname": "SPECIMEN",
        "Given names": "SAMPLE",
        "Date of birth": "01 JAN 1990",
        "Passport No.": "X0000000",
        "Date of expiry": "01 JAN 2030",
    }
    for row, (name, value) in enumerate(fields.items()):
        write((330, 110 + 68 * row), name, 18, "#23407a")
        write((330, 132 + 68 * row), value, 30)
    draw.rectangle((0, 490, 900, 620), fill="#f6f6f1")
    write((36, 510), "P<UTOSPECIMEN<<SAMPLE<<<<<<<<<<<<<<<<<<<<", 33)
    write((36, 560), "X0000000<0UTO9001010X3001010<<<<<<<<<<<<00", 33)
    return page


def encode(image, format_name, **options):
    buffer = io.BytesIO()
    for frame in options.get("append_images", ()):
        frame.encoderconfig = ()  # Pillow would reuse the settings of the frame's last encoder.
    image.save(buffer, format_name, **options)
    return buffer.getvalue()


def save(image, path):
    image.save(path)
    return path
