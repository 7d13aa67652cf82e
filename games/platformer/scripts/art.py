#!/usr/bin/env python3
"""Draws the platformer's pictures into ../assets: sprites from text, and scenery from formulas."""
import json
import math
import struct
import zlib
from pathlib import Path

ASSETS = Path(__file__).parent.parent / "assets"
CLEAR = (0, 0, 0, 0)


def rgb(text):
    return (*bytes.fromhex(text), 255)


PALETTE = {".": CLEAR} | {key: rgb(color) for key, color in {
    "k": "261e36", "w": "fffaf0", "g": "b9bfd4", "G": "6f7591", "r": "e8483f", "R": "a52a3c",
    "s": "ffcf9e", "S": "e89a73", "t": "f4f0e0", "T": "226a80", "y": "ffdd57", "Y": "f0a030",
    "o": "b8651f", "n": "c98f55", "N": "8a5535", "m": "55332b", "p": "a870e8", "P": "6a3fa8",
    "l": "8fe060", "e": "4bb04f", "E": "2c7a4b", "i": "ff9ec4"}.items()}


def save(name, width, height, pixel):
    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    rows = b"".join(b"\0" + b"".join(bytes(pixel(x, y)) for x in range(width)) for y in range(height))
    header = struct.pack(">IIBBBBB", width, height, 8, 6, 0, 0, 0)
    body = chunk(b"IHDR", header) + chunk(b"IDAT", zlib.compress(rows, 9)) + chunk(b"IEND", b"")
    (ASSETS / name).write_bytes(b"\x89PNG\r\n\x1a\n" + body)


def save_sheet(name, cells, columns):
    def pixel(x, y):
        index = y // 16 * columns + x // 16
        return cells[index](x % 16, y % 16) if index < len(cells) else CLEAR

    save(name, 16 * columns, 16 * math.ceil(len(cells) / columns), pixel)


def save_flipbook(name, tags, pivot):
    """Trimmed frames in a row, with their data as Aseprite exports it. A tag is a name, a direction,
    and pairs of a cell and its milliseconds."""
    frames, frame_tags, columns = {}, [], []
    for tag, direction, cells in tags:
        frame_tags.append({"name": tag, "from": len(frames), "to": len(frames) + len(cells) - 1,
                           "direction": direction})
        for cell, duration in cells:
            xs, ys = zip(*((x, y) for x in range(16) for y in range(16) if cell(x, y) != CLEAR))
            kept = {"x": min(xs), "y": min(ys), "w": max(xs) - min(xs) + 1, "h": max(ys) - min(ys) + 1}
            frames[f"{name} {len(frames)}.aseprite"] = {
                "frame": kept | {"x": len(columns), "y": 0}, "rotated": False, "trimmed": True,
                "spriteSourceSize": kept, "sourceSize": {"w": 16, "h": 16}, "duration": duration}
            columns += [[cell(x, y) for y in range(min(ys), 16)] + [CLEAR] * min(ys)
                        for x in range(min(xs), max(xs) + 1)] + [[CLEAR] * 16]
    save(f"{name}.png", len(columns), 16, lambda x, y: columns[x][y])
    key = {"frame": 0, "bounds": {"x": 0, "y": 0, "w": 16, "h": 16}, "pivot": dict(zip("xy", pivot))}
    meta = {"image": f"{name}.png", "format": "RGBA8888", "size": {"w": len(columns), "h": 16}, "scale": "1",
            "frameTags": frame_tags, "slices": [{"name": "feet", "keys": [key]}]}
    lines = ",\n".join(f" {json.dumps(label)}: {json.dumps(frame)}" for label, frame in frames.items())
    (ASSETS / f"{name}.json").write_text(f'{{"frames": {{\n{lines}\n}},\n"meta": {json.dumps(meta, indent=1)}}}\n')


def drawn(text, lift=0):
    """A cell from rows of palette keys, centred, and standing `lift` pixels above the bottom."""
    rows = [row.center(16, ".") for row in text.split()] + ["." * 16] * lift
    rows = ["." * 16] * (16 - len(rows)) + rows
    return lambda x, y: PALETTE[rows[y][x]]


def noise(x, y=0):
    return zlib.crc32(struct.pack("<ii", x * 7919 + y, y * y + x * x * 31)) % 1000 / 1000


