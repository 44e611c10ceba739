"""Prints the licences of the libraries that are linked into the given Cargo packages."""

import argparse
import json
import subprocess
from pathlib import Path

NOTICE_NAMES = ("licen", "copying", "copyright", "notice", "unlicense")


def cargo(*arguments: str) -> str:
    return subprocess.check_output(["cargo", *arguments, "--locked"], encoding="utf-8")


def linked(target: str, packages: list[str]) -> set[tuple[str, ...]]:
    """The name and version of each crate that the packages link."""
    tree = cargo(
        "tree",
        f"--target={target}",
        "--edges=normal,no-proc-macro",
        "--prefix=none",
        *(f"--package={package}" for package in packages),
    )
    return {tuple(line.split()[:2]) for line in tree.splitlines()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("target", help="such as x86_64-pc-windows-gnu")
    parser.add_argument("packages", nargs="+")
    args = parser.parse_args()

    wanted = linked(args.target, args.packages)
    metadata = cargo(
        "metadata", "--format-version=1", f"--filter-platform={args.target}"
    )
    print(
        "Lianzhu is built with these libraries. Their source is at https://crates.io."
    )
    for crate in json.loads(metadata)["packages"]:
        name = crate["name"]
        if crate["source"] is None or (name, f"v{crate['version']}") not in wanted:
            continue
        print(f"\n==== {name} {crate['version']}: {crate['license']}")
        for path in sorted(Path(crate["manifest_path"]).parent.iterdir()):
            if path.is_file() and path.name.lower().startswith(NOTICE_NAMES):
                print(f"\n{path.read_text(encoding='utf-8')}")


if __name__ == "__main__":
    main()
