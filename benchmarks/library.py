#!/usr/bin/env python3
"""The library's speed and safety, on files that it makes. See docs/library.md."""

import argparse
import gzip
import json
import os
import random
import resource
import shutil
import signal
import sqlite3
import statistics
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
GAMES = 150_000
NODES = 2_000_000
Point = tuple[int, int]
Words = list[str | Path]


def square(reach: int) -> list[Point]:
    lines = range(7 - reach, 8 + reach)
    return [(x, y) for x in lines for y in lines]


def has_five(stones: list[Point]) -> bool:
    bits = sum(1 << (16 * y + x) for x, y in stones)
    steps = (1, 15, 16, 17)
    return any(
        bits & bits >> n & bits >> 2 * n & bits >> 3 * n & bits >> 4 * n for n in steps
    )


def games(count: int, seed: int) -> Iterator[list[str]]:
    """Games of 40 moves: a standard opening, then any points of the central 11x11."""
    rng = random.Random(seed)
    near, middle, wide = square(1), square(2), square(5)
    while count > 0:
        drawn = [(7, 7), rng.choice(near), rng.choice(middle), *rng.sample(wide, 40)]
        moves = list(dict.fromkeys(drawn))[:40]
        if not has_five(moves[::2]) and not has_five(moves[1::2]):
            count -= 1
            yield [f"{chr(97 + x)}{y + 1}" for x, y in moves]


def write_rif(path: Path, count: int, seed: int) -> Path:
    with gzip.open(path, "wt", compresslevel=1) as file:
        file.write('<database><rule id="1" name="RIF" category="1"/>\n')
        file.write('<tournament id="1" name="Cup" start="2026-01-01"/>\n')
        for player in range(1, 5001):
            file.write(f'<player id="{player}" name="Player" surname="{player}"/>\n')
        for n, moves in enumerate(games(count, seed)):
            seats = f'black="{1 + n % 5000}" white="{1 + n * 7 % 4999}"'
            facts = f'tournament="1" rule="1" bresult="{n % 3 / 2}" swap="R" alt="a1"'
            file.write(f'<game id="{n}" {seats} {facts}>')
            file.write(f"<move>{' '.join(moves)}</move></game>\n")
        file.write("</database>\n")
    return path


