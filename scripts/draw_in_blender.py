#!/usr/bin/env python3
"""Draws Stadium records in Blender, from an export alone. It follows docs/export.md step by step.

    pip install bpy  # Blender 5.0
    stadium export --model fan_m01 --lod 0 --out fan.glb
    scripts/draw_in_blender.py fan.glb --team away --motion cheer_arms_up --out fan.png

With `--records FILE` it draws the 48-byte records in that file, as a host would write them.
"""

import argparse
import json
import math
import struct
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import bpy
import numpy as np
from bpy_extras.anim_utils import action_get_channelbag_for_slot
from mathutils import Quaternion, Vector

RECORD = struct.Struct("<3fIHH2HHBB3BB2H2B2B2h4B")
ABSENT = 1
NO_PANEL = 31
LIGHT = 4
GLOW = 6.0
# Blender's (x, y, z) is glTF's (x, -z, y).
UP, LEFT = Vector((0, 0, 1)), Vector((1, 0, 0))


@dataclass
class Fade:
    """Two animations, a phase from 0 to 1 in each, and the share of the second."""

    clips: tuple[int, ...]
    phases: tuple[float, ...]
    weight: float


@dataclass
class Record:
    """A record, with its angles in radians."""

    position: Vector
    yaw: float
    model: int
    props: int
    palette: int
    pattern: int
    card: tuple[int, ...]
    body: Fade
    face: Fade
    gaze: tuple[float, ...]


def read_records(path: Path) -> list[Record]:
    return [
        Record(
            position=Vector((f[0], -f[2], f[1])),
            yaw=f[4] * math.tau / 65536,
            model=f[5],
            props=f[8],
            palette=f[9],
            pattern=f[10],
            card=f[11:14],
            body=Fade(f[6:8], (f[15] / 65535, f[16] / 65535), f[23] / 255),
            face=Fade(f[19:21], (f[17] / 255, f[18] / 255), f[24] / 255),
            gaze=(f[21] * math.pi / 32768, f[22] * math.pi / 32768),
        )
        for f in RECORD.iter_unpack(path.read_bytes())
        if not f[14] & ABSENT
    ]


def linear(srgb: Any) -> Any:
    value = np.asarray(srgb) / 255
    return np.where(value <= 0.04045, value / 12.92, ((value + 0.055) / 1.055) ** 2.4)


