"""The textbooks' tables are the ones that the books print."""

import pytest

from c45lib import load_dataset


@pytest.mark.parametrize(
    ("name", "shape", "yes", "unknown"),
    [
        ("watermelon_2", (17, 6), 8, 0),
        ("watermelon_2_missing", (17, 6), 8, 13),
        ("watermelon_3", (17, 8), 8, 0),
        ("loan", (15, 4), 9, 0),
    ],
)
def test_a_textbook_table_is_numbered_as_in_the_book(name, shape, yes, unknown):
    X, y = load_dataset(name)
    assert (X.shape, (y == "是").sum(), X.isna().sum().sum()) == (shape, yes, unknown)
    assert list(X.index) == list(y.index) == list(range(1, shape[0] + 1))


def test_the_three_watermelon_tables_are_the_same_melons():
    plain = load_dataset("watermelon_2")[0]
    assert load_dataset("watermelon_3")[0].drop(columns=["密度", "含糖率"]).equals(plain)
    assert load_dataset("watermelon_2_missing")[0].fillna(plain).equals(plain)
