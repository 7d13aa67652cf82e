#!/usr/bin/env python3
"""Draws Swarm's pictures into ../assets. It needs only Python's standard library."""
import math
import random
import struct
import zlib
from pathlib import Path

ASSETS = Path(__file__).resolve().parent.parent / "assets"
CELL, COLUMNS, DIRECTIONS, POSES = 32, 16, 32, 4  # as in level.h
CLEAR = (0, 0, 0, 0)
WHITE = (255, 255, 255)


def write_png(name, width, height, pixel):
    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    rows = b"".join(
        b"\0" + bytes(max(0, min(255, round(part))) for x in range(width) for part in pixel(x, y))
        for y in range(height))
    header = struct.pack(">IIBBBBB", width, height, 8, 6, 0, 0, 0)
    (ASSETS / f"{name}.png").write_bytes(
        b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", zlib.compress(rows, 9))
        + chunk(b"IEND", b""))


def mix(a, b, t):
    return tuple(p + (q - p) * t for p, q in zip(a, b))


# A shape is a test of a point. Craft point along +x, and are mirrored about that axis.

def oval(cx, cy, rx, ry):
    return lambda x, y: ((x - cx) / rx) ** 2 + ((y - cy) / ry) ** 2 <= 1


def polygon(*points):
    sides = list(zip(points, points[1:] + points[:1]))
    return lambda x, y: sum(
        (ay > y) != (by > y) and x < ax + (y - ay) * (bx - ax) / (by - ay)
        for (ax, ay), (bx, by) in sides) % 2


# Each craft is a list of shapes and colours, the top one first. `beat` swings from -1 to 1.

def ship(beat):
    return [(oval(2, 0, 3.5, 1.6), (20, 70, 140)),
            (polygon((12, -0.1), (3, 3.2), (-6, 3), (-6, -0.1)), (235, 248, 255)),
            (polygon((4, 7), (4, 9), (-8, 9.5), (-7, 7)), (170, 240, 255)),
            (polygon((3, 2), (-2, 8), (-7, 8), (-4, 2)), (50, 170, 245)),
            (oval(-7, 0, 2.5 + beat * 0.8, 1.8), (255, 200, 90))]


def drone(beat):
    return [(oval(4, 1.6, 1.2, 1.1), WHITE), (oval(3, 0, 3, 3), (255, 110, 160)),
            (oval(-2, 0, 4.5, 2.6), (220, 50, 120)),
            (polygon((2, 1), (-1 + beat * 2, 8), (-5 + beat * 2, 6.5), (-2, 1)), (255, 175, 215))]


def dart(beat):
    return [(oval(2, 0, 2, 1), WHITE),
            (polygon((9, -0.1), (0, 2.5), (-5, -0.1)), (255, 215, 80)),
            (polygon((3, 1), (-7, 6 + beat * 1.4), (-3, 0.5)), (245, 135, 40))]


def gunner(beat):
    return [(oval(0, 0, 1.8 + beat * 0.6, 1.8 + beat * 0.6), WHITE),
            (oval(0, 0, 4, 4), (20, 110, 90)), (oval(0, 0, 6, 6), (70, 230, 150)),
            (polygon((10, 2), (10, 4), (0, 5), (0, 2)), (200, 255, 220)),
            (polygon((-1, 4), (-5 + beat, 9), (-8, 5), (-4, 2)), (35, 165, 130))]


def brute(beat):
    legs = [(polygon((x + 1.5, 6), (x + swing + 1, 12), (x + swing - 1.5, 12), (x - 1.5, 6)),
             (205, 175, 255)) for x, swing in ((3, beat * 2), (-2, -beat * 2), (-6, beat * 1.5))]
    return [(oval(6, 2.4, 1.4, 1.4), (255, 240, 130)), (oval(-3, 4, 3, 1.6), (225, 190, 255)),
            (oval(-3, 0, 9, 0.8), (60, 30, 130)), (oval(-2, 0, 9, 8.5), (150, 95, 245)),
            (oval(6, 0, 4, 5), (100, 60, 195)),
            (polygon((8, 2), (14, 2 + beat), (11, 6), (7, 5)), (235, 220, 255))] + legs


def craft_cell(parts, angle):
    """One cell, with a dark edge. Alpha is all or nothing, since the hit masks come from it."""
    cos, sin, solid = math.cos(angle), math.sin(angle), {}
    for y in range(CELL):
        for x in range(CELL):
            dx, dy = x + 0.5 - CELL / 2, y + 0.5 - CELL / 2
            along, across = dx * cos + dy * sin, abs(dy * cos - dx * sin)
            color = next((color for inside, color in parts if inside(along, across)), None)
            if color:
                solid[x, y] = color
    cell = {}
    for (x, y), color in solid.items():
        shaded = (x + 1, y + 1) not in solid
        cell[x, y] = (*mix(color, (20, 10, 50), 0.35 if shaded else 0), 255)
    for x, y in solid:
        for near in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)):
            cell.setdefault(near, (10, 8, 28, 110))  # too faint to be solid
    return cell


