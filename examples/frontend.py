#!/usr/bin/env python3
"""Play any game against the engine, which also keeps the rules.

Usage:  python3 examples/frontend.py [GAME [PATH_TO_LIANZHU]]
"""

import sys
from subprocess import PIPE, Popen

game = sys.argv[1] if len(sys.argv) > 1 else "tictactoe"
engine = Popen(sys.argv[2:] or ["lianzhu"], stdin=PIPE, stdout=PIPE, text=True)
moves: list[str] = []


def ask(command: str, answer: str) -> str:
    """Sets the position, sends a command, and returns what follows the answer's word."""
    assert engine.stdin and engine.stdout
    print(f"position game={game} startpos moves", *moves, file=engine.stdin)
    print(command, file=engine.stdin, flush=True)
    for line in engine.stdout:
        if line.startswith("info string error:"):
            sys.exit(line.strip().removeprefix("info string "))
        if line.startswith(answer):
            return line.removeprefix(answer).strip()
        if not line.startswith("info"):
            print(line, end="")
    sys.exit("the engine has stopped")


while (result := ask("d\nquery result", "response")) == "none":
    if len(moves) % 2:
        moves.append(ask("go movetime 300", "bestmove"))
        continue
    print("Your move:", flush=True)
    if not (typed := sys.stdin.readline()):
        break
    if (point := typed.strip().lower()) in ask("query moves", "response").split():
        moves.append(point)
    else:
        print(f"{point} is not a free point")
print({"p1win": "You win", "p2win": "You lose", "draw": "A draw"}.get(result, "Bye"))
engine.communicate("quit\n")
