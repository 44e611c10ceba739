#!/usr/bin/env python3
"""An engine with one chosen fault, for testing clients. It plays the first free point.

It speaks UCI, UGI or Gomocup, as the first line decides. See --help for the faults.
"""

import argparse
import os
import queue
import re
import signal
import sys
import threading
import time
from pathlib import Path
from typing import NoReturn

FAULTS = {
    "fair": "none",
    "core": "none, but it has no options and exits 9 on anything beyond the core",
    "mute": "never answers the handshake, nor exits",
    "hang": "never moves, nor exits",
    "die": "writes to stderr and exits 3 instead of moving",
    "crash": "is killed by a signal instead of moving",
    "close": "closes stdout instead of moving, and stays alive",
    "flood": "writes info lines for ever instead of moving",
    "chatter": "floods info lines for --delay seconds or until stopped, then moves",
    "noise": "writes megabytes of junk to stdout and stderr, then moves",
    "taken": "plays on a stone, or off the board if there is none",
    "offboard": "plays off the board",
    "gibberish": "answers with text that is no move",
    "none": "answers 'bestmove none'",
    "late": "moves after --delay seconds, deaf to stop",
    "drowsy": "drops the lines that arrive within --delay seconds of its move",
    "twice": "gives each move twice",
    "swapper": "lists the option Opening, and answers 'swap' to everything",
    "stones": "lists the option Opening, and answers only with stones",
    "ponder": "none; it also ponders, and expects the next free point",
    "hasty": "lists the option Ponder, and answers 'go ponder' at once",
    "immortal": "ignores quit and the end of its input",
}
CORE = re.compile(
    r"uci|isready|ucinewgame|position startpos( moves( \w+)+)?|go movetime \d+|quit"
)


def say(text: str) -> None:
    sys.stdout.write(text + "\n")
    sys.stdout.flush()


def sleep_for_ever() -> NoReturn:
    while True:
        time.sleep(3600)