def write_craft(craft):
    cells = [craft_cell(craft(math.sin(pose * math.tau / POSES)), turn * math.tau / DIRECTIONS)
             for pose in range(POSES) for turn in range(DIRECTIONS)]
    write_png(craft.__name__, COLUMNS * CELL, len(cells) // COLUMNS * CELL,
              lambda x, y: cells[y // CELL * COLUMNS + x // CELL].get((x % CELL, y % CELL), CLEAR))


def noise(seed, period):
    """Smooth noise from 0 to 1 that repeats over the unit square."""
    chance = random.Random(seed)
    grid = [[chance.random() for _ in range(period)] for _ in range(period)]

    def at(u, v):
        (i, s), (j, t) = divmod(u * period, 1), divmod(v * period, 1)
        s, t = s * s * (3 - 2 * s), t * t * (3 - 2 * t)
        return sum(grid[int(j + b) % period][int(i + a) % period]
                   * (s if a else 1 - s) * (t if b else 1 - t) for a in (0, 1) for b in (0, 1))
    return at


def write_nebula():
    octaves, hue = [noise(n, 3 << n) for n in range(5)], noise(9, 3)

    def nebula(x, y):
        u, v = x / 256, y / 256
        cloud = sum(octave(u, v) / 2 ** (n + 1) for n, octave in enumerate(octaves))
        color = mix((14, 62, 104), (78, 26, 104), hue(u, v))
        return (*mix((6, 7, 20), color, max(0, cloud * 1.9 - 0.55) ** 1.5), 255)
    write_png("nebula", 256, 256, nebula)


def write_blast():
    lumps = noise(2, 7)
    fire = [WHITE, (255, 240, 150), (255, 170, 60), (230, 80, 50), (120, 40, 70)]

    def pixel(x, y):
        age, u, v = (x // CELL + 1) / 8, (x % CELL + 0.5) / CELL, (y + 0.5) / CELL
        radius = math.hypot(u - 0.5, v - 0.5) * 2 + lumps(u, v) * 0.35
        if not age * 1.7 - 0.75 < radius < 0.4 + 0.65 * math.sqrt(age):
            return CLEAR
        return (*fire[min(4, int(age * 2.6 + radius * 1.9))], 255)
    write_png("blast", 8 * CELL, CELL, pixel)


def write_pickups():
    icons = [((255, 200, 70), "...#... ..###.. .##.##. ##.#.## ..###.. .##.##. ##...##"),
             ((90, 210, 255), "####### #.....# #.###.# #.###.# .#.#.#. ..#.#.. ...#..."),
             ((255, 130, 80), "#..#..# .#.#.#. ..###.. ####### ..###.. .#.#.#. #..#..#"),
             ((120, 255, 140), ".##.##. ####### ####### ####### .#####. ..###.. ...#...")]

    def pixel(x, y):
        color, icon = icons[y // 16]
        pose, dx, dy = x // 16, x % 16 - 7, y % 16 - 7
        radius = math.hypot(dx, dy)
        if max(abs(dx), abs(dy)) <= 3 and icon.split()[dy + 3][dx + 3] == "#":
            return (*mix(color, WHITE, 0.5), 255)
        if 6 <= radius < 7.4:
            glint = math.cos(2 * math.atan2(dy, dx) - pose * math.tau / 4) > 0.6
            return (*(WHITE if glint else color), 255)
        return (*mix(color, (8, 8, 24), 0.8), 255) if radius < 6 else CLEAR
    write_png("pickups", 4 * 16, 4 * 16, pixel)


def write_logo():
    letters = [".##### ##.... ##.... .####. ....## ....## #####.",
               "##...## ##...## ##...## ##.#.## ####### ###.### ##...##",
               ".####. ##..## ##..## ###### ##..## ##..## ##..##",
               "#####. ##..## ##..## #####. ##.##. ##..## ##..##",
               "##...## ###.### ####### ##.#.## ##...## ##...## ##...##"]
    rows = [".".join(letter.split()[row] for letter in letters) for row in range(7)]

    def pixel(x, y):
        if rows[y // 8][x // 8] != "#" or 7 in (x % 8, y % 8):
            return CLEAR
        color = mix((255, 220, 90), (240, 60, 150), y // 8 / 6)
        return (*mix(color, WHITE, 0.45 if 0 in (x % 8, y % 8) else 0), 255)
    write_png("logo", len(rows[0]) * 8, 7 * 8, pixel)


if __name__ == "__main__":
    for each in (ship, drone, dart, gunner, brute):
        write_craft(each)
    write_nebula()
    write_blast()
    write_pickups()
    write_logo()
    write_png("glow", 32, 32,
              lambda x, y: (*WHITE, 255 * max(0, 1 - math.hypot(x - 15.5, y - 15.5) / 16) ** 1.5))
