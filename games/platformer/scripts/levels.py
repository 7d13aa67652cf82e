#!/usr/bin/env python3
"""Lays out the two levels and their tileset in ../assets, and has Tiled save them.

They are ordinary maps, to be edited in Tiled. Running this again overwrites them.
"""
import os
import subprocess
import zlib
from pathlib import Path

ASSETS = Path(__file__).parent.parent / "assets"
FLIP = 1 << 31
# Tile ids, in the order that art.py draws them. Each theme's terrain takes a row of 16.
INSIDE, STEEP, GENTLE_LOW, GENTLE_HIGH = 4, 8, 10, 12
COIN, BONUS, USED, BRICK, PLANK, LADDER, SPIKES, BEETLE, HERO, SIGN, POLE, DEEP = 32, 35, 37, 38, 39, 40, 41, 42, 44, 45, 46, 47
WAVE, FLAG, TUFT, FLOWERS, BUSH, SHROOMS = 48, 52, 56, 57, 58, 59
LIFT_GID = 65


def properties(**values):
    kinds = {int: "int", float: "float", str: "string"}
    items = (f'<property name="{k}" type="{kinds[type(v)]}" value="{v}"/>' for k, v in values.items())
    return f"<properties>{''.join(items)}</properties>"


def save(name, option, kind, body):
    (ASSETS / name).write_text(f'<?xml version="1.0" encoding="UTF-8"?>\n{body}\n')
    subprocess.run(["tiled", option, kind, name, name], cwd=ASSETS, check=True,
                   env=os.environ | {"QT_QPA_PLATFORM": "offscreen"})


def save_tileset():
    def tile(id, kind="", inner="", frames=()):
        steps = "".join(f'<frame tileid="{id + step}" duration="{ms}"/>' for step, ms in frames)
        return f'<tile id="{id}" type="{kind}">{inner}{steps and f"<animation>{steps}</animation>"}</tile>'

    def shape(points):
        return f'<objectgroup><object id="1" x="0" y="0"><polygon points="{points}"/></object></objectgroup>'

    slopes = {STEEP: "0,16 16,0 16,16", GENTLE_LOW: "0,16 16,8 16,16", GENTLE_HIGH: "0,8 16,0 16,16 0,16"}
    tiles = [tile(theme + id, inner=shape(points)) for theme in (0, 16) for id, points in slopes.items()]
    tiles += [tile(COIN, "coin", frames=[(0, 300), (1, 100), (2, 100), (1, 100)]),
              tile(BONUS, "bonus", properties(used_tile=USED), [(0, 500), (1, 250)]),
              tile(PLANK, "one_way"), tile(LADDER, "ladder"),
              tile(SPIKES, "hazard", shape("1,10 15,10 15,16 1,16")),
              tile(BEETLE, "enemy", frames=[(0, 160), (1, 160)]), tile(HERO, "start"), tile(POLE, "goal"),
              tile(WAVE, frames=[(i, 180) for i in range(4)]),
              tile(FLAG, "goal", frames=[(i, 140) for i in range(4)])]
    save("tiles.tsx", "--export-tileset", "tsx",
         '<tileset name="tiles" tilewidth="16" tileheight="16" tilecount="64" columns="16">'
         f'<image source="tiles.png" width="256" height="64"/>{"".join(tiles)}</tileset>')


