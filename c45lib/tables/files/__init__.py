"""Reading a table from a file, as people really save it."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from .formats import read_cells
from .spelling import MISSING


def read_table(
    path: str | os.PathLike[str],
    *,
    nominal: Iterable[str] = (),
    continuous: Iterable[str] = (),
    drop: Iterable[str] = (),
    missing: Iterable[str | float] = MISSING,
    header: int | bool | None = None,
    separator: str | None = None,
    decimal: str | None = None,
    encoding: str | None = None,
    sheet: str | None = None,
) -> pd.DataFrame:
    """Read a CSV, TSV, Excel, ARFF or C4.5 .data file into a DataFrame that is ready to fit.

    Whatever is ambiguous raises a ValueError that names the arguments to settle it.

    Parameters
    ----------
    nominal, continuous, drop : columns to read as labels, to read as numbers, or to leave out.
    missing : the cells that mean "unknown", besides empty ones.
    header : the row that names the columns, counting from 1, or False if none does.
    separator, decimal, encoding : such as ";", "," and "big5".
    sheet : the name of the worksheet.
    """
    lists = {"nominal": nominal, "continuous": continuous, "drop": drop, "missing": missing}
    choices = {key: list(map(str, [v] if np.isscalar(v) else v)) for key, v in lists.items()}
    layout: Any = {"header": header, "separator": separator, "encoding": encoding, "sheet": sheet}
    try:
        cells = read_cells(Path(path), **layout)
        table, doubts, settled = cells.typed(choices | {"decimal": decimal})
        if doubts:
            call = call_for(path, settled | layout)
            advice = f"Correct the file, or take each first suggestion: {call}"
            raise ValueError("\n".join([*map(str, doubts), advice]))
    except ValueError as error:
        raise ValueError(f"{Path(path).name}: {error}") from None
    return table


def call_for(path: str | os.PathLike[str], arguments: dict[str, Any]) -> str:
    """A call of `read_table` as text, without the arguments that it does not need."""
    given = [f", {key}={v!r}" for key, v in arguments.items() if v not in (None, [], list(MISSING))]
    return f"read_table({str(path)!r}{''.join(given)})"
