#!/usr/bin/env python3
"""Empties the full ballpark once for each seed, and checks how long it takes.

A seed takes a minute or two of one core, so this is no part of CI.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

# The game ends this late so that people are out on errands when it does.
END_SECONDS = 60
SEATING_SECONDS = 8 * 60
VENUE_SECONDS = 20 * 60
SQUEEZE_SHARE = 0.01


@dataclass
class Egress:
    seed: int
    spectators: int
    seating: float
    venue: float
    squeezes: int

    def passes(self) -> bool:
        in_time = self.seating <= SEATING_SECONDS and self.venue <= VENUE_SECONDS
        return in_time and self.squeezes < SQUEEZE_SHARE * self.spectators


def run(binary: Path, events: Path, spectators: int, seed: int) -> Egress:
    flags = {
        "spectators": spectators,
        "seed": seed,
        "events": events,
        "seconds": END_SECONDS + VENUE_SECONDS,
        "fps": 1,
        "output": "changes",
        "threads": 0,
        "stats": "-",
    }
    command = [str(binary), "simulate", *(f"--{name}={value}" for name, value in flags.items())]
    stats = json.loads(subprocess.run(command, check=True, capture_output=True).stdout)
    seating, venue = (
        float("inf") if stats[name] is None else stats[name] - END_SECONDS
        for name in ("seating_clear", "venue_clear")
    )
    return Egress(seed, spectators, seating, venue, stats["squeezes"])


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", type=Path, help="the stadium binary")
    parser.add_argument("--jobs", type=int, default=os.cpu_count(), help="seeds to run at once")
    parser.add_argument("--seeds", type=int, default=20, help="run the seeds from 1 to this")
    parser.add_argument("--spectators", type=int, default=40_000)
    args = parser.parse_args()
    if args.seeds < 1 or args.jobs < 1:
        parser.error("--seeds and --jobs must be at least 1")
    if not args.binary.is_file():
        parser.error(f"there is no binary at {args.binary}")

    failures = 0
    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor(args.jobs) as pool:
        events = Path(folder, "events.csv")
        events.write_text(f"time,event,team,value\n{END_SECONDS},game_end,home,\n")
        print("seed  seating/s  venue/s  squeezes")
        seeds = range(1, args.seeds + 1)
        for egress in pool.map(lambda seed: run(args.binary.resolve(), events, args.spectators, seed), seeds):
            verdict = "ok" if egress.passes() else "FAILED"
            failures += not egress.passes()
            print(f"{egress.seed:4} {egress.seating:10.0f} {egress.venue:8.0f} {egress.squeezes:9}  {verdict}", flush=True)
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
