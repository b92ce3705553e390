#!/usr/bin/env python3
"""Checks tracked cameras against Blender, and the EXR files against OpenEXR's own library.

    scripts/check_blender.py target/release/stadium [FLAGS OF stadium render...]

It needs PyPI's `bpy` 5.0, `OpenEXR` and `numpy`. A camera that moves, rolls and zooms is exported in
each format, and in each frame these must agree with Blender's projection:

- Seats. A lamp hangs over some, and its middle must be within a pixel.
- People, by their ids. With Blender's camera and our depth, each must be in their own seat.
- Motion vectors of the lamps, within half a pixel, or 1% of a longer motion than 50 pixels.

In the first frame, each person's middle must also be within a pixel of where Blender projects it.
Where they are is found from a picture with a plain `--camera EYE:TARGET:FOV`.
"""

import csv
import math
import subprocess
import sys
import tempfile
from pathlib import Path

import bpy
import numpy as np
import OpenEXR
from numpy.typing import NDArray

import example_shot as shot

FRAMES = range(1001, 1005)
SIZE = (960, 540)
CHANNELS = ["A", "B", "G", "R", "Z", "id", "motion.X", "motion.Y"]
# Over a seat's floor, in metres. A lamp is pure magenta, and far brighter than anything else.
LAMP_HEIGHT, LAMP_SIDE, GLOW = 2.3, 0.08, 30.0
# People who show less than this many pixels have no middle to speak of.
LEAST_PIXELS = 100

Floats = NDArray[np.float64]
Picture = dict[str, Floats]


def read(path: Path) -> Picture:
    channels = OpenEXR.File(str(path), separate_channels=True).channels()
    assert sorted(channels) == CHANNELS, sorted(channels)
    picture = {name: channel.pixels.astype(np.float64) for name, channel in channels.items()}
    assert all(np.isfinite(values).all() for values in picture.values())
    return picture


def projection(camera: bpy.types.Object, frame: int) -> Floats:
    """Blender's own, from the world to x and y in pixels from the top left, each times the depth."""
    bpy.context.scene.frame_set(frame)
    lens = camera.calc_matrix_camera(bpy.context.evaluated_depsgraph_get(), x=SIZE[0], y=SIZE[1])
    x, y, _, w = np.array(lens) @ np.linalg.inv(np.array(camera.matrix_world))
    return np.array([(w + x) * SIZE[0] / 2, (w - y) * SIZE[1] / 2, w, [0, 0, 0, 1]])


def project(matrix: Floats, points: Floats) -> Floats:
    scaled = points @ matrix[:3, :3].T + matrix[:3, 3]
    return scaled[:, :2] / scaled[:, 2:]


def people_in(picture: Picture, matrix: Floats) -> dict[int, Floats]:
    """The point in the world of each pixel, for each person who is large and clear of the edges."""
    inverse, people = np.linalg.inv(matrix), {}
    ids, counts = np.unique(picture["id"], return_counts=True)
    for person in ids[(ids >= 0) & (counts >= LEAST_PIXELS)]:
        y, x = np.nonzero(picture["id"] == person)
        if min(x.min(), y.min(), SIZE[0] - 1 - x.max(), SIZE[1] - 1 - y.max()) > 0:
            scaled = np.array([x + 0.5, y + 0.5, np.ones(len(x))]).T * picture["Z"][y, x, None]
            people[int(person)] = scaled @ inverse[:3, :3].T + inverse[:3, 3]
    return people


def lamp_errors(picture: Picture, lamps: Floats, matrix: Floats, before: Floats) -> tuple[Floats, Floats]:
    """How far each lamp in view is from its projection, and its motion vector from Blender's."""
    light = np.clip(np.minimum(picture["R"], picture["B"]) - picture["G"] - 1, 0, None)
    places, motions = [], []
    depths = lamps @ matrix[2, :3] + matrix[2, 3]
    for at, was, depth in zip(project(matrix, lamps), project(before, lamps), depths):
        if (at > 12).all() and (at < np.array(SIZE) - 12).all():
            y, x = np.mgrid[-10:11, -10:11] + at[::-1, None, None].astype(int)
            weight = light[y, x]
            # One that is partly hidden has another middle.
            if picture["Z"][y, x].min() > depth - 2 * LAMP_SIDE:
                middle = [np.average(axis + 0.5, weights=weight) for axis in (x, y)]
                places.append(np.hypot(*(middle - at)))
                x, y = at.astype(int)
                moved = np.array([picture["motion.X"][y, x], -picture["motion.Y"][y, x]])
                motions.append(np.hypot(*(moved - (at - was))) / max(1, np.hypot(*(at - was)) / 50))
    return np.array(places), np.array(motions)