class Level:
    """Positions are cells. A `top` is the row whose upper edge is the floor."""

    def __init__(self, columns, rows, theme):
        self.columns, self.rows, self.theme = columns, rows, theme
        self.layers = {"Scenery": {}, "Ground": {}, "Things": {}, "Foreground": {}}
        self.tops, self.slopes, self.actors, self.route, self.next_id = {}, {}, [], [], 1

    def land(self, first, last, top):
        self.tops |= {column: top for column in range(first, last + 1)}

    def slope(self, first, top, rise, pieces):
        """From the floor at `top`, up or down by `rise` cells."""
        for step in range(abs(rise) * len(pieces)):
            level, piece = divmod(step, len(pieces))
            self.tops[first + step] = top - level - 1 if rise > 0 else top + level
            self.slopes[first + step] = pieces[piece] if rise > 0 else pieces[-1 - piece] | FLIP

    def put(self, layer, tile, columns, rows):
        for column in columns if isinstance(columns, (range, list)) else [columns]:
            for row in rows if isinstance(rows, range) else [rows]:
                self.layers[layer][column, row] = tile

    def coins(self, *places):
        for columns, row in places:
            self.put("Things", COIN, columns, row)

    def goal(self, column):
        top = self.tops[column]
        self.put("Things", POLE, column, range(top - 4, top))
        self.put("Things", FLAG, column, top - 5)

    def new_object(self, attributes, inner=""):
        self.next_id += 1
        return f'<object id="{self.next_id - 1}" {attributes}>{inner}</object>'

    def actor(self, tile, column, top=None):
        y = 16 * (top or self.tops[column])
        self.actors.append(self.new_object(f'gid="{tile + 1}" x="{16 * column}" y="{y}" width="16" height="16"'))

    def lift(self, column, top, across, down, seconds):
        self.actors.append(self.new_object(
            f'gid="{LIFT_GID}" x="{16 * column}" y="{16 * top + 8}" width="48" height="8"',
            properties(move_x=16 * across, move_y=16 * down, seconds=seconds)))

    def demo(self, text):
        for step in text.split(","):
            verb, column, top = step.split()
            self.route.append(self.new_object(f'name="{verb}" x="{16 * float(column) + 8}" y="{16 * int(top)}"', "<point/>"))

    def finish_terrain(self, plants):
        for column in range(self.columns):
            if column not in self.tops:
                self.put("Foreground", WAVE, column, self.rows - 2)
                self.put("Foreground", DEEP, column, self.rows - 1)
        for column, top in self.tops.items():
            for row in range(top, self.rows):
                left, right = (0 <= c < self.columns and self.tops.get(c, 99) > row for c in (column - 1, column + 1))
                tile = (0 if row == top else INSIDE) + left + 2 * right
                if column in self.slopes and row <= top + 1:
                    tile = self.slopes[column] + row - top
                self.put("Ground", self.theme + tile, column, row)
            pick = zlib.crc32(b"%d" % (column * column)) % 9
            is_free = not any((column, top - 1) in cells for cells in self.layers.values())
            if column not in self.slopes and is_free and pick < len(plants):
                self.put("Scenery", plants[pick], column, top - 1)

    def tile_layer(self, name):
        cells = self.layers[name]
        rows = (",".join(str(cells.get((c, r), -1) + 1) for c in range(self.columns)) for r in range(self.rows))
        return (f'<layer name="{name}" width="{self.columns}" height="{self.rows}">'
                f'<data encoding="csv">{",".join(rows)}</data></layer>')

    def save(self, file, name, backdrops):
        """Parallax lines up with the camera in the bottom left corner, where the player starts."""
        view_top = 16 * self.rows - 216
        images = "".join(
            f'<imagelayer name="{image.title()}" offsetx="0" offsety="{view_top + y}" parallaxx="{rate}" parallaxy="{rate}" '
            f'repeatx="1" {looks}><image source="{image}.png"/></imagelayer>' for image, y, rate, looks in backdrops)
        save(file, "--export-map", "tmx", f"""<map orientation="orthogonal" width="{self.columns}" height="{self.rows}"
            tilewidth="16" tileheight="16" parallaxoriginx="192" parallaxoriginy="{view_top + 108}">
            {properties(name=name, time=120)}<tileset firstgid="1" source="tiles.tsx"/>
            <tileset firstgid="{LIFT_GID}" name="lift" tilewidth="48" tileheight="8">
            <tile id="0" type="moving"><image source="lift.png" width="48" height="8"/></tile></tileset>
            <group name="Backdrop">{images}</group>{"".join(map(self.tile_layer, ["Scenery", "Ground", "Things"]))}
            <objectgroup name="Actors">{"".join(self.actors)}</objectgroup>{self.tile_layer("Foreground")}
            <objectgroup name="Demo" visible="0">{"".join(self.route)}</objectgroup></map>""")