class Mock:
    def __init__(self, args: argparse.Namespace) -> None:
        self.args = args
        self.lines: queue.Queue[str] = queue.Queue()
        self.gomocup = False
        self.width = self.height = int(args.size)
        self.stones: list[tuple[int, int]] = []  # x from the left, y from the top
        self.moves_made = 0
        self.pondering = False

    def read(self) -> None:
        with open(0, encoding="utf-8", closefd=False) as stdin:
            for line in stdin:
                self.lines.put(line.strip())
        self.lines.put("quit")

    def name(self, x: int, y: int) -> str:
        return f"{x},{y}" if self.gomocup else f"{chr(97 + x)}{self.height - y}"

    def fault_now(self) -> str:
        self.moves_made += 1
        if self.moves_made <= self.args.after:
            return "fair"
        if self.args.once:
            try:
                Path(self.args.once).touch(exist_ok=False)
            except FileExistsError:
                return "fair"
        return str(self.args.fault)

    def move(self) -> None:
        points = ((x, y) for y in range(self.height) for x in range(self.width))
        free = [point for point in points if point not in self.stones]
        point = free[-1 if self.args.last else 0]
        text, fault = self.name(*point), self.fault_now()
        info = "MESSAGE" if self.gomocup else "info"
        info += f" depth 1 score cp 0 nodes 1 pv {text}"
        self.misbehave(fault, info)
        if fault == "taken" and self.stones:
            text = self.name(*self.stones[0])
        elif fault in ("taken", "offboard"):
            text = "99,99" if self.gomocup else "z26"
        elif fault in ("gibberish", "none"):
            text = "e2e4" if fault == "gibberish" else "none"
        elif fault == "swapper":
            text = "swap"
        self.stones.append(point)
        answer = text if self.gomocup else f"bestmove {text}"
        if fault in ("ponder", "hasty") and len(free) > 1:
            answer += f" ponder {self.name(*free[1])}"
        say("\n".join([info] + [answer] * (2 if fault == "twice" else 1)))
        if fault == "drowsy":
            time.sleep(self.args.delay)
            while not self.lines.empty() and self.lines.queue[0] != "quit":
                self.lines.get()

    def misbehave(self, fault: str, info: str) -> None:
        if fault == "die":
            print("mock: out of cheese", file=sys.stderr, flush=True)
            os._exit(3)
        if fault == "crash":
            os.kill(os.getpid(), signal.SIGKILL)
        if fault == "close":
            os.close(1)
        if fault in ("hang", "close"):
            sleep_for_ever()
        end = time.monotonic() + self.args.delay
        while fault == "flood" or (
            fault == "chatter" and self.lines.empty() and time.monotonic() < end
        ):
            say("\n".join([info] * 100))
        if fault == "noise":
            junk = b"\xff\x00junk\n" * 1000 + b"x" * 3_000_000 + b"\n"
            for stream in (sys.stderr.buffer, sys.stdout.buffer):
                stream.write(junk)
                stream.flush()
        if fault == "late":
            time.sleep(self.args.delay)

    def set_position(self, words: list[str]) -> None:
        self.stones = []
        if words[1] == "fen":
            for y, row in enumerate(words[2].split("/")):
                cells = re.sub(r"\d+", lambda run: "." * int(run[0]), row)
                self.stones += [(x, y) for x, cell in enumerate(cells) if cell != "."]
        moves = words[words.index("moves") + 1 :] if "moves" in words else []
        for move in moves:
            if move[1:].isdigit():
                self.stones.append((ord(move[0]) - 97, self.height - int(move[1:])))

    def obey(self, line: str) -> None:
        words = line.lower().split() or [""]
        numbers = [int(number) for number in re.findall(r"\d+", line)]
        if words[0] in ("uci", "ugi"):
            say(f"id name Mock {self.args.fault}\nid author nobody")
            if self.args.fault != "core":
                say("option name Game type string default tictactoe")
                say("option name Move Overhead type spin default 10 min 0 max 100")
            if self.args.fault in ("swapper", "stones"):
                say("option name Opening type combo default none var none var swap2")
            if self.args.fault in ("ponder", "hasty"):
                say("option name Ponder type check default false")
            say(f"{words[0]}ok")
        elif words[0] == "isready":
            say("readyok")
        elif words[:3] == ["setoption", "name", "game"]:
            side = 3 if words[-1] == "tictactoe" else 15
            self.width, self.height = numbers[:2] or (side, side)
        elif words[0] == "position":
            self.set_position(words)
        elif words[0] == "about":
            say(f'name="Mock {self.args.fault}", author="nobody"')
        elif words[0] in ("start", "rectstart"):
            self.gomocup, self.stones = True, []
            self.width, self.height = numbers[0], numbers[-1]
            say("OK")
        elif words[0] == "restart":
            self.stones = []
            say("OK")
        elif words[0] == "board":
            self.stones = []
        elif words[0] == "turn" or line[:1].isdigit():
            self.stones.append((numbers[0], numbers[1]))
        if words[:2] == ["go", "ponder"] and self.args.fault == "ponder":
            self.pondering = True
        elif words[0] in ("ponderhit", "stop") and self.pondering:
            self.pondering = False
            self.move()
        elif words[0] in ("go", "begin", "turn", "done"):
            self.move()

    def run(self) -> NoReturn:
        if self.args.fault == "mute":
            sleep_for_ever()
        threading.Thread(target=self.read, daemon=True).start()
        while (line := self.lines.get()).lower() not in ("quit", "end"):
            if self.args.fault == "core" and not CORE.fullmatch(line):
                print(f"mock: not in the core: {line}", file=sys.stderr, flush=True)
                os._exit(9)
            self.obey(line)
        if self.args.fault == "immortal":
            sleep_for_ever()
        os._exit(0)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__,
        epilog="\n".join(f"{name:10} {text}" for name, text in FAULTS.items()),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("fault", nargs="?", default="fair", choices=FAULTS)
    parser.add_argument("--after", type=int, default=0, help="fair moves before it")
    parser.add_argument("--once", help="misbehave only if this file is missing")
    parser.add_argument("--delay", type=float, default=1.0, help="in seconds")
    parser.add_argument("--last", action="store_true", help="play the last point")
    parser.add_argument("--size", type=int, default=3, help="until it is told")
    Mock(parser.parse_args()).run()


if __name__ == "__main__":
    main()