def mix(a, b, t):
    return tuple(round(u + (v - u) * t) for u, v in zip(a, b))


HEAD = """
    ...kkkkkk...
    ..kYYYYYYk..
    .kYYYYYwYYk.
    koYYYYYYYYk.
    kooooooooook
    .kmssksskskk
    .kmssksskSk.
    ..kSssssssk.
"""
STAND = "..krrrrrrk.. .ktRttttttk. .ksttttttsk. ..kTTTTTTk.. ..kTTkkTTk.. ..kmmkkmmmk."
REACH = "krrrrrrrrk.. .kkttttttksk .ksttttttkk. .kkTTTTTTTk. kmTTkkkkTTmk kmmk....kmmk"
PASS = ".krrrrrrrk.. krkttttttk.. .kkttstttk.. ..kTTTTTTk.. ..kmmkTTk... ...kkkmmmk.."
LEAP = "..krrrrrrksk .krtttttttk. krsttttttk.. .kkTTTTTTmk. .kmTTkkkmmk. .kmmk...kk.."
DROP = "kskrrrrrrksk .kttttttttk. ..kttttttk.. ..kTTTTTTk.. .kTTkkkkTTk. .kmmk..kmmk."
CLIMB = """
    ...kkkkkk...
    ..kYYYYYYk.k
    .kYYYYYYYYks
    .kYYYYYYYYks
    .kooooooookt
    .kmmmmmmmmkt
    .kkmmmmmmktk
    ksrrrrrrrrtk
    kttttrRtttk.
    .kttttRttk..
    ..kTTTTTTk..
    ..kTTkkmmk..
    ..kTTk.kk...
    ..kmmk......
"""
FRONT = """
    ...kkkkkk...
    ..kYYYYYYk..
    .kYYYwwYYYk.
    .kYYYYYYYYk.
    kooooooooook
"""
HURT = FRONT + ".kskksskksk. .kssssssssk. ..ksskkssk.. " + DROP
CHEER = FRONT + ".kssksskssk. .kSssssssSk. ..kssRRssk.. " + DROP
BEETLE = """
    ......kkkkk...
    ....kkpppppkk.
    ...kppwwppppPk
    .kkkppwpppPpPk
    kwwwkpppppppPk
    kkwwkppPppppPk
    kkwwkPpppppPPk
    kGGGGkPPPPPPk.
    .kkkkkkkkkkkk.
"""
BEETLES = [drawn(BEETLE + "..kYk.kYk.kYk. .kYYkkYYkkYYk."), drawn(BEETLE + "...kYk.kYk.kYk ...kYYkkYYkkYk")]
HEART = drawn("""
    .kkk..kkk. krrrkkrrrk krwrrrrrrk krrrrrrrRk krrrrrrrRk .krrrrrRk. ..krrrRk.. ...krRk... ....kk....
""", 3)
CLOCK = drawn("""
    ...kkkk... .kkwwwwkk. .kwwkwwwk. kwwwkwwwgk kwwwkwwwgk kwwwkkkwgk kwwwwwwwgk .kwwwwwgk. .kkggggkk.
    ...kkkk...
""", 3)
SPIKES = drawn("""
    ...k.......k.... ..kwk.....kwk... ..kwk.....kwk... .kwgGk...kwgGk.. .kwgGk...kwgGk.. kwggGGk.kwggGGk.
    kwggGGk.kwggGGk. GGGGGGGGGGGGGGGG
""")
TUFT = drawn("...l...... l..l...e.. .l.e..l... .e.el.e.l. .eEeeEe.e.")
FLOWERS = drawn("""
    ..w......... .wyw........ ..w......i.. ..e.....iyi. ..e.l....i.. l.ee.....e.. .ee....l.e.. ..E.....eE..
""")
SHROOMS = drawn("..kkkk...... .kiwiik..... kiiiiwik.kk. kkkkkkkkkwik ..kwgk..kkkk ..kwgk...wg. ..kwgk...wg.")
SIGN = drawn("""
    kkkkkkkkkkkkkk knnnnnnnwnnnnk knnnnnnnwwnnNk knnwwwwwwwwnNk knnnnnnnwwnnNk kNNNNNNNwNNNNk
    kkkkkkkkkkkkkk .....knNk..... .....knNk..... .....knNk..... .....knNk.....
""")
STAR = drawn("...ww... ...ww... wwwwwwww .wwwwww. ..wwww.. .wwwwww. .ww..ww.", 5)


