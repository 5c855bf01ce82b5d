"""Ask a live J48 for the trees in tests/j48_output: python -m tests.store_j48_output"""

from pathlib import Path

from c45lib import load_dataset

from .j48 import J48, OPTION_SETS

FOLDER = Path(__file__).with_name("j48_output")
STORED = [
    (dataset, options)
    for dataset in ("weather_nominal", "weather_numeric", "penguins", "vote", "wine")
    for options in OPTION_SETS
] + [("wine_grades", "default")]

if __name__ == "__main__":
    with J48() as j48:
        for dataset, options in STORED:
            text, _ = j48.fit(*load_dataset(dataset), **OPTION_SETS[options])
            (FOLDER / f"{dataset}.{options}.txt").write_text(text + "\n", encoding="utf-8")
