"""Prints the tables of docs/quality.md. It writes no weights and changes no file."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

from scripts.quality import events, items, pairs, products, profile, prose, rules, shop, values
from scripts.quality.tables import markdown

TASKS = {
    "products": (products.measure, ("shops", "offers", "specs", "events", "swde", "variants")),
    "calendars": (events.measure_calendars, ("calendars", "events", "shops", "offers", "specs")),
    "shop": (shop.measure, ("monitors",)),
    "pairs": (pairs.measure, ("matches",)),
    "prose": (prose.measure, ("matches",)),
    "swde": (rules.measure_swde, ("swde",)),
    "rules": (rules.measure_specs, ("specs",)),
    "profile": (profile.measure, ("swde",)),
    "variants": (items.measure_variants, ("variants", "shops", "specs")),
    "datasheets": (items.measure_datasheets, ("sheets",)),
    "events": (events.measure_questions, ("events",)),
    "quantities": (values.measure_quantities, ("quantities",)),
    "dates": (values.measure_dates, ("dates",)),
}
"""Each with the corpora that it reads."""


def main(argv: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m scripts.quality", description=__doc__)
    parser.add_argument("folder", type=Path, metavar="CORPUS_FOLDER", help="holds a folder for each corpus")
    parser.add_argument("tasks", nargs="*", metavar="TASK", help=f"all by default: {', '.join(TASKS)}")
    arguments = parser.parse_args(argv)
    if unknown := [name for name in arguments.tasks if name not in TASKS]:
        parser.error(f"no such task: {', '.join(unknown)}. The tasks are {', '.join(TASKS)}.")
    rows = []
    for name in dict.fromkeys(arguments.tasks or TASKS):
        measure, corpora = TASKS[name]
        if missing := [each for each in corpora if not any((arguments.folder / each).glob("cases.jsonl*"))]:
            print(f"Skipped {name}: the folder has no corpus {', '.join(missing)}.", file=sys.stderr)
        else:
            print(f"Measuring {name}.", file=sys.stderr)
            rows += measure(arguments.folder)
    if not rows:
        parser.error(f"nothing could be measured in '{arguments.folder}'.")
    print(markdown(rows))


if __name__ == "__main__":
    main()
