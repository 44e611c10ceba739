#!/usr/bin/env python3
"""Checks a set of puzzles, and exits 1 if any fails. See docs/puzzles.md."""

import argparse
import os
import random
import re
import subprocess
from collections import Counter
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
SIDE = 15
HEADING = "lianzhu-puzzles 1"
# Starts every verdict that fails the check.
FAULT = "FAULT"


@dataclass
class Puzzle:
    game: str
    fen: str
    theme: str
    length: int
    solutions: list[str]

    def __str__(self) -> str:
        words = [self.game, self.fen, self.theme, str(self.length), *self.solutions]
        return " ".join(words)


def read_set(path: Path) -> list[Puzzle]:
    lines = path.read_text(encoding="utf-8-sig").strip().splitlines()
    if len(lines) < 2 or lines[0].split() != HEADING.split():
        raise SystemExit(f"{path}: expected '{HEADING}', and then puzzles")
    puzzles = []
    for line in filter(str.strip, lines[1:]):
        form = r"(gomoku|renju) (\S+ [xo]) ([a-z]+) (\d+) \d+((?: [a-o]\d+)+)"
        if not (match := re.fullmatch(form, " ".join(line.split()))):
            raise SystemExit(f"{path}: not a puzzle of gomoku or renju: {line!r}")
        game, fen, theme, length, solutions = match.groups()
        puzzles.append(Puzzle(game, fen, theme, int(length), solutions.split()))
    return puzzles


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


def fault_in_defence(ours: Ours, puzzle: Puzzle, nodes: int) -> str | None:
    others = ours.query(puzzle, [], "moves") + ["pass"] * (puzzle.game == "renju")
    others = [move for move in others if move not in puzzle.solutions]
    lengths = [
        ours.mate(puzzle, [move])[0]
        for move in others
        if not ours.result(puzzle, [move])
    ]
    if min(lengths) <= 0 or max(lengths) != puzzle.length:
        return f"the other moves lose within {min(lengths)} to {max(lengths)}"
    ours.ask("ucinewgame\nisready", "readyok")
    search = ours.tell(puzzle, puzzle.solutions, f"go nodes {nodes} seed 1")
    if ours.mate(puzzle, puzzle.solutions)[0] > 0 or "proven win" in search[-2]:
        return "the solution loses too"
    return None


def prove(ours: Ours, nodes: int, puzzle: Puzzle) -> str:
    if puzzle.theme == "defence":
        fault = fault_in_defence(ours, puzzle, nodes)
    else:
        fault = fault_in_win(ours, puzzle)
    return f"{FAULT}: {fault}" if fault else "proven again"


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


def opinion(program: Path, nodes: int, puzzle: Puzzle) -> str:
    """What Rapfi's searches before and after each solution say of a puzzle."""

    def search(moves: list[str]) -> tuple[str, int]:
        # A new process, since Rapfi can drop a command sent just after its move.
        with closing(Rapfi(program)) as rapfi:
            return rapfi.search(puzzle, moves, nodes)

    move, mate = search([])
    after = [search([solution])[1] for solution in puzzle.solutions]
    if mate < 0 or max(after) > 0:
        return f"{FAULT}: the solution loses"
    if puzzle.theme == "defence":
        if move in puzzle.solutions:
            return "plays the defence"
        if search([move])[1] > 0:
            return "plays another move, and then finds that it loses"
        return f"{FAULT}: another move holds"
    if mate == 0:
        return "finds no result"
    if mate < puzzle.length:
        return f"{FAULT}: a shorter win"
    if mate > puzzle.length:
        return "finds a longer win"
    if move not in puzzle.solutions:
        return f"{FAULT}: another solution"
    return "finds the same length and a solution"


def spoiled(ours: Ours, puzzle: Puzzle) -> Puzzle:
    """The puzzle with a wrong answer: the nearest legal point that is no solution."""

    def distance(point: str) -> int:
        right = puzzle.solutions[0]
        return abs(ord(point[0]) - ord(right[0])) + abs(int(point[1:]) - int(right[1:]))

    wrong = set(ours.query(puzzle, [], "moves")) - set(puzzle.solutions)
    return replace(puzzle, solutions=[min(sorted(wrong), key=distance)])


def tally(
    check: Callable[[Puzzle], str], puzzles: list[Puzzle], name: str, log: Path
) -> Counter[str]:
    """Counts the verdicts. Those that the log holds under this name are not redone."""
    counts: Counter[str] = Counter()
    with log.open("a+", buffering=1) as file:
        file.seek(0)
        known = dict(line.strip().split("\t") for line in file)
        for puzzle in puzzles:
            key = f"{name} {puzzle}"
            if key not in known:
                known[key] = check(puzzle)
                file.write(f"{key}\t{known[key]}\n")
            counts[known[key]] += 1
            if known[key].startswith(FAULT):
                print(f"{puzzle}: {known[key]}", flush=True)
    return counts


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--engine", type=Path, default=ROOT / "target/release/lianzhu")
    add("--set", type=Path, default=ROOT / "engine/puzzles/puzzles.txt")
    add("--rapfi", type=Path, help="ask this Rapfi, in place of proving them again")
    add("--sample", type=int, help="check only so many, chosen at random")
    add("--seed", type=int, default=1, help="chooses the sample")
    add("--nodes", type=int, default=1_000_000, help="for each ordinary search")
    add("--spoil", action="store_true", help="make the answers wrong, to try the check")
    add("--log", type=Path, default=Path(os.devnull), help="keeps verdicts, to resume")
    arguments = parser.parse_args()
    for path in (arguments.engine, arguments.set, arguments.rapfi):
        if path and not path.is_file():
            parser.error(f"{path}: no such file")
    return arguments


def main() -> None:
    arguments = parse_arguments()
    puzzles = read_set(arguments.set)
    if arguments.sample is not None:
        if not 0 < arguments.sample <= len(puzzles):
            raise SystemExit(f"--sample runs from 1 to {len(puzzles)}")
        puzzles = random.Random(arguments.seed).sample(puzzles, arguments.sample)
    # A change of rules makes an engine build its tables again.
    puzzles.sort(key=lambda puzzle: puzzle.game)

    with closing(Ours(arguments.engine.resolve())) as ours:
        if arguments.spoil:
            puzzles = [spoiled(ours, puzzle) for puzzle in puzzles]
        check = partial(prove, ours, arguments.nodes)
        if arguments.rapfi:
            check = partial(opinion, arguments.rapfi.resolve(), arguments.nodes)
        name = f"{check.func.__name__} {arguments.nodes}"
        counts = tally(check, puzzles, name, arguments.log)
    for verdict, count in counts.most_common():
        print(f"{count:4} {verdict}")
    raise SystemExit(any(verdict.startswith(FAULT) for verdict in counts))


if __name__ == "__main__":
    main()
