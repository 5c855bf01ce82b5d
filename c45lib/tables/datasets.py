"""The tables that come with the course. data/README.md has their sources."""

from pathlib import Path

import pandas as pd

from .files import read_table

FILES = {  # the file, and its class column
    "wine": ("winequality-white.csv", "quality"),
    "wine_grades": ("winequality-white.csv", "quality"),
    "weather_nominal": ("weather.nominal.arff", "play"),
    "weather_numeric": ("weather.numeric.arff", "play"),
    "penguins": ("penguins.csv", "species"),
    "vote": ("vote.arff", "Class"),
    "watermelon_2": ("watermelon_2.csv", "好瓜"),
    "watermelon_2_missing": ("watermelon_2_missing.csv", "好瓜"),
    "watermelon_3": ("watermelon_3.csv", "好瓜"),
    "loan": ("loan.csv", "类别"),
}
GOOD_WINE = 7  # the lowest grade that counts as good


def bundled(folder: str) -> Path:
    """`data` or `notebooks`: inside the package once installed, beside it in a checkout."""
    package = Path(__file__).parents[1]
    inside = package / "bundled" / folder
    return inside if inside.is_dir() else package.parent / folder


def dataset_path(name: str) -> Path:
    """The file that a bundled table is read from."""
    if name not in FILES:
        raise ValueError(f"There is no dataset {name!r}. Choose from {', '.join(FILES)}.")
    return bundled("data") / FILES[name][0]


def load_dataset(name: str) -> tuple[pd.DataFrame, pd.Series]:
    """The attributes X and the classes y of a bundled table.

    "wine" sets grades of 7 or more ("good") against the rest; "wine_grades" keeps the grades.
    The textbooks' tables have the books' row numbers as their index.
    """
    X = read_table(dataset_path(name))
    y = X.pop(FILES[name][1])
    if name == "wine":
        y = (y >= GOOD_WINE).astype("category").cat.rename_categories(["ordinary", "good"])
    return X, y
