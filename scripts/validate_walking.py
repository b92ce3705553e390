#!/usr/bin/env python3
"""Measures the walking model with PedPy, from exported trajectories. Needs `pip install pedpy`."""

import argparse
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
import pedpy

DENSITIES = [0.5, 1.0, 1.5, 2.0, 2.5, 3.0]
# Where people start decides how soon lanes form, so counterflow is run from several starts.
SEEDS = range(1, 9)
WIDTHS = [1.0, 1.2, 1.8, 2.4, 3.0]
# The middle of the stream, after it has settled and before the thinning from its ends arrives.
STREAM_AREA = pedpy.MeasurementArea([(40, 0), (60, 0), (60, -4), (40, -4)])
STREAM_FRAMES = (100, 240)
CORNER = pedpy.WalkableArea([(-12, 0), (2, 0), (2, -15), (0, -15), (0, -2), (-12, -2)])


@dataclass
class Result:
    test: str
    wanted: str
    found: str
    passed: bool


@dataclass
class Trials:
    binary: Path
    folder: Path

    def run(self, *layout: object, seconds: int = 3600, seed: int = 1) -> pedpy.TrajectoryData:
        path = self.folder / "trajectories.txt"
        command = [self.binary, "trial", "--trajectories", path, "--seconds", seconds, "--seed", seed, *layout]
        subprocess.run([str(word) for word in command], check=True, stdout=sys.stderr)
        return pedpy.load_trajectory(trajectory_file=path)

    def stream(self, *layout: object, seed: int = 1) -> tuple[float, float]:
        """The density, and the mean speed along the corridor."""
        tracks = self.run("stream", *layout, seconds=25, seed=seed)
        density = pedpy.compute_classic_density(traj_data=tracks, measurement_area=STREAM_AREA)
        speeds = pedpy.compute_individual_speed(traj_data=tracks, frame_step=5, compute_velocity=True)
        rows = speeds.merge(tracks.data, on=["id", "frame"])
        low, _, high, _ = STREAM_AREA.bounds
        rows = rows[rows.frame.between(*STREAM_FRAMES) & rows.x.between(low, high)]
        return density.density.iloc[slice(*STREAM_FRAMES)].mean(), rows.v_x.abs().mean()


def weidmann(density: float | np.ndarray) -> float | np.ndarray:
    return 1.34 * (1 - np.exp(-1.913 * (1 / density - 1 / 5.4)))


def crossings(tracks: pedpy.TrajectoryData, start: tuple[float, float], end: tuple[float, float]) -> np.ndarray:
    """When people cross a line, in seconds and in order."""
    _, frames = pedpy.compute_n_t(traj_data=tracks, measurement_line=pedpy.MeasurementLine([start, end]))
    return np.sort(frames.frame.to_numpy()) / tracks.frame_rate


def steady_flow(times: np.ndarray) -> float:
    """People a second, leaving out the first and last tenth."""
    middle = times[len(times) // 10 : -len(times) // 10]
    return (len(middle) - 1) / (middle[-1] - middle[0])


def corridor(trials: Trials) -> Result:
    tracks = trials.run("corridor")
    seconds = crossings(tracks, (40, 0), (40, -2))[0] - crossings(tracks, (0, 0), (0, -2))[0]
    return Result("RiMEA 1: 40 m of corridor", "26 to 34 s", f"{seconds:.1f} s", 26 <= seconds <= 34)


def corner(trials: Trials, axes: plt.Axes) -> Result:
    tracks = trials.run("corner", 20)
    pedpy.plot_trajectories(traj=tracks, walkable_area=CORNER, axes=axes, traj_width=0.6)
    axes.set(title="RiMEA 6", aspect="equal")
    outside = len(pedpy.get_invalid_trajectory(traj_data=tracks, walkable_area=CORNER))
    arrived = len(crossings(tracks, (0, -11), (2, -11)))
    found = f"{arrived} of 20 round, {outside} points in a wall"
    return Result("RiMEA 6: corner", "nobody crosses a wall", found, arrived == 20 and outside == 0)


def exits(trials: Trials) -> Result:
    two, four = (trials.run("room", doors) for doors in (2, 4))
    two, four = (tracks.data.frame.max() / tracks.frame_rate for tracks in (two, four))
    found = f"{four:.0f} s against {two:.0f} s: {two / four:.2f} times"
    return Result("RiMEA 9: four exits against two", "about twice the flow", found, 1.8 < two / four < 2.2)


def bottleneck(trials: Trials, axes: plt.Axes) -> Result:
    flows = [steady_flow(crossings(trials.run("bottleneck", width), (12.5, 0), (12.5, -10))) for width in WIDTHS]
    limits = [width * 82 / 60 for width in WIDTHS]
    axes.plot(WIDTHS, limits, color="grey", label="Green Guide")
    axes.plot(WIDTHS, flows, "o", label="Stadium")
    axes.set(title="RiMEA 12", xlabel="width / m", ylabel="people / s", ylim=0)
    axes.legend()
    found = ", ".join(f"{flow:.2f}/s at {width} m" for flow, width in zip(flows, WIDTHS))
    passed = flows == sorted(flows) and all(flow <= 1.1 * limit for flow, limit in zip(flows, limits))
    return Result("RiMEA 12: bottleneck", "flow rises with width", found, passed)


def speeds(trials: Trials, axes: plt.Axes) -> list[Result]:
    one_way = [trials.stream(density) for density in DENSITIES]
    densities, counter = np.array([trials.stream(1, "--counterflow", seed=seed) for seed in SEEDS]).T
    curve = np.linspace(0.2, 3.5)
    axes.fill_between(curve, 0.8 * weidmann(curve), 1.2 * weidmann(curve), color="0.92")
    axes.plot(curve, weidmann(curve), color="grey", label="Weidmann, ±20%")
    axes.plot(*zip(*one_way), "o", label="Stadium")
    axes.plot(densities, counter, "x", label="Stadium, counterflow")
    axes.set(title="Speed by density", xlabel="people / m²", ylabel="m / s", ylim=0)
    axes.legend()
    results = [
        Result(f"Weidmann at {rho:.2f} /m²", f"{weidmann(rho):.2f} m/s ±20%", f"{v:.2f} m/s", abs(v / weidmann(rho) - 1) < 0.2)
        for rho, v in one_way
    ]
    found = f"{counter.mean():.2f} m/s ({counter.min():.2f} to {counter.max():.2f} over {len(SEEDS)} starts)"
    passed = 0.9 <= counter.mean() <= 1.15
    return [*results, Result(f"Counterflow at {densities.mean():.2f} /m²", "0.9 to 1.15 m/s", found, passed)]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", type=Path, help="the stadium binary")
    parser.add_argument("--plot", type=Path, help="write a figure here")
    args = parser.parse_args()

    figure, axes = plt.subplots(1, 3, figsize=(12, 3.6), layout="constrained")
    with tempfile.TemporaryDirectory() as folder:
        trials = Trials(args.binary.resolve(), Path(folder))
        results = [corridor(trials), corner(trials, axes[2]), exits(trials), bottleneck(trials, axes[1]), *speeds(trials, axes[0])]
    print("| Test | Reference | Stadium |\n|---|---|---|")
    for result in results:
        print(f"| {result.test} | {result.wanted} | {result.found}{'' if result.passed else ' FAILED'} |")
    if args.plot:
        figure.savefig(args.plot, dpi=90)
    return 0 if all(result.passed for result in results) else 1


if __name__ == "__main__":
    sys.exit(main())