class Export:
    """The file, as Blender imports it, and the tables and art that Blender passes over."""

    def __init__(self, path: Path) -> None:
        glb = path.read_bytes()
        (length,) = struct.unpack_from("<I", glb, 12)
        self.gltf: dict[str, Any] = json.loads(glb[20 : 20 + length])
        self.binary = memoryview(glb)[28 + length :]
        self.tables: dict[str, Any] = self.gltf["extras"]["stadium"]
        self.catalogue: dict[str, Any] = self.tables["catalogue"]
        self.materials: dict[tuple[str, int | None], bpy.types.Material] = {}

        bpy.ops.wm.read_factory_settings(use_empty=True)
        bpy.ops.import_scene.gltf(filepath=str(path), disable_bone_shape=True)
        self.meshes = [it for it in bpy.data.objects if "object_id" in it]
        # People are copies of these, in a scene of their own.
        bpy.context.window.scene = bpy.data.scenes.new("crowd")

    def place(self, record: Record) -> list[bpy.types.Object]:
        """Adds a person at the finest LOD. Returns their body and the props that they show."""
        own = [it for it in self.meshes if it["model"] == record.model]
        lod = min(it["lod"] for it in own)
        shown = [it for it in own if it["lod"] == lod and (record.props | 1) >> it["object_id"] & 1]
        rig = shown[0].find_armature()
        skeleton = rig.copy()
        skeleton.animation_data_clear()
        skeleton.location = record.position
        skeleton.rotation_quaternion = Quaternion(UP, record.yaw)
        bpy.context.collection.objects.link(skeleton)
        self.pose(skeleton, rig, record)

        parts = [it.copy() for it in shown]
        for part in parts:
            part.data = part.data.copy()
            part.parent = part.modifiers[0].object = skeleton
            bpy.context.collection.objects.link(part)
            self.colour(part.data, record)
        return parts

    def pose(self, skeleton: bpy.types.Object, rig: bpy.types.Object, record: Record) -> None:
        yaw, pitch = record.gaze
        lids = Quaternion(LEFT, -0.3 * pitch)
        gaze = {
            "HEAD": Quaternion(UP, yaw) @ Quaternion(LEFT, -pitch),
            "NECK": Quaternion(UP, yaw / 2),
            **dict.fromkeys(("EYE_L", "EYE_R"), Quaternion(UP, 0.18 * yaw) @ lids),
            **dict.fromkeys(("LID_L", "LID_R"), lids),
        }
        for fade, kind in ((record.body, "motions"), (record.face, "faces")):
            clips = [self.catalogue[kind][clip] for clip in fade.clips]
            first = 0 if kind == "motions" else len(self.catalogue["motions"])
            old, new = (
                sample(rig, self.gltf["animations"][first + index]["name"], phase * clip["seconds"])
                for index, clip, phase in zip(fade.clips, clips, fade.phases)
            )
            for name in old:
                bone = skeleton.pose.bones[name]
                (shift, turn), (new_shift, new_turn) = old[name], new[name]
                share = math.copysign(fade.weight, turn.dot(new_turn))
                turn = (turn * (1 - fade.weight) + new_turn * share).normalized()
                # Blender gives each bone axes of its own, where glTF's are the person's.
                axes = bone.bone.matrix_local.to_quaternion()
                # It also calls the second skeleton's head HEAD.001.
                look = axes.inverted() @ gaze.get(name.split(".")[0], Quaternion()) @ axes
                bone.location = shift.lerp(new_shift, fade.weight)
                bone.rotation_quaternion = look @ turn

    def colour(self, mesh: bpy.types.Mesh, record: Record) -> None:
        palettes = self.tables["palettes"][record.model]
        swatches = palettes[record.palette % len(palettes)]
        pattern = self.tables["patterns"][record.pattern]
        sources = {1: pattern["primary"], 2: pattern["secondary"], 3: record.card}
        # Alpha says whether it glows.
        paints = np.array([[*linear(sources.get(s[3], s[:3])), s[3] == LIGHT] for s in swatches])

        lookups = np.empty(2 * len(mesh.loops), np.float32)
        mesh.uv_layers[2].uv.foreach_get("vector", lookups)
        # Blender turns every v into 1 - v.
        slots, panels = (32 * lookups[::2]).astype(int), (32 - 32 * lookups[1::2]).astype(int)
        paint = mesh.color_attributes.new("paint", "FLOAT_COLOR", "CORNER")
        paint.data.foreach_set("color", paints[slots].ravel())

        pages = list(mesh.materials)
        for triangle in mesh.polygons:
            panel = panels[triangle.loop_start]
            art = None if panel == NO_PANEL else pattern["art"][panel]
            material = self.material(pages[triangle.material_index], art)
            if material.name not in mesh.materials:
                mesh.materials.append(material)
            triangle.material_index = mesh.materials.find(material.name)

    def material(self, page: bpy.types.Material, art: int | None) -> bpy.types.Material:
        """A page's imported material, with its base colour worked out as Stadium does it."""
        if (page.name, art) in self.materials:
            return self.materials[page.name, art]
        material = self.materials[page.name, art] = page.copy()
        nodes, links = material.node_tree.nodes, material.node_tree.links

        def node(kind: str, *inputs: Any, **settings: Any) -> Any:
            made = nodes.new("ShaderNode" + kind)
            for key, value in settings.items():
                setattr(made, key, value)
            for socket, value in zip(made.inputs, inputs):
                if isinstance(value, bpy.types.NodeSocket):
                    links.new(value, socket)
                else:
                    socket.default_value = value
            return made.outputs

        def mix(kind: str, share: Any, first: Any, second: Any) -> Any:
            return node("MixRGB", share, first, second, blend_type=kind)[0]

        maps = {it.label: it for it in nodes if it.type == "TEX_IMAGE"}
        tile, orm = maps["BASE COLOR"], maps["METALLIC ROUGHNESS"]
        tile.image.alpha_mode = orm.image.alpha_mode = "CHANNEL_PACKED"
        share = (orm if "cut_out" in page.name else tile).outputs["Alpha"]
        paint, glows = node("VertexColor", layer_name="paint")
        if art is not None:
            place = node("UVMap", uv_map="UVMap.001")[0]
            ink, cover = node("TexImage", place, image=self.art(art), extension="CLIP")
            paint = mix("ADD", 1.0, ink, mix("MIX", cover, paint, (0, 0, 0, 1)))
        tint = node("VertexColor", layer_name="Color.001")[0]
        albedo = mix("MULTIPLY", 1.0, tile.outputs["Color"], tint)
        albedo = mix("MULTIPLY", share, albedo, paint)

        surface = next(it for it in nodes if it.type == "BSDF_PRINCIPLED").inputs
        links.new(albedo, surface["Base Color"])
        links.new(albedo, surface["Emission Color"])
        links.new(node("Math", glows, GLOW, operation="MULTIPLY")[0], surface["Emission Strength"])
        return material

    def art(self, index: int) -> bpy.types.Image:
        entry = self.gltf["images"][index]
        if entry["name"] not in bpy.data.images:
            view = self.gltf["bufferViews"][entry["bufferView"]]
            png = bytes(self.binary[view["byteOffset"] :][: view["byteLength"]])
            image = bpy.data.images.new(entry["name"], 1, 1)
            image.pack(data=png, data_len=len(png))
            image.source, image.alpha_mode = "FILE", "CHANNEL_PACKED"
        return bpy.data.images[entry["name"]]


