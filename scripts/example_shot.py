#!/usr/bin/env python3
"""Builds the example of docs/compositing.md in Blender. Needs PyPI's `bpy` 5.0.

    scripts/example_shot.py FOLDER

It writes a stand (stand.glb), its seats (seats.csv) and a camera that rolls and zooms for 5 seconds
(camera.fbx, camera.glb and camera.chan). The seats and the .chan file have Blender's axes, with Z up.
It also copies one of Blender's own skies (sky.exr).
"""

import math
import shutil
import sys
from pathlib import Path
from typing import NamedTuple

import bpy
from mathutils import Matrix, Vector

FRAMES = range(1001, 1121)
FPS = 24
SIZE = (1280, 720)
BLOCKS, SEATS_IN_A_ROW, ROWS = 4, 20, 16
SEAT, AISLE, DEPTH, RISE = 0.52, 1.3, 0.85, 0.4
# The first row's distance from the centre spot, and its height.
FRONT, HEIGHT = 58.0, 1.0
WIDTH = BLOCKS * (SEATS_IN_A_ROW * SEAT + AISLE) + AISLE

Point = tuple[float, float, float]


class Seat(NamedTuple):
    labels: tuple[str, str, str]
    place: Point


def seats() -> list[Seat]:
    def seat(block: int, row: int, number: int) -> Seat:
        x = (block * SEATS_IN_A_ROW + number + 0.5) * SEAT + (block + 1) * AISLE - WIDTH / 2
        labels = (f"N{block + 1}", str(row + 1), str(number + 1))
        return Seat(labels, (x, FRONT + (row + 0.4) * DEPTH, HEIGHT + row * RISE))

    blocks, rows, numbers = range(BLOCKS), range(ROWS), range(SEATS_IN_A_ROW)
    return [seat(block, row, number) for block in blocks for row in rows for number in numbers]


def add_box(low: Point, high: Point, colour: Point, glow: float = 0.0) -> None:
    bpy.ops.mesh.primitive_cube_add(size=1, location=(Vector(low) + Vector(high)) / 2)
    box = bpy.context.object
    box.scale = Vector(high) - Vector(low)
    material = bpy.data.materials.new("paint")
    inputs = material.node_tree.nodes["Principled BSDF"].inputs
    inputs["Base Color"].default_value = inputs["Emission Color"].default_value = (*colour, 1)
    inputs["Emission Strength"].default_value = glow
    inputs["Roughness"].default_value = 0.8
    box.data.materials.append(material)


def build_stand() -> None:
    concrete, steel, half = (0.36, 0.35, 0.33), (0.04, 0.09, 0.16), WIDTH / 2
    back, top = FRONT + ROWS * DEPTH, HEIGHT + ROWS * RISE + 5
    add_box((-60, -70, -0.2), (60, 90, 0), (0.06, 0.15, 0.03))
    for row in range(ROWS):
        add_box((-half, FRONT + row * DEPTH, 0), (half, back, HEIGHT + row * RISE), concrete)
    add_box((-half, FRONT - 0.2, 0), (half, FRONT, HEIGHT + 0.6), (0.5, 0.05, 0.04))
    add_box((-half, back, 0), (half, back + 0.3, top), steel)
    add_box((-half, back - 6, top), (half, back + 0.3, top + 0.3), steel)
    for x in (-half / 2 + AISLE / 4, 0, half / 2 - AISLE / 4):
        add_box((x - 0.12, back - 6, 0), (x + 0.12, back - 5.76, top), steel)


def animate_camera(frames: range) -> bpy.types.Object:
    """The camera rides on a dolly, so that the exports have a parent to get right."""
    scene = bpy.context.scene
    camera = bpy.data.objects.new("Camera", bpy.data.cameras.new("Lens"))
    dolly = bpy.data.objects.new("Dolly", None)
    scene.collection.objects.link(camera)
    scene.collection.objects.link(dolly)
    camera.parent, camera.location, scene.camera = dolly, (0, 0, 1.5), camera
    ends = [(frames[0], (-14, 28, 6), 86, 0, -20, 32), (frames[-1], (-4, 38, 3), 87, 5, -24, 85)]
    for frame, place, tilt, roll, pan, lens in ends:
        dolly.location, dolly.rotation_euler = place, (0, 0, math.radians(pan))
        turn = Matrix.Rotation(math.radians(tilt), 3, "X") @ Matrix.Rotation(math.radians(roll), 3, "Z")
        camera.rotation_euler, camera.data.lens = turn.to_euler(), lens
        dolly.keyframe_insert("location", frame=frame)
        dolly.keyframe_insert("rotation_euler", frame=frame)
        camera.keyframe_insert("rotation_euler", frame=frame)
        camera.data.keyframe_insert("lens", frame=frame)
    return camera


def start_scene(frames: range) -> bpy.types.Object:
    bpy.ops.wm.read_factory_settings(use_empty=True)
    scene = bpy.context.scene
    scene.frame_start, scene.frame_end, scene.render.fps = frames[0], frames[-1], FPS
    scene.render.resolution_x, scene.render.resolution_y = SIZE
    build_stand()
    return animate_camera(frames)


def vertical_fov(camera: bpy.types.Object) -> float:
    """In degrees."""
    corner = camera.data.view_frame(scene=bpy.context.scene)[0]
    return math.degrees(2 * math.atan(abs(corner.y / corner.z)))


def export(folder: Path, camera: bpy.types.Object, frames: range) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    rows = [",".join([*it.labels, *(f"{at:.3f}" for at in it.place), "home"]) for it in seats()]
    (folder / "seats.csv").write_text("\n".join(["section,row,seat,x,y,z,team", *rows, ""]))

    lines = []
    for frame in frames:
        bpy.context.scene.frame_set(frame)
        angles = map(math.degrees, camera.matrix_world.to_euler("ZXY"))
        numbers = [*camera.matrix_world.translation, *angles, vertical_fov(camera)]
        lines.append("\t".join([str(frame), *(f"{number:.6f}" for number in numbers)]))
    (folder / "camera.chan").write_text("\n".join([*lines, ""]))

    bpy.ops.export_scene.gltf(filepath=str(folder / "stand.glb"), export_animations=False)
    for thing in bpy.context.scene.objects:
        thing.select_set(thing in (camera, camera.parent))
    bpy.ops.export_scene.gltf(
        filepath=str(folder / "camera.glb"),
        use_selection=True,
        export_cameras=True,
        export_animation_mode="SCENE",
        export_pointer_animation=True,
    )
    bpy.ops.export_scene.fbx(
        filepath=str(folder / "camera.fbx"),
        use_selection=True,
        bake_anim_use_all_actions=False,
        bake_anim_use_nla_strips=False,
        bake_anim_simplify_factor=0,
    )


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    export(Path(sys.argv[1]), start_scene(FRAMES), FRAMES)
    skies = Path(bpy.utils.system_resource("DATAFILES")) / "studiolights" / "world"
    shutil.copy(skies / "city.exr", Path(sys.argv[1]) / "sky.exr")