def write_lib(path: Path) -> Path:
    """A proof's shape: one winning move, then several defences, all with board text."""
    rng = random.Random(1)
    points = [16 * y + x + 1 for x, y in square(5)]
    line = {0x78}

    def subtree(point: int, size: int, has_sibling: bool) -> None:
        is_winner = len(line) % 2 == 1
        flags = 0x01 | 0x80 * has_sibling | 0x40 * (size == 1)
        file.write(bytes([point, flags, 0, 1]) + (b"a\0" if is_winner else b"c\0"))
        width = min(size - 1, rng.choice([1, 2, 2, 3, 5]) if is_winner else 1)
        replies: list[int] = []
        while len(replies) < width:
            reply = rng.choice(points)
            if reply not in line and reply not in replies:
                replies.append(reply)
        for n, reply in enumerate(replies):
            line.add(reply)
            subtree(reply, (size - 1 + n) // width, n < width - 1)
            line.remove(reply)

    with path.open("wb") as file:
        file.write(b"\xffRenLib\xff\x03\x00" + b"\xff" * 10)
        subtree(0x78, NODES, False)
    return path


def measure(title: str, command: Words) -> None:
    start = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    wall, busy = time.perf_counter() - start, usage.ru_utime + usage.ru_stime
    assert status == 0, title
    peak = usage.ru_maxrss / 1024
    print(f"{title:34} {wall:6.2f} s, {busy:6.2f} s of processor, {peak:4.0f} MiB")


def latency(title: str, commands: list[Words]) -> None:
    """The whole command, from starting the program to its exit."""
    times = []
    for command in commands:
        start = time.perf_counter()
        subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
        times.append(1000 * (time.perf_counter() - start))
    print(f"{title:34} {statistics.median(times):6.1f} ms, at most {max(times):.1f}")


def speed(engine: Path, folder: Path) -> None:
    """Imports and lookups, at full size and at a tenth."""
    for count in (GAMES // 10, GAMES):
        rif = write_rif(folder / f"{count}.rif.gz", count, seed=1)
        path = folder / f"{count}.sqlite"
        library: Words = [engine, "library", "--library", path]
        measure(f"import {count} games", [*library, "add", rif])
    print(f"{'the file':34} {path.stat().st_size / 2**20:6.0f} MiB")
    show: Words = [*library, "show", "--json", "--game", "renju", "--moves"]
    latency("show the empty board", [[*show, ""]] * 50)
    lines = [game[: 1 + n % 20] for n, game in enumerate(games(200, seed=1))]
    latency("show after 1 to 20 moves", [[*show, " ".join(line)] for line in lines])
    latency("list a player's games", [[*library, "games", "--player", "player 7"]] * 9)
    measure("import them again", [*library, "add", rif])
    measure("export", [*library, "export", folder / "export"])
    exported = sorted((folder / "export").iterdir())
    other: Words = [engine, "library", "--library", folder / "other.sqlite"]
    measure("import that SGF elsewhere", [*other, "add", *exported])
    measure("undo that import", [*other, "undo"])

    lib = write_lib(folder / "proof.lib")
    measure(f"read a tree of {NODES} nodes", [engine, "convert", lib, "--to", "moves"])
    measure("write it again", [engine, "convert", lib, "--to", "lib"])
    measure("import it", [*library, "add", lib])
    latency("show, with the tree too", [[*show, " ".join(line)] for line in lines])


def safety(engine: Path, folder: Path) -> None:
    """Imports that are killed, run out of room, or run at the same time."""
    count, path = GAMES // 10, folder / "library.sqlite"
    library: Words = [engine, "library", "--library", path]
    files = [write_rif(folder / f"{n}.rif.gz", count, seed=n) for n in range(3)]

    def start(
        file: Path, room: int = resource.RLIM_INFINITY
    ) -> subprocess.Popen[bytes]:
        def limit() -> None:
            signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
            resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))

        command = [*library, "add", file]
        return subprocess.Popen(command, stdout=subprocess.DEVNULL, preexec_fn=limit)

    def imports_held() -> int:
        """It checks the file, and then puts back the one with the first import alone."""
        shown = subprocess.check_output([*library, "show", "--json"])
        with closing(sqlite3.connect(path)) as database:
            assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
            (records,) = database.execute("SELECT count(*) FROM records").fetchone()
            (visits,) = database.execute("SELECT count(*) FROM visits").fetchone()
        assert json.loads(shown)["games"] == records == visits / 41
        assert records % count == 0
        shutil.copy(folder / "first.sqlite", path)
        return int(records) // count

    assert start(files[0]).wait() == 0
    shutil.copy(path, folder / "first.sqlite")
    began = time.perf_counter()
    assert start(files[1]).wait() == 0
    length = time.perf_counter() - began
    assert imports_held() == 2
    held: list[int] = []
    while len(held) < 50:
        process = start(files[1])
        time.sleep(random.uniform(0, length))
        process.kill()
        was_killed = process.wait() != 0
        held += [imports_held()] * was_killed
    assert set(held) <= {1, 2}
    print(f"50 kills: {held.count(1)} left it as it was, {held.count(2)} had it whole")
    for room in (1 << 16, 1 << 20, 1 << 24):
        assert start(files[1], room).wait() == 1 and imports_held() == 1
    print("3 limits on the files' size: each failed, and left it as it was")
    assert [it.wait() for it in [start(files[1]), start(files[2])]] == [0, 0]
    assert imports_held() == 3
    print("2 imports at once: both are whole")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("benchmark", choices=["speed", "safety"])
    parser.add_argument("--engine", type=Path, default=ROOT / "target/release/lianzhu")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        benchmark = speed if arguments.benchmark == "speed" else safety
        benchmark(arguments.engine, Path(folder))


if __name__ == "__main__":
    main()
