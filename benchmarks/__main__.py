"""`python -m benchmarks [NAME ...]`. Each runs in a process, and on a database, of its own."""

import subprocess
import sys

USUAL = ("pages", "sweep")
LONG = ("pace", "soak", "load")


def main(names: list[str]) -> int:
    if unknown := set(names) - {*USUAL, *LONG}:
        print(f"No benchmark is called {unknown.pop()}. There are: {', '.join(USUAL + LONG)}.")
        return 2
    failed = False
    for name in names or USUAL:
        print(f"\n## {name}\n", flush=True)
        failed |= subprocess.run([sys.executable, "-m", f"benchmarks.{name}"]).returncode != 0
    return int(failed)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
