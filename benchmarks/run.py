#!/usr/bin/env python3
"""The benchmarks that are not matches. docs/performance.md has their results."""

import argparse
import importlib
import statistics
import subprocess
import time
from pathlib import Path

from engines import Search, ours, rapfi

ROOT = Path(__file__).resolve().parent.parent
POSITIONS = ROOT / "engine/src/commands/authoring/bench.txt"


def rate(searches: list[Search]) -> float:
    return sum(s.nodes for s in searches) / sum(s.seconds for s in searches)


def speed(engine: Path, peer: Path) -> None:
    """Nodes a second beside Rapfi, whose path is FILE, taking turns on each position."""
    nodes = 2_000_000
    lines = [line.split() for line in POSITIONS.read_text().splitlines()]
    runs: dict[str, list[Search]] = {"Rapfi": [], "pattern": [], "network": []}
    for moves in (moves for game, *moves in lines if game == "gomoku"):
        runs["Rapfi"].append(rapfi(peer, moves, nodes))
        position = "startpos moves " + " ".join(moves)
        for name in ("pattern", "network"):
            keys = f"algo=pvs eval={name} nodes={nodes} seed=1"
            runs[name] += ours(engine, "gomoku", [(position, keys)])
    for name, searches in runs.items():
        ratio = rate(searches) / rate(runs["Rapfi"])
        print(f"{name:8} {rate(searches):12,.0f} nodes/s  {ratio:.2f} times Rapfi")


def fours(engine: Path, puzzles: Path) -> None:
    """Wins proven in 1 s each, on the renju FENs that start the lines of FILE."""
    lines = puzzles.read_text().splitlines()
    fens = [line.split("|")[0] for line in lines if line and not line.startswith("#")]
    searches = ours(engine, "renju", [(f"fen {fen}", "movetime=1000") for fen in fens])
    proven = sum(search.win_in is not None for search in searches)
    print(f"{proven} of {len(fens)} proven won")


def wins(engine: Path, peer: Path, record: Path) -> None:
    """Wins proven in 1 s each. FILEs: Rapfi, then a record of 15x15 gomoku games.

    From each game it takes the earliest position, at most 17 plies from the end, in
    which Rapfi finds a win of at most 17 plies. The loser is asked one move later.
    """
    command: list[str | Path] = [engine, "convert", record, "--to", "moves"]
    games = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    won: list[list[str]] = []
    for moves in (line.split() for line in games.splitlines()):
        for left in range(17, 7, -2):
            found = rapfi(peer, moves[:-left], 200_000) if len(moves) > left else None
            if found and found.win_in and found.win_in <= 17:
                won.append(moves[: 1 - left])
                break

    def claims(positions: list[list[str]]) -> int:
        searches = [
            (f"startpos moves {' '.join(p)}", "movetime=1000") for p in positions
        ]
        return sum(s.win_in is not None for s in ours(engine, "gomoku", searches))

    print(f"{claims([moves[:-1] for moves in won])} of {len(won)} proven won")
    print(f"{claims(won)} claimed for the losing side")


def mcts(engine: Path) -> None:
    """Simulations a second beside OpenSpiel's C++ bot, from `pip install open_spiel`."""
    pyspiel = importlib.import_module("pyspiel")
    for game, name, count in (
        ("tictactoe", "tic_tac_toe", 200_000),
        ("gomoku", "gomoku", 20_000),
    ):
        rules = pyspiel.load_game(name)
        theirs, own = [], []
        for seed in range(1, 6):
            rollouts = pyspiel.RandomRolloutEvaluator(1, seed)
            bot = pyspiel.MCTSBot(
                rules, rollouts, 1.41, count, 1000, False, seed, False
            )
            start = time.perf_counter()
            bot.step(rules.new_initial_state())
            theirs.append(count / (time.perf_counter() - start))
            keys = f"algo=mcts proofs=false iters={count} seed={seed}"
            [search] = ours(engine, game, [("startpos", keys)])
            own.append(search.iterations / search.seconds)
        mine, peers = statistics.median(own), statistics.median(theirs)
        print(
            f"{game:10} {mine:12,.0f} against {peers:10,.0f}: {mine / peers:.1f} times"
        )


def handshake(engine: Path) -> None:
    """The time to start the engine, shake hands and let it exit."""
    times = []
    for _ in range(50):
        start = time.perf_counter()
        subprocess.run(
            [engine], input=b"uci\nisready\n", capture_output=True, check=True
        )
        times.append(1000 * (time.perf_counter() - start))
    print(f"median {statistics.median(times):.1f} ms, slowest {max(times):.1f} ms")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--engine", type=Path, default=ROOT / "target/release/lianzhu")
    commands = parser.add_subparsers(required=True)
    for run in (speed, fours, wins, mcts, handshake):
        command = commands.add_parser(run.__name__, help=run.__doc__)
        command.set_defaults(run=run, files=[])
        if files := run.__code__.co_argcount - 1:
            command.add_argument("files", metavar="FILE", type=Path, nargs=files)
    arguments = parser.parse_args()
    for path in (arguments.engine, *arguments.files):
        if not path.is_file():
            parser.error(f"{path}: no such file")
    arguments.run(arguments.engine.resolve(), *(p.resolve() for p in arguments.files))


if __name__ == "__main__":
    main()