def coin(width):
    def pixel(x, y):
        distance = math.hypot((x - 7.5) / width, (y - 7.5) / 6)
        if distance > 1:
            return CLEAR
        if math.hypot((abs(x - 7.5) + 1) / width, (y - 7.5) / 6) > 1 or abs(y - 7.5) > 5:
            return PALETTE["o"]
        if width > 3 and abs(y - 7.5) < 3 and x in (7, 8):
            return PALETTE["w" if x == 7 else "Y"]
        return PALETTE["Y" if x + y > 19 else "y"]
    return pixel


def block(light, face, dark, mark=None):
    def pixel(x, y):
        if x in (0, 15) or y in (0, 15):
            return CLEAR if x in (0, 15) and y in (0, 15) else PALETTE["k"]
        if mark and mark(x, y) != CLEAR:
            return mark(x, y)
        if (x in (3, 12) and y in (3, 12)) or x == 14 or y == 14 or (mark and mark(x, y - 1) != CLEAR):
            return PALETTE[dark]
        return PALETTE[light if x == 1 or y == 1 else face]
    return pixel


def brick(x, y):
    joint = y % 8 == 7 or (x + y // 8 * 8) % 16 == 15
    return rgb("55332b" if joint else "e8a070" if y % 8 == 0 else "a8543c" if y % 8 == 6 else "c9704a")


def plank(x, y):
    if y < 5:
        return PALETTE["m" if y == 4 or x == 15 else "s" if y == 0 else "N" if y == 3 or (y, x % 11) == (2, 2) else "n"]
    return PALETTE["N"] if y < 7 and 6 <= x <= 9 else CLEAR


def ladder(x, y):
    if x in (2, 3, 12, 13):
        return PALETTE["n" if x % 2 == 0 else "m"]
    return PALETTE["n" if y % 4 == 0 else "N"] if 3 < x < 12 and y % 4 < 2 else CLEAR


def water(phase):
    def pixel(x, y):
        depth = 99 if phase is None else y - round(4 + 1.4 * math.sin((x + phase) * math.pi / 8))
        return CLEAR if depth < 0 else rgb("eaf8ff" if depth == 0 else "6cc3f5" if depth < 3 else "3c8fe0")
    return pixel


def pole(x, y):
    return PALETTE["kwgk"[x - 1]] if 1 <= x <= 4 else CLEAR


def flag(phase):
    def pixel(x, y):
        if y < 3:
            return PALETTE["Y" if y == 2 else "y"] if 1 <= x <= 4 and (y or x in (2, 3)) else CLEAR
        v = y - 3 - round((x - 4) / 9 * math.sin(x / 2 - phase * math.pi / 2) + 0.5)
        if x > 4 and 0 <= v < 9:
            return PALETTE["r" if ((x - 5) // 3 + v // 3) % 2 == 0 else "w"]
        return pole(x, y)
    return pixel


def bush(x, y):
    depth = max(r - math.hypot(x - cx, y - cy) for cx, cy, r in [(4, 13, 4.4), (8, 11, 5.4), (12, 14, 3.9)])
    return CLEAR if depth < 0 else PALETTE["E" if depth < 1 or y > 14 else "l" if noise(x, y) > 0.85 else "e"]


def ground(colors, left, right, open_left=False, open_right=False):
    """Soil under a surface that runs from `left` to `right` pixels below the cell's top."""
    light, turf, shade, soil, fleck, dark = map(rgb, colors.split())

    def pixel(x, y):
        depth = y - math.floor(left + (right - left) * (x + 0.5) / 16)
        side = min(x if open_left else 99, 15 - x if open_right else 99)
        fringe = 4 + (x * 5 % 7 > 3) + (x % 4 == 1)
        if depth < 0 or side + depth < 1:
            return CLEAR
        if depth <= fringe:
            return shade if depth == fringe or side == 0 else light if depth < 2 else turf
        if depth == fringe + 1 or side == 0:
            return dark
        grain = noise(x // 2, y // 2 if y % 2 else -1 - y)
        return fleck if grain > 0.94 else mix(soil, dark, 0.35) if grain < 0.07 or side == 1 else soil
    return pixel


def terrain(colors):
    """A row: tops and insides by their open sides, then slopes, each with the cell under it."""
    sides = [(False, False), (True, False), (False, True), (True, True)]
    cells = [ground(colors, top, top, *side) for top in (0, -99) for side in sides]
    for left, right in (16, 0), (16, 8), (8, 0):
        cells += [ground(colors, left, right), ground(colors, left - 16, right - 16)]
    return cells + [drawn("")] * 2


def sky(name, top, bottom, has_stars):
    def pixel(x, y):
        if has_stars and y < 120 and noise(x, y) > 0.997:
            return rgb("fff3d0")
        band = (y + (x + y) % 2 * 3) // 14
        return mix(rgb(top), rgb(bottom), min(band / 12, 1))
    save(name, 192, 216, pixel)


def ridge(name, height, waves, color, rim, is_jagged):
    def top(x):
        angles = [(2 * math.pi * x * count / 384 + shift, size) for count, size, shift in waves]
        wave = (lambda a: math.asin(math.sin(a)) / 1.3) if is_jagged else math.sin
        return round(sum(size * (1.25 + wave(angle)) for angle, size in angles))

    def pixel(x, y):
        depth = y - top(x)
        lit = 22 + 5 * math.sin(x * math.pi / 6) - top(x) * 0.5 if is_jagged else 2
        return CLEAR if depth < 0 else rgb(rim) if depth < lit else rgb(color)
    save(name, 384, height, pixel)


def clouds(x, y):
    for cx, cy, size in (50, 34, 1.2), (170, 58, 0.8), (265, 24, 1), (340, 62, 0.6):
        puffs = [(-18, 0, 7), (-7, -4, 10), (7, -2, 9), (18, 1, 6)]
        u, v = (x - cx) / size, (y - cy) / size
        if v < 5 and any(math.hypot(u - px, v - py) < r for px, py, r in puffs):
            return rgb("d8ecfa" if v > 2 else "ffffff")
    return CLEAR


def lift(x, y):
    if x in (0, 47) or y in (0, 7):
        return CLEAR if x in (0, 47) and y in (0, 7) else PALETTE["k"]
    return PALETTE["w" if y == 1 else "G" if y == 6 else "y" if (x + y) // 4 % 2 else "P"]


def main():
    stand, reach = drawn(HEAD + STAND), drawn(HEAD + REACH)
    blink = drawn(HEAD.replace(".kmssksskskk", ".kmssssssskk") + STAND)
    save_flipbook("hero", [
        ("stand", "forward", [(stand, 2600), (blink, 120)]),
        ("run", "forward", [(cell, 80) for cell in (reach, drawn(HEAD + PASS + " ."), reach, drawn(HEAD + STAND, 1))]),
        ("jump", "forward", [(drawn(HEAD + LEAP), 100)]),
        ("fall", "forward", [(drawn(HEAD + DROP), 100)]),
        ("climb", "forward", [(drawn(CLIMB), 100)]),
        ("hurt", "forward", [(drawn(HURT), 100)]),
        ("cheer", "pingpong", [(drawn(CHEER), 200), (drawn(CHEER, 1), 60), (drawn(CHEER, 2), 120)]),
    ], (8, 16))
    save_sheet("sprites.png", BEETLES + [coin(5), HEART, CLOCK, flag(0)], 6)
    things = [coin(5), coin(3.6), coin(1.7), block("w", "y", "o", STAR), block("y", "Y", "o", STAR),
              block("n", "N", "m"), brick, plank, ladder, SPIKES, *BEETLES, stand, SIGN, pole, water(None),
              *(water(4 * i) for i in range(4)), *(flag(i) for i in range(4)), TUFT, FLOWERS, bush, SHROOMS]
    save_sheet("tiles.png", terrain("a6ec6a 58bd4f 2f8048 a8693f cf9560 5e3a2e")
               + terrain("8ff0d0 3fb5a5 22707c 564a7d 7b6fa8 2c2548") + things, 16)
    save("lift.png", 48, 8, lift)
    sky("day.png", "4a9be8", "cdeefb", False)
    sky("dusk.png", "1f1a4a", "f08a78", True)
    save("clouds.png", 384, 72, clouds)
    ridge("peaks.png", 200, [(3, 19, 0), (5, 9, 1), (1, 7, 2)], "8db4e2", "eaf4fd", True)
    ridge("hills.png", 150, [(2, 11, 1), (5, 5, 0)], "79c2a0", "a0dcb0", False)


main()
