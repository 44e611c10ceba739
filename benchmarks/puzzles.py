#!/usr/bin/env python3
"""Checks the shipped puzzles, and exits 1 if any fails. See docs/puzzles.md."""

import argparse
import json
import random
import re
import subprocess
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
SIDE = 15
DEEP_NODES = 2_000_000


@dataclass
class Puzzle:
    id: str
    game: str
    fen: str
    solutions: list[str]
    length: int
    difficulty: int
    theme: str


class Process:
    """An engine that answers line by line."""

    def __init__(self, path: Path) -> None:
        pipe = subprocess.PIPE
        self.process = subprocess.Popen([path], stdin=pipe, stdout=pipe, text=True)

    def ask(self, script: str, last: str) -> list[str]:
        """The lines up to the first that matches the pattern `last`."""
        assert self.process.stdin and self.process.stdout
        print(script, file=self.process.stdin, flush=True)
        lines = []
        for line in self.process.stdout:
            lines.append(line.strip())
            if "error" in line.lower():
                break
            if re.fullmatch(last, lines[-1]):
                return lines
        raise SystemExit(f"no answer to:\n{script}\nbut:\n" + "\n".join(lines))

    def close(self) -> None:
        self.process.kill()
        self.process.wait()


class Ours(Process):
    def tell(self, puzzle: Puzzle, moves: list[str], command: str) -> list[str]:
        position = f"position game={puzzle.game} fen {puzzle.fen}"
        position += " moves " + " ".join(moves) if moves else ""
        return self.ask(f"{position}\n{command}", "(response|bestmove) .*")

    def query(self, puzzle: Puzzle, moves: list[str], name: str) -> list[str]:
        return self.tell(puzzle, moves, f"query {name}")[-1].split()[1:]

    def mate(self, puzzle: Puzzle, moves: list[str]) -> tuple[int, list[str]]:
        """The winner's moves, negative for a loss and 0 if unproven, and the line."""
        count, *line = self.query(puzzle, moves, "mate")
        return (0 if count == "none" else int(count)), line

    def result(self, puzzle: Puzzle, moves: list[str]) -> str:
        """Empty while the game goes on; `won` if the puzzle's side to move has won."""
        [result] = self.query(puzzle, moves, "result")
        own = "p1win" if puzzle.fen.endswith("x") else "p2win"
        return {own: "won", "none": ""}.get(result, "not won")


def fault_in_win(ours: Ours, puzzle: Puzzle) -> str | None:
    found = ours.query(puzzle, [], "puzzle")
    if found[1:2] + found[3:] != [str(puzzle.length), *puzzle.solutions]:
        return f"proven again as '{' '.join(found)}'"
    # Each solution is played to the five against the longest defence, as a user would.
    for solution in puzzle.solutions:
        moves = [solution]
        while not ours.result(puzzle, moves):
            count, line = ours.mate(puzzle, moves)
            if count >= 0 or len(line) < 2:
                return f"no loss is proven after {moves}"
            moves += line[:2]
        if ours.result(puzzle, moves) != "won" or len(moves) >= 2 * puzzle.length:
            return f"{moves} is no win within {puzzle.length}"
    return None


def fault_in_defence(ours: Ours, puzzle: Puzzle) -> str | None:
    others = ours.query(puzzle, [], "moves") + ["pass"] * (puzzle.game == "renju")
    others = [move for move in others if move not in puzzle.solutions]
    lengths = [
        ours.mate(puzzle, [move])[0]
        for move in others
        if not ours.result(puzzle, [move])
    ]
    if min(lengths) <= 0 or max(lengths) != puzzle.length:
        return f"the other moves lose within {min(lengths)} to {max(lengths)}"
    search = ours.tell(puzzle, puzzle.solutions, f"go nodes {DEEP_NODES} seed 1")
    if ours.mate(puzzle, puzzle.solutions)[0] > 0 or "proven win" in search[-2]:
        return "the solution loses too"
    return None


def prove(ours: Ours, puzzles: list[Puzzle]) -> int:
    faults = 0
    for puzzle in puzzles:
        check = fault_in_defence if puzzle.theme == "defence" else fault_in_win
        if fault := check(ours, puzzle):
            print(f"{puzzle.id}: {fault}", flush=True)
            faults += 1
    print(f"{len(puzzles) - faults} of {len(puzzles)} proven again")
    return faults


