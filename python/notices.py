"""Prints the licences of the crates that are linked into the package: notices.py > NOTICES."""

import json
import subprocess
from collections import defaultdict
from pathlib import Path

OPENING = """The compiled module of numgame holds the crates below, and Rust's standard library,
which is under the MIT licence, copyright The Rust Project Contributors. Where a crate offers a
choice of licences that includes MIT, that is the one given."""
NAMES = ("licen", "copying", "copyright", "notice")


def cargo(*arguments: str) -> str:
    return subprocess.check_output(
        ["cargo", *arguments, "--locked"], cwd=Path(__file__).parent, text=True
    )


def licence_files(folder: Path, expression: str) -> list[Path]:
    """Those of a crate, and of any C library in a folder of its own."""
    files = [path for path in sorted(folder.iterdir()) if path.name.lower().startswith(NAMES)]
    mit = [path for path in files if "mit" in path.name.lower()]
    chosen = mit if mit and " AND " not in expression else files
    return [path for path in chosen if path.is_file()] + sorted(folder.glob("*/LICENSE"))


def main() -> None:
    tree = cargo("tree", "--edges=normal,no-proc-macro", "--target=all", "--prefix=none")
    linked = {" ".join(line.split()[:2]) for line in tree.splitlines()}
    crates_by_text: dict[str, list[str]] = defaultdict(list)
    for crate in json.loads(cargo("metadata", "--format-version=1"))["packages"]:
        if crate["source"] and f"{crate['name']} v{crate['version']}" in linked:
            files = licence_files(Path(crate["manifest_path"]).parent, crate["license"])
            texts = [path.read_text(encoding="utf-8").strip() for path in files]
            for text in texts or [f"Licence: {crate['license']}"]:
                crates_by_text[text].append(crate["name"])
    print(OPENING)
    for text, crates in crates_by_text.items():
        print("", "=" * 80, ", ".join(sorted(set(crates))), "", text, sep="\n")


if __name__ == "__main__":
    main()
