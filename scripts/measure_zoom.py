#!/usr/bin/env python3
"""Measures how much a zoom from 60° to 2° pops. Needs numpy and Pillow.

    scripts/measure_zoom.py target/release/stadium [FLAGS OF stadium render...]

The crowd is all but frozen, so each frame should be the last one enlarged. What is left over is
averaged over blocks of pixels, which forgives edges and keeps a change of shape, colour or shadow.
Add `--lod-error 8` to see the figures of a zoom that does pop.
"""

import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image

SIGHT = "0,6,45:4,5,-28"
DEGREES = (60.0, 2.0)
FRAMES = 120
BLOCK = 4
# A block that changes by more than this many of 255 levels from one frame to the next has popped.
VISIBLE = 24.0


def left_over(before: Path, after: Path, growth: float) -> NDArray[np.float64]:
    """Each block's change, in its most changed channel."""
    old, new = (Image.open(path).convert("RGB") for path in (before, after))
    x, y = (side * (1 - 1 / growth) / 2 for side in old.size)
    old = old.resize(old.size, Image.Resampling.LANCZOS, (x, y, old.width - x, old.height - y))
    blocks = [np.asarray(image.reduce(BLOCK), dtype=np.float64) for image in (old, new)]
    return np.abs(blocks[0] - blocks[1]).max(axis=2)


def measure(command: list[str]) -> str:
    degrees = np.geomspace(*DEGREES, FRAMES)
    spreads = np.tan(np.radians(degrees) / 2)
    with tempfile.TemporaryDirectory() as folder:
        start, end = (f"{SIGHT}:{fov}" for fov in DEGREES)
        zoom = f"--camera {start} --move-to {end} --frames {FRAMES} --fps 1000"
        subprocess.run([*command, *zoom.split(), "--out", folder], check=True)
        paths = sorted(Path(folder).glob("*.png"))
        # The first frames have no history to smooth them.
        steps = range(8, FRAMES)
        changes = [left_over(paths[n - 1], paths[n], spreads[n - 1] / spreads[n]) for n in steps]
    means = np.array([change.mean() for change in changes])
    popped = np.array([(change > VISIBLE).mean() for change in changes])
    return (
        f"mean change {means.mean():.2f} levels, "
        f"at most {means.max():.2f} (at {degrees[steps[means.argmax()]]:.1f}°); "
        f"blocks popped {popped.mean():.4%}, "
        f"at most {popped.max():.4%} (at {degrees[steps[popped.argmax()]]:.1f}°)"
    )


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    print(measure([sys.argv[1], "render", *sys.argv[2:]]))
