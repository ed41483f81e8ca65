"""Ways in which people put photos into a picture."""

from collections.abc import Callable
from random import Random

from privacy_guard.lab.framing.board import Board, Edges, cells, inset, somewhere, theme

DESKTOPS = [(1280, 720), (1366, 768), (1920, 1080), (2560, 1440), (3840, 2160)]
PHONES = [(720, 1520), (1080, 2340), (1170, 2532)]
GRIDS = [(2, 1), (1, 2), (3, 1), (1, 3), (2, 2), (2, 2), (3, 2), (2, 3), (3, 3), (4, 3), (4, 4)]

New = Callable[[tuple[float, float], str], Board]
"""A board of that size and ground. A screenshot as the ground brings its own size."""
Layout = Callable[[Random, New], Board]


def _grid(rng: Random, new: New, gaps: bool) -> Board:
    columns, rows = rng.choice(GRIDS)
    side, shape = rng.choice([180, 300, 512, 700]), rng.choice([1, 1, 4 / 3, 3 / 4, 3 / 2])
    c = new((columns * side * shape, rows * side), "any" if gaps else "white")
    gap = side * rng.choice([0.004, 0.01, 0.03, 0.06]) * gaps
    radius, shadow = (rng.choice([0, 0, 0.08]), rng.random() < 0.2) if gaps else (0, False)
    for cell in cells(inset((0, 0, *c.size), gap * rng.randrange(2)), columns, rows):
        c.lay(inset(cell, gap), radius=radius, shadow=shadow)
    return c


def grid(rng: Random, new: New) -> Board:
    return _grid(rng, new, gaps=True)


def gapless(rng: Random, new: New) -> Board:
    return _grid(rng, new, gaps=False)


def mosaic(rng: Random, new: New) -> Board:
    c = new(rng.choice([(1080, 1080), (1600, 1200), (1080, 1350), (3000, 2000)]), "any")
    boxes: list[Edges] = [(0, 0, *c.size)]
    gap = rng.choice([0, 0, 0.003, 0.01]) * c.width
    for _ in range(rng.randint(2, 7)):
        boxes.sort(key=lambda b: (b[2] - b[0]) * (b[3] - b[1]))
        (x0, y0, x1, y1), share = boxes.pop(), rng.uniform(0.38, 0.62)
        x, y = x0 + share * (x1 - x0), y0 + share * (y1 - y0)
        wide = x1 - x0 > y1 - y0
        boxes += [(x0, y0, x, y1), (x, y0, x1, y1)] if wide else [(x0, y0, x1, y), (x0, y, x1, y1)]
    for box in boxes:
        c.lay(inset(box, gap))
    return c


def feed(rng: Random, new: New) -> Board:
    (paper, ink), width = theme(rng), rng.choice(PHONES)[0]
    heights = [width * rng.choice([0.6, 0.75, 1, 1.2]) for _ in range(rng.choice([1, 2, 3, 5, 12]))]
    c, y = new((width, sum(heights) + (0.4 * len(heights) + 0.3) * width), paper), 0.15 * width
    margin, radius = rng.choice([(0, 0), (0.04, 0), (0.04, 0.05)])
    for height in heights:
        c.avatar(0.04 * width, y, 0.1 * width)
        c.write((0.17 * width, y + 0.03 * width), 0.04 * width, ink, 2)
        y += 0.13 * width
        c.lay((margin * width, y, (1 - margin) * width, y + height), radius=radius)
        for line in range(3):
            c.write((0.04 * width, y + height + (0.02 + 0.05 * line) * width), width / 28, ink, 9)
        y += height + 0.27 * width
    return c


def desktop(rng: Random, new: New) -> Board:
    c = new(rng.choice(DESKTOPS), rng.choice(["photo", "photo", "gradient"]))
    screen = (0, 0, c.width, c.height * 0.95)
    c.draw.rectangle((0, screen[3], *c.size), "#222222")
    if rng.random() < 0.5:
        paper, ink = theme(rng)
        room = c.window(somewhere(rng, screen, c.width * 0.4, c.height * 0.5), paper, ink)
        for line in range(12):
            c.write((room[0] + 9, room[1] + line * c.height * 0.03), c.height / 60, ink, 9)
    height = c.height * rng.uniform(0.3, 0.75)
    room = c.window(somewhere(rng, screen, height * rng.uniform(0.9, 1.5), height), *theme(rng))
    c.lay(room, crop=rng.random() < 0.5)
    return c


def pasted(rng: Random, new: New) -> Board:
    c = new((0, 0), "screenshot")
    side = min(c.size) * rng.uniform(0.35, 0.8)
    c.lay(somewhere(rng, (0, 0, *c.size), side, side), crop=False, radius=rng.choice([0, 0.05]))
    return c


def scan(rng: Random, new: New) -> Board:
    c = new(rng.choice([(1240, 1754), (1654, 2339), (2339, 1654)]), "bed")
    places, mat = cells((0, 0, *c.size), 2, 2), rng.choice([None, (0.04, 0.04)])
    for cell in rng.sample(places, rng.randint(1, 4)):
        degrees = rng.choice([0, rng.uniform(-2, 2), rng.uniform(-8, 8)])
        c.lay(inset(cell, c.width * 0.04), crop=False, mat=mat, degrees=degrees)
    return c


def border(rng: Random, new: New) -> Board:
    c = new(rng.choice([(400, 400), (1080, 1080), (1920, 1080), (1080, 1920), (3840, 2160)]), "any")
    by = rng.choice([0, 0.08, 0.2, 0.3]) * min(c.size)
    c.lay(inset((0, 0, *c.size), by), crop=False, shadow=rng.random() < 0.3)
    return c


def polaroids(rng: Random, new: New) -> Board:
    columns, rows = rng.choice([(1, 1), (2, 1), (2, 2), (3, 2)])
    c = new((columns * 600, rows * 680), rng.choice(["any", "texture"]))
    for cell in cells((0, 0, *c.size), columns, rows):
        box = somewhere(rng, inset(cell, 90), 390, 390)
        c.lay(box, mat=(0.06, 0.24), degrees=rng.uniform(-14, 14), shadow=True)
    return c


def meme(rng: Random, new: New) -> Board:
    paper, ink = theme(rng)
    c = new((800, rng.choice([900, 1100])), paper)
    c.write((24, 30), 48, ink, 6)
    c.write((24, 100), 48, ink, 5)
    for cell in cells((0, 240, *c.size), *rng.choice([(1, 1), (2, 1), (2, 2)])):
        left, _, right, bottom = c.lay(cell)
        c.write((left + 20, bottom - 70), (right - left) / 11, "white", 3, stroke_width=2)
    return c


def turned(rng: Random, new: New) -> Board:
    side = rng.choice([640, 1024, 2000])
    c = new((side, side), "white")
    c.image = c.image.crop(c.lay((0, 0, *c.size), crop=False))
    c.boxes = [(0, 0, *c.image.size)]
    return c


LAYOUTS = [grid, gapless, mosaic, feed, desktop, pasted, scan, border, polaroids, meme]
