"""Runs our engine, and a peer that speaks the Gomocup protocol, for the benchmarks."""

import re
import subprocess
from dataclasses import dataclass
from pathlib import Path


@dataclass
class Search:
    """What one search reported. `win_in` is the plies to a claimed win."""

    nodes: float
    seconds: float
    iterations: int = 0
    win_in: int | None = None


def ours(engine: Path, game: str, searches: list[tuple[str, str]]) -> list[Search]:
    """Runs each (position, go keys) as the first search of a new game."""
    script = f"setoption name Game value {game}\n" + "".join(
        f"ucinewgame\nisready\nposition {position}\ngo {keys}\n"
        for position, keys in searches
    )
    output = subprocess.run(
        [engine], input=script, capture_output=True, text=True, check=True
    ).stdout
    results: list[Search] = []
    last: dict[str, int] = {}
    for line in output.splitlines():
        if "error" in line or line == "bestmove none":
            raise SystemExit(f"{engine}: {line}")
        if " pv " in line:
            last = {k: int(v) for k, v in re.findall(r"([a-z]+) (-?\d+)\b", line)}
        elif line.startswith("bestmove"):
            mate = last.get("mate", 0)
            win_in = 2 * mate - 1 if mate > 0 else None
            seconds = last["time"] / 1000
            results.append(Search(last["nodes"], seconds, last.get("iters", 0), win_in))
    return results


def rapfi(peer: Path, moves: list[str], nodes: int) -> Search:
    """Searches a 15x15 gomoku position, and reads the summary that Rapfi prints."""
    stones = [
        f"{ord(move[0]) - ord('a')},{15 - int(move[1:])},{1 + (len(moves) - index) % 2}"
        for index, move in enumerate(moves)
    ]
    limits = ["timeout_turn 60000", "timeout_match 0", f"max_node {nodes}"]
    script = ["START 15", *(f"INFO {key}" for key in limits), "BOARD", *stones, "DONE"]
    pipe = subprocess.PIPE
    with subprocess.Popen([peer], stdin=pipe, stdout=pipe, text=True) as process:
        assert process.stdin and process.stdout
        print("\n".join(script), file=process.stdin, flush=True)
        result = Search(0, 0)
        for line in process.stdout:
            if found := re.search(
                r"Eval (\S+) \| Node (\d+)(\w?) \| Time (\d+)(m?s)", line
            ):
                value, count, scale, time, unit = found.groups()
                result = Search(
                    nodes=int(count) * {"": 1, "K": 1e3, "M": 1e6}[scale],
                    seconds=int(time) / (1000 if unit == "ms" else 1),
                    win_in=int(value[2:]) if re.fullmatch(r"\+M\d+", value) else None,
                )
            if re.fullmatch(r"\d+,\d+", line.strip()):
                break
        process.kill()
    return result
