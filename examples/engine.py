#!/usr/bin/env python3
"""A perfect tic-tac-toe engine that speaks the core of the protocol.

Test it:  lianzhu check -e 'cmd=python3 arg=examples/engine.py'
Play it:  lianzhu play -e 'cmd=python3 arg=examples/engine.py'
"""

import sys
from functools import cache

POINTS = frozenset(column + row for column in "abc" for row in "123")
LINES = [{column + row for row in "123"} for column in "abc"]
LINES += [{column + row for column in "abc"} for row in "123"]
LINES += [{"a1", "b2", "c3"}, {"a3", "b2", "c1"}]


@cache
def search(mine: frozenset[str], theirs: frozenset[str]) -> tuple[int, str]:
    """The value for the side to move, and its best point. Quicker wins score more."""
    free = POINTS - mine - theirs
    if any(line <= theirs for line in LINES):
        return -1 - len(free), "none"
    if not free:
        return 0, "none"
    return max((-search(theirs, mine | {point})[0], point) for point in free)


moves: list[str] = []
for command in sys.stdin:
    match command.lower().split():
        case ["uci"]:
            print("id name Example\nuciok", flush=True)  # unflushed lines never arrive
        case ["isready"]:
            print("readyok", flush=True)
        case ["position", "startpos", *rest]:
            moves = rest[1:]
        case ["go", *_]:
            _, best = search(frozenset(moves[-2::-2]), frozenset(moves[-1::-2]))
            print("bestmove", best, flush=True)
        case ["quit"]:
            break
