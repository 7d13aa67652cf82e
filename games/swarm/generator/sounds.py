#!/usr/bin/env python3
"""Synthesises Swarm's effects and music into ../assets. It needs Python and oggenc."""
import array
import functools
import io
import math
import random
import subprocess
import wave
from pathlib import Path

ASSETS = Path(__file__).resolve().parent.parent / "assets"
RATE = 32000
HISS = random.Random(1)
WAVES = {
    "sine": lambda phase: math.sin(phase * math.tau),
    "square": lambda phase: 1 if phase % 1 < 0.5 else -1,
    "saw": lambda phase: 2 * (phase % 1) - 1,
    "triangle": lambda phase: 4 * abs(phase % 1 - 0.5) - 1,
    "noise": lambda phase: HISS.uniform(-1, 1),
}


@functools.cache
def tone(shape, hz, seconds, end_hz=None, cutoff=6000, end_cutoff=None, attack=0.003, decay=2):
    """A note whose pitch and low-pass filter slide while it dies away."""
    samples, phase, first, second, count = [], 0, 0, 0, int(seconds * RATE)
    for i in range(count):
        t = i / count
        phase += hz * ((end_hz or hz) / hz) ** t / RATE
        opening = 1 - math.exp(-math.tau * cutoff * ((end_cutoff or cutoff) / cutoff) ** t / RATE)
        first += (WAVES[shape](phase) - first) * opening
        second += (first - second) * opening
        samples.append(second * min(1, i / RATE / attack) * (1 - t) ** decay)
    return samples


def pitch(note):
    """The frequency of a MIDI note number."""
    return 440 * 2 ** ((note - 69) / 12)


def add(track, seconds, samples, volume):
    """What runs past the end comes in at the start, so a loop has no seam."""
    start, length = round(seconds * RATE), len(track)
    for i, sample in enumerate(samples, start):
        track[i % length] += sample * volume


def write(name, *channels):
    gain = 0.8 * 32767 / max(abs(sample) for channel in channels for sample in channel)
    data = io.BytesIO()
    with wave.open(data, "wb") as out:
        out.setparams((len(channels), 2, RATE, 0, "NONE", ""))
        out.writeframes(array.array("h", (round(s * gain) for f in zip(*channels) for s in f)))
    if name.endswith(".wav"):
        (ASSETS / name).write_bytes(data.getvalue())
    else:
        subprocess.run(["oggenc", "-Q", "-q", "0", "--serial", "1", "-o", ASSETS / name, "-"],
                       input=data.getvalue(), check=True)


def effect(name, *parts):
    """Each part is a start in seconds, samples and a volume."""
    track = [0] * max(round(start * RATE) + len(samples) for start, samples, _ in parts)
    for part in parts:
        add(track, *part)
    write(name, track)


def run(shape, notes, gap, seconds):
    return [(i * gap, tone(shape, pitch(n), seconds, cutoff=3500), 1) for i, n in enumerate(notes)]


def explosion(seconds, hz):
    return [(0, tone("noise", 1, seconds, cutoff=5000, end_cutoff=90), 1),
            (0, tone("sine", hz, seconds * 0.7, 30), 0.5)]


def write_effects():
    effect("shot.wav", (0, tone("square", 1300, 0.09, 320, cutoff=4000), 1))
    effect("enemy-shot.wav", (0, tone("saw", 240, 0.16, 520, cutoff=2000), 1))
    effect("hit.wav", (0, tone("noise", 1, 0.04), 1), (0, tone("triangle", 700, 0.05, 400), 0.7))
    effect("menu.wav", *run("triangle", [81], 0, 0.05))
    effect("choose.wav", *run("triangle", [76, 81], 0.05, 0.1))
    effect("kill.ogg", *explosion(0.45, 170))
    effect("crash.ogg", *explosion(1.6, 110), (0, tone("saw", 700, 1.1, 50, cutoff=1800), 0.3))
    effect("bomb.ogg", *explosion(1.3, 80), (0, tone("triangle", 90, 0.7, 1400), 0.2))
    effect("pickup.ogg", *run("square", [69, 73, 76, 81, 88], 0.045, 0.16))
    effect("wave.ogg", *run("saw", [57, 64, 69, 64, 69, 76], 0.1, 0.5))
    effect("over.ogg", *run("saw", [69, 65, 64, 60, 57, 45], 0.22, 0.9))


