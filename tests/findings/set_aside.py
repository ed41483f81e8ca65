"""Layouts that the learned parts of the search were not fitted on."""

from privacy_guard.lab.framing.board import cells, inset, somewhere, theme
from privacy_guard.lab.framing.layouts import DESKTOPS, PHONES


def chat(rng, new):
    paper, ink = theme(rng)
    c = new(rng.choice(PHONES), rng.choice([paper, paper, "gradient"]))
    unit, y = c.width / 100, c.width * 0.2
    c.draw.rectangle((0, 0, c.width, 16 * unit), "#1f6f5c")
    c.avatar(9 * unit, 3 * unit, 10 * unit)
    for is_photo in rng.sample([True, rng.random() < 0.5, False, False, False], 5):
        left, height = rng.choice([4, 36]) * unit, (rng.uniform(42, 66) if is_photo else 11) * unit
        bubble = (left, y, left + 60 * unit, y + height)
        c.draw.rounded_rectangle(bubble, 3 * unit, "#8fc7a8")
        if is_photo:
            c.lay(inset(bubble, rng.choice([0, unit])), radius=0.06)
        else:
            c.write((left + 3 * unit, y + 3 * unit), 4 * unit, ink, 5)
        y += height + 3 * unit
    return c


def gallery(rng, new):
    paper, ink = theme(rng)
    c = new(rng.choice([*PHONES, *DESKTOPS[:3]]), paper)
    wide = c.width > c.height
    left, top, columns = wide * c.width * 0.18, c.height * 0.12, rng.choice([3, 4]) + 2 * wide
    side = (c.width - left) / columns
    rows = min(int((c.height - top) / side), 4)
    for line in range(1 + 8 * wide):
        c.write((20, 30 + line * c.height * 0.06), c.height / 40, ink, 2)
    gap, crop = rng.choice([(0.006, True), (0.02, True), (0.06, False)])
    for cell in cells((left, top, c.width, top + rows * side), columns, rows):
        c.lay(inset(cell, gap * side), crop=crop)
    return c


def story(rng, new):
    c = new(rng.choice(PHONES), rng.choice(["blurred", "gradient", "photo"]))
    side = c.width * rng.uniform(0.5, 0.85)
    box = somewhere(rng, inset((0, 0, *c.size), c.width * 0.07), side, side * 1.2)
    degrees = rng.choice([0, rng.uniform(-10, 10)])
    left, _, _, bottom = c.lay(box, crop=False, radius=rng.choice([0, 0.07]), degrees=degrees)
    c.avatar(30, 50, c.width * 0.09)
    c.write((left - 20, bottom - side * 0.08), side / 9, "white", 3, stroke_width=2)
    return c


def slide(rng, new):
    c = new(rng.choice(DESKTOPS[:3]), "any")
    c.write((c.width * 0.05, c.height * 0.05), c.height / 13, "#808080")
    for cell in cells((0, c.height * 0.2, c.width, c.height * 0.9), rng.randint(2, 4), 1):
        box = c.lay(inset(cell, c.width * 0.02), crop=False, radius=rng.choice([0, 0.2, 0.5]))
        c.write((box[0], box[3] + 10), c.height / 35, "#808080")
    return c


def pile(rng, new):
    c = new((1600, 1200), "any")
    for cell in cells(inset((0, 0, *c.size), 100), rng.choice([2, 3]), 2):
        box = somewhere(rng, inset(cell, -70), 560, 560)
        c.lay(box, crop=False, mat=rng.choice([None, (0.03, 0.03)]), degrees=rng.uniform(-20, 20))
    return c


SET_ASIDE = [chat, gallery, story, slide, pile]
