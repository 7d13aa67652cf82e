#!/usr/bin/env python3
"""Writes the maps in maps/, which between them use each feature that Latido reads.

Needs the programs `zstd` and `tiled`: Tiled itself exports the JSON twin of each file.
"""
import base64
import gzip
import os
import random
import struct
import subprocess
import zlib
from pathlib import Path

FOLDER = Path(__file__).parent / "maps"
FLIPS = [n << 29 for n in range(8)]
rng = random.Random(1)


def png(name, width, height, pixel):
    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    rows = b"".join(b"\0" + b"".join(bytes(pixel(x, y)) for x in range(width)) for y in range(height))
    header = struct.pack(">IIBBBBB", width, height, 8, 6, 0, 0, 0)
    body = chunk(b"IHDR", header) + chunk(b"IDAT", zlib.compress(rows, 9)) + chunk(b"IEND", b"")
    (FOLDER / name).write_bytes(b"\x89PNG\r\n\x1a\n" + body)


def sheet(x, y):
    """Tiles of 8 with a margin of 1 and a spacing of 2; none looks the same flipped."""
    (column, u), (row, v) = divmod(x - 1, 10), divmod(y - 1, 10)
    if u > 7 or v > 7:
        return 0, 255, 0, 255
    if u > 5 and v > 4:
        return 255, 0, 255, 255
    return 30 * u + 10 * column, 30 * v + 20 * row, 60 * column + 30 * row, 255


def text(cells, width, style):
    packed = struct.pack(f"<{len(cells)}I", *cells)
    if style == "xml":
        return "".join(f'<tile gid="{cell}"/>' if cell else "<tile/>" for cell in cells)
    if style == "csv":
        rows = (cells[at:at + width] for at in range(0, len(cells), width))
        return "\n" + ",\n".join(",".join(map(str, row)) for row in rows) + "\n"
    if style == "zstd":
        packed = subprocess.run(["zstd", "-c"], input=packed, capture_output=True, check=True).stdout
    elif style != "base64":
        packed = zlib.compress(packed) if style == "zlib" else gzip.compress(packed, mtime=0)
    return base64.b64encode(packed).decode()


def data(style, content):
    encoding = {"xml": "", "csv": ' encoding="csv"', "base64": ' encoding="base64"'}
    attributes = encoding.get(style, f' encoding="base64" compression="{style}"')
    return f"<data{attributes}>{content}</data>"


def scatter(gids, count, fill):
    return [rng.choice(gids) | rng.choice(FLIPS) if rng.random() < fill else 0 for _ in range(count)]


def layer(id, name, cells, style="csv", looks=""):
    head = f'<layer id="{id}" name="{name}" width="8" height="6"{looks}>'
    return head + data(style, text(cells, 8, style)) + "</layer>"


def save(name, body):
    (FOLDER / name).write_text(f'<?xml version="1.0" encoding="UTF-8"?>\n{body}\n')


def save_map(name, parts, order="right-down", infinite=0, twin=True):
    head = (f'<map version="1.8" orientation="orthogonal" renderorder="{order}" width="8" height="6" '
            f'tilewidth="8" tileheight="8" infinite="{infinite}">')
    save(name + ".tmx", "\n ".join([head, *parts]) + "\n</map>")
    if twin:
        export("--export-map", name + ".tmx", name + ".tmj")


def export(what, source, target):
    subprocess.run(["tiled", what, "json", source, target], cwd=FOLDER, check=True,
                   env=os.environ | {"QT_QPA_PLATFORM": "offscreen"})


png("sheet.png", 40, 20, sheet)
png("tall.png", 6, 18, lambda x, y: (40 * x, 14 * y, 200, 255 if x < 4 else 120))
png("wide.png", 21, 5, lambda x, y: (250, 12 * x, 50 * y, 255))

SHEET_BODY = """name="sheet" tilewidth="8" tileheight="8" spacing="2" margin="1" tilecount="8" columns="4">
 <image source="sheet.png" trans="ff00ff" width="40" height="20"/>
 <tile id="1" type="ramp">
  <properties><property name="grip" type="float" value="0.25"/></properties>
  <objectgroup><object id="1" x="0" y="8"><polygon points="0,0 8,-8 8,0"/></object></objectgroup>
 </tile>
 <tile id="7">
  <animation><frame tileid="2" duration="100"/><frame tileid="3" duration="250"/></animation>
 </tile>
</tileset>"""
save("sheet.tsx", "<tileset " + SHEET_BODY)
export("--export-tileset", "sheet.tsx", "sheet.tsj")
SHEET = '<tileset firstgid="1" source="sheet.tsx"/>'
COLLECTION = """<tileset firstgid="9" name="props" tilewidth="21" tileheight="18" tilecount="2" columns="0">
  <tileoffset x="-3" y="2"/>
  <tile id="0"><image width="6" height="18" source="tall.png"/></tile>
  <tile id="5"><image width="21" height="5" source="wide.png"/></tile>
 </tileset>"""
