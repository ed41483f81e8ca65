"""Screens, fonts and themes."""

# Width and height in CSS pixels, and the pixel ratio.
PHONES = ((360, 740, 2), (390, 844, 3), (412, 860, 2.5), (375, 667, 2))
DESKTOPS = ((1280, 720, 1), (1366, 768, 1), (1440, 810, 2), (1200, 750, 1.5), (1536, 864, 1.25))
FONTS = ("Roboto", "Noto Sans", "Liberation Sans", "DejaVu Sans", "Nimbus Sans", "Noto Serif")
FIXED_FONTS = ("DejaVu Sans Mono", "Liberation Mono", "Noto Sans Mono")
# Ground, card, ink, faint ink and lines.
THEMES = (
    ("#f4f5f7", "#fff", "#1c1e21", "#656b73", "#d5d9de"),
    ("#fff", "#fff", "#222", "#767676", "#ddd"),
    ("#faf7f2", "#fffefb", "#33302b", "#7a7368", "#e2dbcf"),
    ("#eef2f8", "#fff", "#0f1b33", "#5b6b86", "#c9d3e3"),
    ("#18191a", "#242526", "#e4e6eb", "#a0a3a8", "#3e4042"),
    ("#0d1117", "#161b22", "#d5dce3", "#8b949e", "#30363d"),
)
COMMON = """
* {box-sizing: border-box; min-width: 0}
body {margin: 0; background: var(--ground); color: var(--ink); overflow-wrap: break-word}
q {quotes: none}
h1 {font-size: 1.6em; margin: .3em 0 .5em} h2 {font-size: 1.15em; margin: .4em 0}
p {margin: .6em 0} small, label {color: var(--faint)} small {font-size: .85em}
a {color: var(--link)}
nav {display: flex; gap: .3em 1.6em; padding: .8em 1.3em; align-items: center; flex-wrap: wrap;
  background: var(--bar); color: var(--bar-ink); border-bottom: 1px solid var(--line)}
nav b {font-size: 1.25em; margin-right: auto}
main {display: flex; gap: 1.2em; padding: 1.2em; margin: auto; max-width: var(--width);
  align-items: flex-start}
section {flex: 2} aside {flex: 1} menu {width: 13em; margin: 0; padding: 0}
menu > span {display: block; padding: .5em .7em}
menu > span:first-child {background: var(--line); border-radius: var(--round)}
section, aside, article {background: var(--card); border: 1px solid var(--line);
  border-radius: var(--round); padding: 1em 1.2em}
article {margin: .6em 0; padding: .6em .9em}
footer {text-align: center; color: var(--faint); font-size: .85em; padding: 1em}
button {font: inherit; background: var(--accent); color: #fff; border: 0; padding: .55em 1.2em;
  border-radius: var(--round); margin: .5em .5em 0 0}
table {width: 100%; border-collapse: collapse} th {color: var(--faint); font-size: .9em}
td, th {text-align: left; padding: .5em; border-bottom: 1px solid var(--line)}
pre {font: .95em/1.45 var(--fixed); white-space: pre-wrap; word-break: break-all; margin: 0;
  padding: .8em; background: var(--ground)}
hr {border: 0; border-top: 1px solid var(--line)}
.row {display: flex; gap: .8em} .row > * {flex: 1}
.item {display: flex; gap: .8em; padding: .45em 0; align-items: center}
.item > :nth-child(2) {flex: 1} .item .picture {width: 3em; height: 3em; flex: none}
.grid {display: grid; grid-template-columns: repeat(auto-fill, minmax(10em, 1fr)); gap: 1em}
.picture {height: 7em; border-radius: var(--round)}
.avatar {width: 2.4em; height: 2.4em; border-radius: 50%; flex: none}
.field {margin: .5em 0} .field label {font-size: .88em}
.field > div {border: 1px solid var(--line); border-radius: var(--round); padding: .45em .7em;
  min-height: 2.4em}
.pair {display: flex; gap: 1em; padding: .35em 0} .pair label {flex: 0 0 38%}
.in, .out {width: fit-content; max-width: min(78%, 30em); padding: .5em .8em; margin: .5em 0;
  border-radius: 1em; background: var(--line)}
.out {margin-left: auto; background: var(--accent); color: #fff}
.switch {width: 2.6em; height: 1.4em; border-radius: 1em; background: var(--accent);
  border-left: 1.2em solid var(--line); flex: none}
.paper {max-width: 50em; margin: auto; padding: 2em 7%}
"""
ON_A_PHONE = """
main {flex-direction: column; align-items: stretch; padding: .5em; gap: .6em}
menu, nav > span:nth-of-type(n + 3) {display: none}
section, aside {padding: .8em} td, th {padding: .4em .2em; font-size: .9em}
"""
PAIRS = (
    "",
    ".pair {justify-content: space-between; text-align: right} .pair label {text-align: left}",
    ".pair {display: block} .pair label {font-size: .85em}",
    ".pair {gap: .4em} .pair label {flex: none} .pair label::after {content: ':'}",
)
FIELDS = (
    "",
    ".field > div {border-width: 0 0 1px; border-radius: 0; padding-left: 0}",
    ".field > div {background: var(--ground)} .field label {font-weight: bold; color: var(--ink)}",
)


def style(random, screen):
    theme = random.choice(THEMES)
    colours = dict(zip(("ground", "card", "ink", "faint", "line"), theme, strict=True))
    hue = random.choice((212, 225, 265, 152, 188, 350, 18))
    accent = f"hsl({hue} 65% 38%)"
    bar, bar_ink = random.choice(((accent, "#fff"), (colours["card"], colours["ink"])))
    variables = colours | {
        "accent": accent,
        "link": f"hsl({hue} 70% {70 if theme in THEMES[-2:] else 38}%)",
        "bar": bar,
        "bar-ink": bar_ink,
        "round": f"{random.choice((0, 4, 8, 12))}px",
        "width": f"{random.choice((68, 80, 110))}em",
        "fixed": f"'{random.choice(FIXED_FONTS)}', monospace",
    }
    phone = screen in PHONES
    size = random.randint(14, 16) if phone else random.randint(13, 16)
    font = f"{size}px/{random.choice((1.3, 1.4, 1.55))} '{random.choice(FONTS)}', sans-serif"
    declared = "".join(f"--{name}: {value};" for name, value in variables.items())
    variants = random.choice(PAIRS) + random.choice(FIELDS) + (ON_A_PHONE if phone else "")
    return f"body {{{declared} font: {font}}}{COMMON}{variants}"