def meadow():
    m = Level(116, 16, theme=0)
    for first, last, top in (0, 21, 13), (24, 29, 11), (34, 38, 13), (42, 56, 13), (57, 64, 6), (77, 82, 7), (89, 115, 13):
        m.land(first, last, top)
    m.slope(22, 13, 2, [STEEP])
    m.slope(30, 11, -2, [GENTLE_LOW, GENTLE_HIGH])
    m.slope(83, 7, -6, [STEEP])
    m.put("Scenery", SIGN, 5, 12)
    m.put("Ground", BRICK, [11, 13, 15, 99, 101], 9)
    m.put("Ground", BONUS, [12, 14, 100], 9)
    m.put("Ground", BONUS, 8, 7)
    m.put("Ground", PLANK, range(45, 49), 10)
    m.put("Ground", PLANK, range(50, 54), 7)
    m.put("Things", LADDER, 56, range(6, 13))
    m.put("Things", SPIKES, [94, 95], 12)
    m.coins((range(11, 16), 7), (range(25, 29), 10), ([39, 42], 9), ([40, 41], 8), (range(46, 48), 9),
            (range(50, 54), 6), (range(69, 73), 5), (range(78, 82), 6), (range(94, 97), 8))
    m.actor(HERO, 3)
    for column in 28, 52, 63, 104:
        m.actor(BEETLE, column)
    m.lift(65, 6, 9, 0, 7.0)
    m.goal(110)
    m.demo("run 8 13, jump 8 13, run 12 13, jump 12 13, run 14 13, jump 14 13, run 38 13, jump 43 13, jump 46 10,"
           "run 47.5 10, jump 50 7, run 53 7, run 56 13, climb 56 6, run 64 6, board 66 6, ride 75 6, jump 78 7,"
           "run 92.5 13, jump 97 13, run 100 13, jump 100 13, run 110 13")
    m.finish_terrain([TUFT, FLOWERS, BUSH, TUFT])
    m.save("meadow.tmx", "Clover Meadow", [("day", 0, 0, ""), ("peaks", 50, 0.15, ""), ("clouds", 14, 0.25, ""),
                                           ("hills", 112, 0.4, "")])


def ruins():
    m = Level(112, 22, theme=16)
    for first, last, top in ((0, 11, 19), (15, 18, 18), (23, 35, 19), (39, 47, 10), (64, 69, 12), (76, 87, 15),
                             (88, 92, 8), (101, 111, 12)):
        m.land(first, last, top)
    m.slope(70, 12, -3, [GENTLE_LOW, GENTLE_HIGH])
    m.put("Ground", BRICK, [6, 8], 15)
    m.put("Ground", BONUS, 7, 15)
    m.put("Ground", BONUS, [42, 44], 6)
    m.put("Ground", BRICK, 43, 6)
    m.put("Ground", PLANK, range(50, 53), 10)
    m.put("Ground", PLANK, range(95, 98), 9)
    m.put("Things", SPIKES, [27, 28], 18)
    m.put("Things", SPIKES, [80, 81], 14)
    m.put("Things", LADDER, 87, range(8, 15))
    m.coins(([13], 15), (range(16, 18), 17), (range(20, 22), 14), (range(27, 30), 14), (37, range(12, 17)),
            (range(50, 53), 9), (range(57, 60), 10), (range(66, 69), 11), (range(80, 83), 10), (range(95, 98), 8))
    m.actor(HERO, 2)
    for column in 10, 33, 46, 69, 91, 106:
        m.actor(BEETLE, column)
    m.lift(36, 19, 0, -9, 7.0)
    m.lift(54, 11, 7, 1, 6.0)
    m.goal(108)
    m.demo("run 7 19, jump 7 19, run 11 19, jump 16 18, run 18 18, jump 24 19, run 25.5 19, jump 30 19, run 35 19,"
           "board 37 19, ride 37 10, jump 40 10, run 42 10, jump 42 10, run 44 10, jump 44 10, run 47 10,"
           "jump 51 10, run 52 10, board 55 11, ride 62 12, jump 65 12, run 78.5 15, jump 83 15, run 87 15,"
           "climb 87 8, run 92 8, jump 96 9, run 97 9, jump 102 12, run 108 12")
    m.finish_terrain([SHROOMS, SHROOMS | FLIP])
    m.save("ruins.tmx", "Twilight Ruins", [
        ("dusk", 0, 0, ""), ("peaks", 40, 0.15, 'tintcolor="#b07098"'),
        ("clouds", 0, 0.25, 'opacity="0.35" tintcolor="#ffb8c8"'), ("hills", 96, 0.4, 'tintcolor="#6c3c98"')])


save_tileset()
meadow()
ruins()
