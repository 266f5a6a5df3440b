"""What an audit takes, whole and as a draft, against `compare abilities` in the release. It needs the git history."""

import tempfile

from small_runs import RELEASE
from whole_program import Program

DRAFT, UNREHEARSED = ("--fights", "200"), ("--set", "rehearse=no")


def main():
    now, yardstick = Program(), Program(RELEASE).seconds("compare", "abilities")
    print(f"compare abilities in the release: {yardstick:.0f} s", flush=True)

    def timed(what, *flags, is_first=True):
        seconds = now.seconds("audit", *flags, is_first=is_first)
        print(f"{what}: {seconds:.0f} s, {seconds / yardstick:.1f} times as long", flush=True)

    with tempfile.TemporaryDirectory() as store:
        timed("Worldwalker, whole", "--store", store)
        timed("The same again, from the store", "--store", store, is_first=False)
    timed("Worldwalker, a draft", *DRAFT)
    timed("Worldwalker, a draft, unrehearsed", *DRAFT, *UNREHEARSED)
    for game in ("terra-incognita", "gods-and-monsters"):
        timed(f"{game}, whole", "--ruleset", game)
        timed(f"{game}, a draft, unrehearsed", "--ruleset", game, *DRAFT, *UNREHEARSED)


if __name__ == "__main__":
    main()