class Song:
    """A stereo loop, timed in sixteenth notes."""

    def __init__(self, beats_a_minute, bars):
        self.step = 15 / beats_a_minute
        self.sides = [[0] * round(bars * 16 * self.step * RATE) for _ in range(2)]

    def play(self, step, samples, volume, pan=0, echo=False):
        for side, share in zip(self.sides, (1 - pan, 1 + pan)):
            add(side, step * self.step, samples, volume * share)
        if echo:
            add(self.sides[0], (step + 3) * self.step, samples, volume * 0.45)
            add(self.sides[1], (step + 6) * self.step, samples, volume * 0.3)

    def pad(self, bar, chord, volume):
        for note in chord:
            for detune, pan in ((0.997, -0.7), (1.003, 0.7)):
                self.play(bar * 16, tone("saw", pitch(note) * detune, self.step * 22, cutoff=900,
                                         attack=0.4, decay=0.8), volume, pan)


CHORDS = [(57, 60, 64), (53, 57, 60), (50, 57, 62), (52, 56, 59)]  # A minor, F, D, E
TUNE = [[(0, 76), (3, 72), (6, 69), (10, 72), (12, 76), (14, 79)], [(0, 77), (6, 72), (10, 69)],
        [(0, 74), (3, 77), (6, 81), (10, 79), (12, 77), (14, 74)], [(0, 76), (6, 71), (12, 68)]]


def write_title():
    song = Song(92, 8)
    for bar in range(8):
        chord = CHORDS[bar % 4]
        song.pad(bar, chord, 0.09)
        song.play(bar * 16, tone("triangle", pitch(chord[0] - 12), song.step * 16, decay=1), 0.25)
        bells = TUNE[bar % 4] if bar >= 4 else [(i * 4, chord[i % 3] + 12) for i in range(4)]
        for step, note in bells:
            song.play(bar * 16 + step, tone("sine", pitch(note), 0.9, decay=4), 0.22, echo=True)
    write("title.ogg", *song.sides)


def write_battle():
    song = Song(138, 16)
    for bar in range(16):
        chord, start = CHORDS[bar % 4], bar * 16
        song.pad(bar, chord, 0.05)
        for step in range(16):
            at = start + step
            if step % 4 == 0:
                song.play(at, tone("sine", 150, 0.2, 35), 0.7)
            else:
                bass = pitch(chord[0] - (12 if step % 4 == 2 else 24))
                song.play(at, tone("saw", bass, 0.13, cutoff=1800, end_cutoff=250, decay=1), 0.4)
            if step % 8 == 4 or (bar % 8 == 7 and step > 12):
                song.play(at, tone("noise", 1, 0.16, cutoff=4500), 0.45)
            if step % 2 == 0:
                song.play(at, tone("noise", 1, 0.035, cutoff=14000), 0.12, 0.4)
            if bar >= 4:
                note = chord[step % 3] + 12 * (step // 3 % 2)
                song.play(at, tone("square", pitch(note), 0.11, cutoff=2200), 0.09, -0.4)
        for step, note in TUNE[bar % 4] if bar >= 8 else []:
            lead = tone("saw", pitch(note), 0.45, cutoff=4000, end_cutoff=1200, decay=1)
            song.play(start + step, lead, 0.2, echo=True)
    write("battle.ogg", *song.sides)


if __name__ == "__main__":
    write_effects()
    write_title()
    write_battle()