def stones_in_turn(puzzle: Puzzle) -> list[str]:
    """The puzzle's stones in some order in which they could have been played."""
    stones: dict[str, list[str]] = {"x": [], "o": []}
    for y, row in enumerate(puzzle.fen.split()[0].split("/")):
        cells = re.sub(r"\d+", lambda run: "." * int(run[0]), row)
        for x, cell in enumerate(cells):
            if cell != ".":
                stones[cell].append(f"{chr(ord('a') + x)}{SIDE - y}")
    count = len(stones["x"]) + len(stones["o"])
    return [stones["xo"[index % 2]][index // 2] for index in range(count)]


class Rapfi(Process):
    def search(self, puzzle: Puzzle, moves: list[str], nodes: int) -> tuple[str, int]:
        """Its move, and the winner's moves in the result that it claims, as `mate`."""
        stones = stones_in_turn(puzzle) + moves
        script = [
            f"INFO rule {4 if puzzle.game == 'renju' else 0}",
            f"START {SIDE}",
            "INFO timeout_turn 60000",
            "INFO timeout_match 0",
            f"INFO max_node {nodes}",
            "BOARD",
        ]
        for index, stone in enumerate(stones):
            owner = 1 + (len(stones) - index) % 2
            script.append(f"{ord(stone[0]) - ord('a')},{SIDE - int(stone[1:])},{owner}")
        *messages, answer = self.ask("\n".join([*script, "DONE"]), r"\d+,\d+")
        x, y = map(int, answer.split(","))
        values = re.findall(r"Eval (\S+)", "\n".join(messages))
        claim = re.fullmatch(r"([+-])M(\d+)", values[-1]) if values else None
        mate = int(f"{claim[1]}{(int(claim[2]) + 1) // 2}") if claim else 0
        return f"{chr(ord('a') + x)}{SIDE - y}", mate


def opinion(rapfi: Rapfi, puzzle: Puzzle, nodes: int) -> str:
    """What Rapfi's searches before and after each solution say of a puzzle."""
    move, mate = rapfi.search(puzzle, [], nodes)
    after = [rapfi.search(puzzle, [it], nodes)[1] for it in puzzle.solutions]
    if mate < 0 or max(after) > 0:
        return "contradicted: the solution loses"
    if puzzle.theme == "defence":
        if move in puzzle.solutions:
            return "plays the defence"
        if rapfi.search(puzzle, [move], nodes)[1] > 0:
            return "plays another move, and then finds that it loses"
        return "contradicted: another move holds"
    if mate == 0:
        return "finds no result"
    if mate < puzzle.length:
        return "contradicted: a shorter win"
    if mate > puzzle.length:
        return "finds a longer win"
    if move not in puzzle.solutions:
        return "contradicted: another solution"
    return "finds the same length and a solution"


def compare(rapfi: Rapfi, puzzles: list[Puzzle], nodes: int) -> int:
    opinions: Counter[str] = Counter()
    for puzzle in puzzles:
        said = opinion(rapfi, puzzle, nodes)
        opinions[said] += 1
        if said.startswith("contradicted"):
            print(f"{puzzle.id}: {said}", flush=True)
    for said, count in opinions.most_common():
        print(f"{count:4} {said}")
    return sum(n for said, n in opinions.items() if said.startswith("contradicted"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--engine", type=Path, default=ROOT / "target/release/lianzhu")
    parser.set_defaults(peer=None)
    commands = parser.add_subparsers(required=True)
    commands.add_parser("prove", help="prove every puzzle again, through the protocol")
    peer = commands.add_parser("rapfi", help="give Rapfi a sample")
    peer.add_argument("peer", metavar="FILE", type=Path, help="Rapfi's program")
    peer.add_argument("--sample", type=int, default=200)
    peer.add_argument("--seed", type=int, default=1)
    peer.add_argument("--nodes", type=int, default=500_000, help="for each search")
    arguments = parser.parse_args()
    for path in (arguments.engine, arguments.peer):
        if path and not path.is_file():
            parser.error(f"{path}: no such file")

    engine = arguments.engine.resolve()
    listing = subprocess.check_output([engine, "puzzles", "--json"])
    puzzles = [Puzzle(**fields) for fields in json.loads(listing)["puzzles"]]
    if arguments.peer:
        if not 0 < arguments.sample <= len(puzzles):
            parser.error(f"--sample runs from 1 to {len(puzzles)}")
        sample = random.Random(arguments.seed).sample(puzzles, arguments.sample)
        rapfi = Rapfi(arguments.peer.resolve())
        faults = compare(rapfi, sorted(sample, key=lambda it: it.game), arguments.nodes)
        rapfi.close()
    else:
        ours = Ours(engine)
        faults = prove(ours, sorted(puzzles, key=lambda it: it.game))
        ours.close()
    raise SystemExit(1 if faults else 0)


if __name__ == "__main__":
    main()
