"""Reading a table from a file, as people really save it."""

import os
from collections.abc import Iterable
from pathlib import Path

import pandas as pd

from .cells import MISSING, Cells
from .formats import read_cells

__all__ = ["read_table"]


def read_table(
    path: str | os.PathLike[str],
    *,
    nominal: Iterable[str] = (),
    continuous: Iterable[str] = (),
    drop: Iterable[str] = (),
    missing: Iterable[str] = MISSING,
    header: int | bool | None = None,
    separator: str | None = None,
    decimal: str | None = None,
    encoding: str | None = None,
    sheet: str | None = None,
) -> pd.DataFrame:
    """Read a CSV, TSV, UCI .data, xlsx or ARFF file into a DataFrame that is ready to fit.

    Whatever is ambiguous raises a ValueError that names the argument to settle it.

    Parameters
    ----------
    nominal, continuous, drop : columns to read as labels, to read as numbers, or to leave out.
    missing : the cells that mean "unknown", besides empty ones.
    header : the row that names the columns, counting from 1, or False if none does.
    separator, decimal, encoding : such as ";", "," and "big5".
    sheet : the name of the worksheet.
    """
    file = Path(path).expanduser()
    try:
        table = read_cells(file, header, separator, encoding, sheet)
        return typed(table, listed(nominal), listed(continuous), listed(drop), missing, decimal)
    except ValueError as error:
        raise ValueError(f"{file.name}: {error}") from None


def listed(names: Iterable[str]) -> list[str]:
    return [names] if isinstance(names, str) else list(names)


def typed(
    table: Cells, nominal: list[str], continuous: list[str], drop: list[str],
    missing: Iterable[str], decimal: str | None,
) -> pd.DataFrame:  # fmt: skip
    if decimal not in (None, ".", ","):
        raise ValueError(f"decimal must be '.' or ',', not {decimal!r}.")
    for name in nominal + continuous + drop:
        if name not in table.columns:
            raise ValueError(f"there is no column {name!r}. It has {list(table.columns)}.")
        if name in nominal and name in continuous:
            raise ValueError(f"column {name!r} cannot be both nominal and continuous.")
    kinds = dict.fromkeys(nominal, "nominal") | dict.fromkeys(continuous, "continuous")
    unknown = tuple(map(str, listed(missing)))
    return pd.DataFrame(
        {
            name: table.parse(name, kinds.get(name), unknown, decimal)
            for name in table.columns
            if name not in drop
        }
    )
