#!/usr/bin/env python3
"""A Gomocup engine with the habits of other people's. It plays the first free point.

Like Piskvork's template, it empties its board only at RESTART, and it exits 9 on a
second START or on a stone that it already holds.
"""

import argparse
import sys

HABITS = {
    "plain": "none beyond the above",
    "anonymous": "does not know ABOUT",
    "norestart": "does not know RESTART",
    "suggest": "gives its moves by SUGGEST",
    "picky": "refuses caro and unknown INFO keys at once",
    "polite": "refuses caro and renju when it is asked to move",
    "bare": "takes only START 20, and ends its lines with CR",
    "careless": "takes the value of an unknown INFO key for a command",
    "rapfi": "gives Rapfi's blocks or messages; takes a pass, and SWAP2BOARD with owners",
    "pentazen": "gives PentaZen's messages, with depths as raw bytes",
    "swap2": "knows SWAP2BOARD, with bare points; --reply says what it answers",
    "deaf": "says nothing to a command that it does not know",
}
KEYS = ("rule", "timeout_turn", "timeout_match", "time_left", "max_depth")


def say(text: str) -> None:
    ending = b"\r" if "bare" in sys.argv else b"\n"
    sys.stdout.buffer.write(text.encode() + ending)
    sys.stdout.buffer.flush()


def crash(cause: str) -> None:
    print(f"brain: {cause}", file=sys.stderr)
    sys.exit(9)


class Brain:
    def __init__(self, habit: str, reply: int) -> None:
        self.habit = habit
        self.reply = reply
        self.size = 0
        self.stones: set[tuple[int, int]] = set()
        self.info: dict[str, str] = {}
        self.list_command = ""

    def place(self, text: str) -> None:
        x, y, *owner = map(int, text.split(","))
        if self.list_command == "SWAP2BOARD" and self.habit == "swap2" and owner:
            crash(f"{text} is not a bare point")
        if self.list_command == "SWAP2BOARD" and self.habit == "rapfi" and not owner:
            say("ERROR Color is not a valid value")
            return
        if x < 0 and self.habit == "rapfi":
            return
        if x < 0 or (x, y) in self.stones:
            crash(f"cannot place {text}")
        self.stones.add((x, y))

    def free_points(self) -> list[tuple[int, int]]:
        points = ((x, y) for y in range(self.size) for x in range(self.size))
        return [point for point in points if point not in self.stones]

    def end_list(self) -> None:
        command, self.list_command = self.list_command, ""
        if command == "BOARD":
            self.move()
        elif command == "SWAP2BOARD":
            count = self.reply if self.stones else 3
            points = [f"{x},{y}" for x, y in self.free_points()[:count]]
            say(" ".join(points) or "SWAP")

    def move(self, lines: int = 1) -> None:
        if self.habit == "polite" and self.info["rule"] == "9":
            say("ERROR this rule is not supported")
            return
        if self.habit == "polite" and self.info["rule"] == "4":
            say("ERROR Renju is not supported")
            return
        free = self.free_points()
        if self.habit == "rapfi" and self.stones:
            self.think_as_rapfi(free, lines)
        if self.habit == "pentazen":
            say("MESSAGE dep \x09-\x0a ev 173 nd 900 tm 15 sp 60")
            say("MESSAGE dep \x0a-\x20 ev +v5 nd 59k tm 154 sp 388")
        best = "{},{}".format(*free[0])
        if self.habit == "suggest":
            say(f"SUGGEST {best}")
        else:
            self.play(best)

    def play(self, point: str) -> None:
        self.place(point)
        say(point)

    def think_as_rapfi(self, free: list[tuple[int, int]], lines: int) -> None:
        """The lines come worst first, and the last depth is cut short."""
        scored = list(zip(free, ["308", "12", "-M16"]))[:lines][::-1]
        for depth, given in ((3, scored), (4, scored[:-1])):
            for rank, ((x, y), score) in enumerate(given):
                if self.info.get("show_detail") == "2":
                    say(f"INFO PV {rank}\nINFO NUMPV {lines}\nINFO DEPTH {depth}")
                    say(f"INFO TOTALNODES 321\nINFO EVAL {score}\nINFO WINRATE 0.8")
                    say(f"INFO BESTLINE {x},{y} 4,3\nINFO PV DONE")
        x, y = free[0]
        say(f"MESSAGE Depth 3-4 | Eval 308 | Time 0ms | {chr(65 + x)}{y + 1} E4")
        say("MESSAGE Speed 164K | Depth 3-4 | Eval 308 | Node 2K | Time 1ms")

    def obey(self, command: str, rest: str) -> None:
        if command == "ABOUT" and self.habit != "anonymous":
            say(f'name="{self.habit}", version="1"')
        elif command == "START" and self.habit == "bare" and rest != "20":
            say("ERROR unsupported size")
        elif command == "START":
            if self.size:
                crash("a second START")
            self.size = int(rest)
            say("OK")
        elif command == "RESTART" and self.habit != "norestart":
            self.stones.clear()
            say("OK")
        elif command == "INFO":
            key, _, self.info[rest.split()[0]] = rest.partition(" ")
            if self.habit == "picky" and (key not in KEYS or rest == "rule 9"):
                say(f"ERROR no {rest}")
            if self.habit == "careless" and key not in KEYS:
                say(f"ERROR Unknown command: {self.info[key]}")
        elif command in ("BOARD", "YXBOARD") or (
            command == "SWAP2BOARD" and self.habit in ("swap2", "rapfi")
        ):
            self.list_command = command
        elif command == "DONE" and self.list_command:
            self.end_list()
        elif "," in command:
            self.place(command)
        elif command == "TURN":
            self.place(rest)
            self.move()
        elif command == "BEGIN":
            self.move()
        elif command == "YXNBEST" and self.habit == "rapfi":
            self.move(int(rest))
        elif command == "PLAY":
            self.play(rest)
        elif self.habit != "deaf":
            say("UNKNOWN command")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__,
        epilog="\n".join(f"{name:10} {text}" for name, text in HABITS.items()),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("habit", choices=HABITS)
    parser.add_argument("--reply", type=int, default=0, help="points, or 0 for SWAP")
    args = parser.parse_args()
    brain = Brain(args.habit, args.reply)
    for line in sys.stdin:
        command, _, rest = line.strip().partition(" ")
        if command == "END":
            break
        brain.obey(command, rest)


if __name__ == "__main__":
    main()