ALL = range(1, 9)

cells = [2 | flip for flip in FLIPS] + scatter(ALL, 40, 0.8)
for style in "xml", "csv", "base64", "zlib", "gzip", "zstd":
    save_map(style, [SHEET, layer(1, "Ground", cells, style)], twin=style in ("csv", "zlib"))
save_map("embedded", ['<tileset firstgid="1" ' + SHEET_BODY, layer(1, "Ground", cells)])
save_map("json-tileset", [SHEET.replace("tsx", "tsj"), layer(1, "Ground", cells)], twin=False)

cells = scatter([1, 9, 14], 48, 0.5)
for order in "right-down", "right-up", "left-down", "left-up":
    save_map(order, [SHEET, COLLECTION, layer(1, "Props", cells)], order, twin=order == "left-up")

save_map("groups", [
    SHEET, layer(1, "Back", scatter(ALL, 48, 0.7), looks=' offsetx="-5" offsety="3"'),
    '<group id="2" name="Outer" offsetx="4" offsety="-7" opacity="0.8" tintcolor="#ffc080">',
    '<group id="3" name="Inner" offsetx="7">',
    layer(4, "Tinted", scatter(ALL, 48, 0.5), looks=' opacity="0.5" tintcolor="#c080ffff"'),
    "</group></group>", '<group id="5" name="Unseen" visible="0">',
    layer(6, "Hidden", scatter(ALL, 48, 1), looks=' offsety="9"'), "</group>"])
save_map("soft", [SHEET, COLLECTION, layer(1, "Soft", scatter([9], 48, 0.3),
                                           looks=' tintcolor="#80c0ff" offsetx="1.25" offsety="-2.75"')],
         twin=False)

chunks = "".join(f'<chunk x="{x}" y="{y}" width="16" height="16">'
                 f'{text(scatter(ALL, 256, 0.1), 16, "zlib")}</chunk>'
                 for x, y in [(-16, -16), (0, 0), (16, -16)])
save_map("infinite", [SHEET, f'<layer id="1" name="Land" width="8" height="6">{data("zlib", chunks)}</layer>'],
         infinite=1)

save("crate.tx", f"""<template>
 {SHEET}
 <object name="crate" gid="2" width="16" height="16">
  <properties>
   <property name="mass" type="int" value="5"/><property name="holds" value="nails"/>
  </properties>
 </object>
</template>""")
save_map("objects", ["""<properties>
  <property name="count" type="int" value="-3"/>
  <property name="dark" type="bool" value="true"/>
  <property name="door" type="object" value="4"/>
  <property name="fog" type="color" value="#80102030"/>
  <property name="music" type="file" value="../sounds/canción.ogg"/>
  <property name="speed" type="float" value="1.5"/>
  <property name="story">Once
upon a time</property>
 </properties>""", SHEET, COLLECTION, """<imagelayer id="1" name="Sky" offsetx="2" offsety="1" repeatx="1">
  <image source="wide.png" width="21" height="5"/>
 </imagelayer>
 <objectgroup id="2" name="Things" offsetx="3">
  <object id="1" template="crate.tx" x="8" y="40">
   <properties><property name="mass" type="int" value="9"/></properties>
  </object>
  <object id="2" gid="2147483657" x="36" y="30" width="12" height="18"/>
  <object id="3" gid="1" x="16" y="10" width="8" height="8" rotation="90"/>
  <object id="4" name="door" type="exit" x="1.5" y="2.5" width="4" height="6"/>
  <object id="5" x="4" y="4" width="6" height="2"><ellipse/></object>
  <object id="6" x="7" y="9"><point/></object>
  <object id="7" x="10" y="10"><polyline points="0,0 5.5,-2 -1,4"/></object>
  <object id="8" x="0" y="0" width="30" height="9"><text halign="center" bold="1">Olá</text></object>
 </objectgroup>"""])

save_map("pictures", [SHEET, COLLECTION, """<imagelayer id="1" name="Band" offsetx="0" offsety="0" repeatx="1" opacity="0.5">
  <image source="wide.png" width="21" height="5"/>
 </imagelayer>
 <objectgroup id="2" name="Things" tintcolor="#ffff80">
  <object id="1" gid="2" x="8" y="40" width="16" height="16"/>
  <object id="2" gid="1073741829" x="14" y="34" width="16" height="8"/>
  <object id="3" gid="2147483662" x="42" y="30" width="21" height="10"/>
  <object id="4" gid="1" x="16" y="10" width="8" height="8" rotation="90"/>
  <object id="5" gid="3" x="40" y="46" width="8" height="8" visible="0"/>
 </objectgroup>"""], twin=False)
save_map("parallax", [SHEET, layer(1, "Far", scatter(ALL, 48, 1), looks=' parallaxx="0.5" parallaxy="0"')],
         twin=False)