def sample(
    rig: bpy.types.Object, animation: str, seconds: float
) -> dict[str, tuple[Vector, Quaternion]]:
    """The shift from rest and the rotation of each bone that an animation moves."""
    strip = rig.animation_data.nla_tracks[animation].strips[0]
    bones: dict[str, tuple[Vector, Quaternion]] = {}
    for curve in action_get_channelbag_for_slot(strip.action, strip.action_slot).fcurves:
        shift, turn = bones.setdefault(curve.group.name, (Vector(), Quaternion()))
        value = curve.evaluate(seconds * bpy.data.scenes["Scene"].render.fps)
        (shift if curve.data_path.endswith("location") else turn)[curve.array_index] = value
    return {name: (shift, turn.normalized()) for name, (shift, turn) in bones.items()}


def one_fan(catalogue: dict[str, Any], args: argparse.Namespace) -> Record:
    """The file's first model, turned as `stadium inspect` turns people."""
    motion = [it["name"] for it in catalogue["motions"]].index(args.motion)
    face = [it["name"] for it in catalogue["faces"]].index(args.face)
    return Record(
        position=Vector(),
        yaw=math.radians(20),
        model=0,
        props=catalogue["motions"][motion]["props"],
        palette=args.palette,
        pattern=[it["team"].lower() for it in catalogue["patterns"]].index(args.team),
        card=(250, 200, 40),
        body=Fade((motion,) * 2, (args.phase,) * 2, 0),
        face=Fade((face,) * 2, (args.phase,) * 2, 0),
        gaze=(0, 0),
    )


def posed_points(parts: list[bpy.types.Object]) -> Any:
    posed = [it.evaluated_get(bpy.context.evaluated_depsgraph_get()) for it in parts]
    return np.array([it.matrix_world @ vertex.co for it in posed for vertex in it.data.vertices])


def render(points: Any, out: Path, height: int) -> None:
    """Takes a picture of the points' box from the front, under a sun and a grey sky."""
    scene = bpy.context.scene
    low, high = points.min(axis=0) - 0.1, points.max(axis=0) + 0.1
    across, depth, tall = high - low
    eye = (low + high) / 2 - (0, depth, 0)
    bpy.ops.object.camera_add(location=eye, rotation=(math.pi / 2, 0, 0))
    scene.camera = bpy.context.object
    scene.camera.data.type, scene.camera.data.ortho_scale = "ORTHO", max(across, tall)
    bpy.ops.object.light_add(type="SUN", rotation=(1.0, 0, -0.5))
    bpy.context.object.data.energy = 2.2
    scene.world = bpy.data.worlds.new("sky")
    scene.world.node_tree.nodes["Background"].inputs["Color"].default_value = (0.5, 0.5, 0.53, 1)
    scene.render.engine, scene.view_settings.view_transform = "CYCLES", "Standard"
    scene.cycles.samples, scene.cycles.use_denoising = 48, False
    scene.render.resolution_x, scene.render.resolution_y = round(height * across / tall), height
    scene.render.filepath = str(out.absolute())
    bpy.ops.render.render(write_still=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("export", type=Path, help="what `stadium export` wrote")
    parser.add_argument("--out", type=Path, help="the PNG to write")
    parser.add_argument("--height", type=int, default=720, help="of the picture, in pixels")
    parser.add_argument("--points", type=Path, help="writes each posed vertex as three f32, +Y up")
    parser.add_argument("--records", type=Path, help="the people to draw, in place of one fan")
    parser.add_argument("--team", default="away", choices=["home", "away", "neutral"])
    parser.add_argument("--motion", default="cheer_arms_up")
    parser.add_argument("--face", default="smile")
    parser.add_argument("--palette", type=int, default=0)
    parser.add_argument("--phase", type=float, default=0.3)
    args = parser.parse_args()

    export = Export(args.export)
    records = read_records(args.records) if args.records else [one_fan(export.catalogue, args)]
    points = posed_points([part for record in records for part in export.place(record)])
    if args.points:
        (points[:, [0, 2, 1]] * (1, 1, -1)).astype("<f4").tofile(args.points)
    if args.out:
        render(points, args.out, args.height)


if __name__ == "__main__":
    main()