def plain_camera(camera: bpy.types.Object) -> tuple[str, Floats]:
    """A level camera with the same eye and another aim and lens, as a flag and as a projection."""
    bpy.context.scene.frame_set(FRAMES[0])
    eye, target, fov = np.array(camera.matrix_world.translation), np.array([-1.0, 64.0, 3.0]), 30
    forward = (target - eye) / np.linalg.norm(target - eye)
    right = np.cross(forward, [0, 0, 1]) / np.hypot(*forward[:2])
    focal = SIZE[1] / 2 / math.tan(math.radians(fov / 2))
    across, down = right * focal, np.cross(forward, right) * focal
    rows = np.array([across + forward * SIZE[0] / 2, down + forward * SIZE[1] / 2, forward])
    flag = ":".join(f"{x},{z},{-y}" for x, y, z in (eye, target))
    return f"{flag}:{fov}", np.vstack([np.column_stack([rows, -rows @ eye]), [0, 0, 0, 1]])


def check(stadium: str, flags: list[str], folder: Path) -> bool:
    def run(words: str, more: list[str]) -> None:
        crowd = "--sport football --venue venue.toml --events quiet.csv"
        command = [stadium, *f"{words} {crowd}".split(), *more]
        done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr

    camera = shot.start_scene(FRAMES)
    lamps = np.array([seat.place for seat in shot.seats()[::63]]) + [0, 0, LAMP_HEIGHT]
    for lamp in lamps:
        shot.add_box(tuple(lamp - LAMP_SIDE / 2), tuple(lamp + LAMP_SIDE / 2), (1, 0, 1), GLOW)
    shot.export(folder, camera, FRAMES)
    venue = ["version = 1", "up = 'z'", "seats = 'seats.csv'", "model = 'stand.glb'"]
    (folder / "venue.toml").write_text("\n".join(venue))
    (folder / "quiet.csv").write_text("time,event,team\n600,goal,home\n")
    run("simulate --seconds 0 --plain-labels --dump people.csv", [])
    places = {seat.labels: seat.place for seat in shot.seats()}
    with (folder / "people.csv").open() as file:
        rows = list(csv.DictReader(file))
    seats = {int(it["id"]): places[it["section"], it["row"], it["seat"]] for it in rows}

    render = f"render --size {SIZE[0]}x{SIZE[1]} --fps {shot.FPS} --samples 4 --lod-error 0.3 --players off"
    flag, matrix = plain_camera(camera)
    run(f"{render} --camera {flag} --out plain.exr", flags)
    plain = people_in(read(folder / "plain.exr"), matrix)

    passed = True
    for kind in ("glb", "fbx", "chan"):
        frames = f"--first-frame {FRAMES[0]} --frames {len(FRAMES)}"
        run(f"{render} {frames} --camera camera.{kind} --format exr --out {kind}", flags)
        at_lamps, motions, from_seats, middles = [], [], [], []
        for frame in FRAMES:
            picture, matrix = read(folder / kind / f"{frame:05}.exr"), projection(camera, frame)
            place, motion = lamp_errors(picture, lamps, matrix, projection(camera, frame - 1))
            assert len(place) >= 3, f"frame {frame} shows {len(place)} lamps"
            at_lamps.extend(place)
            motions.extend(motion if frame > FRAMES[0] else [])
            for person, points in people_in(picture, matrix).items():
                from_seats.append(np.hypot(*(np.median(points, axis=0) - seats[person])[:2]))
                if frame == FRAMES[0] and person in plain:
                    ours, blenders = (project(matrix, it).mean(axis=0) for it in (points, plain[person]))
                    middles.append(np.hypot(*(ours - blenders)))
        print(
            f"{kind}: {len(at_lamps)} lamps within {max(at_lamps):.2f} px, their motion within "
            f"{max(motions):.2f} px; {len(middles)} people within {max(middles):.2f} px (median "
            f"{np.median(middles):.2f}); {len(from_seats)} within {max(from_seats):.2f} m of their seats"
        )
        passed &= max(at_lamps) < 1 and max(middles) < 1 and max(motions) < 0.5 and max(from_seats) < 0.6
    return passed


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as scratch:
        is_right = check(str(Path(sys.argv[1]).resolve()), sys.argv[2:], Path(scratch))
    sys.exit(0 if is_right else "A camera is not where Blender has it.")
