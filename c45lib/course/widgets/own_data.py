"""Lesson 10: from a student's file to a tree, its score and its rules."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import Any

import ipywidgets as w
import pandas as pd
from matplotlib import pyplot as plt

from c45lib.classifier import C45Classifier
from c45lib.display import as_html, counted
from c45lib.evaluation import cross_validate
from c45lib.folds import duplicate_groups
from c45lib.rules import to_rules
from c45lib.tables.datasets import dataset_path
from c45lib.tables.files.cells import Cells
from c45lib.tables.files.formats import cells_from, read_cells

from ..pictures import TreeView, to_svg
from ..pictures.trees import plot_tree
from .exploring import tree_explorer
from .markup import paragraph, still
from .panel import Canvas, button

KINDS = ["continuous", "nominal", "left out"]
MOST_COLUMNS = 200


class OwnDataWidget(w.VBox):
    def __init__(self, path: Any, target: Any, reading: dict[str, Any]) -> None:
        super().__init__()
        self.reading, self.drawing, self.summary = reading, False, ""
        self.path = w.Text(placeholder="or type a path, then Enter", continuous_update=False)
        self.upload = w.FileUpload(description="Upload a file", layout={"width": "auto"})
        self.target = w.Dropdown(description="class")
        self.status, self.picture = w.HTML(), w.HTML()
        self.columns, self.report, self.explorer = w.VBox(), w.HTML(), w.VBox()
        self.columns.layout = {"max_height": "420px", "overflow": "auto"}
        self.save_button = button("Save picture and rules", self.save)
        tabs = w.Tab([self.columns, self.picture, self.report, self.explorer])
        tabs.titles = ["Columns", "Tree", "Cross-validation", "Explorer"]
        self.tabs = tabs
        self.model: C45Classifier | None = None
        self.kinds: dict[str, w.Dropdown] = {}
        bar = w.HBox([self.upload, self.path, self.target, self.save_button])
        self.children = [bar, self.status, Canvas(), tabs]
        self.add_class("c45-panel")
        if path is None:
            path, target = dataset_path("penguins"), target or "species"
        self.load(Path(path), None, target)
        self.path.observe(lambda change: self.load_typed(change.new), "value")
        self.upload.observe(lambda change: self.load_uploaded(change.new), "value")
        self.target.observe(self.redraw, "value")

    @contextmanager
    def quietly(self) -> Iterator[None]:
        self.drawing = True
        yield
        self.drawing = False

    def _repr_mimebundle_(self, **kwargs: Any) -> dict[str, Any]:
        html = still(paragraph(self.summary) + self.picture.value)
        return super()._repr_mimebundle_(**kwargs) | {"text/html": html, "text/plain": self.summary}

    def load_typed(self, text: str) -> None:
        if name := text.strip().strip("\"'"):  # Windows puts quotes around a copied path
            self.load(Path(name).expanduser(), None)

    def load_uploaded(self, files: tuple[Any, ...]) -> None:
        for file in files:
            self.load(Path(file["name"]), bytes(file["content"]))

    def load(self, file: Path, content: bytes | None, target: Any = None) -> None:
        """Read a file, and offer each column as it seems to be."""
        self.file, self.cells, self.kinds = file, None, {}
        with self.quietly():
            self.columns.children, self.target.options = [], []
        try:
            if content is None:
                cells = read_cells(file, **self.reading)
            else:
                cells = cells_from(content, file.suffix, **self.reading)
            if len(cells.columns) > MOST_COLUMNS:
                raise ValueError(f"this form takes {MOST_COLUMNS} columns. Use read_table.")
            if target is not None and target not in cells.columns:
                raise ValueError(f"there is no column {target!r}. It has {list(cells.columns)}.")
        except (OSError, ValueError) as error:
            self.fail(f"{file.name}: {getattr(error, 'strerror', None) or error}")
            return
        self.cells, self.doubts, self.guesses = cells, dict[str, str](), dict[str, str]()
        with self.quietly():
            self.columns.children = [self.column_row(cells, name) for name in cells.columns]
            self.target.options = list(cells.columns)
            self.target.value = list(cells.columns)[-1] if target is None else target
        self.tabs.selected_index = 1
        self.redraw()

    def column_row(self, cells: Cells, name: str) -> w.Widget:
        kind = None
        try:
            column = cells.parse(name)
            kind = self.guesses[name] = KINDS[column.dtype.kind not in "iuf"]
            examples = ", ".join(map(str, column.dropna().unique()[:4]))
            note = f"{column.nunique():,} values, {column.isna().sum():,} missing: {examples[:80]}"
        except ValueError as error:
            note = self.doubts[name] = str(error)
        self.kinds[name] = w.Dropdown(options=KINDS, value=kind, layout={"flex": "0 0 120px"})
        self.kinds[name].observe(self.redraw, "value")
        text = w.HTML(f"<b>{as_html(name)}</b> &nbsp; {as_html(note)}")
        return w.HBox([self.kinds[name], text], layout={"flex": "0 0 auto"})

    def table(self, cells: Cells) -> tuple[pd.DataFrame, pd.Series]:
        columns = {}
        for name, menu in self.kinds.items():
            if menu.value is None:
                raise ValueError(f"{self.doubts[name]} Or choose its kind under Columns.")
            if menu.value != "left out" or name == self.target.value:
                kind = "nominal" if menu.value == "left out" else menu.value
                columns[name] = cells.parse(name, None if kind == self.guesses.get(name) else kind)
        X = pd.DataFrame(columns)
        return X, X.pop(self.target.value)

    def redraw(self, _: Any = None) -> None:
        if self.cells and not self.drawing:
            try:
                self.fit(*self.table(self.cells))
            except ValueError as error:
                self.fail(f"{self.file.name}: {error}")

    def fit(self, X: pd.DataFrame, y: pd.Series) -> None:
        self.status.value = "<b>Fitting …</b>"
        set_aside, X, y = int(y.isna().sum()), X[y.notna()], y[y.notna()].convert_dtypes()
        model, groups = C45Classifier().fit(X, y), duplicate_groups(X)
        k = max(min(10, len(y)), 2)
        result = cross_validate(model, X, y, k)
        summary = (
            f"{self.file.name}: {counted(len(X), 'row')}, and {set_aside:,} more set aside for "
            f"having no class. Duplicate rows: {len(X) - groups.max() - 1:,}. The tree for "
            f"{y.name} has {counted(model.tree_.n_nodes, 'node')}. "
            f"{result.headline().splitlines()[0]}."
        )
        self.picture.value, self.summary = to_svg(TreeView(model.tree_).fit(56, 18)), summary
        self.model, self.status.value, self.report.value = (
            model,
            as_html(summary),
            result._repr_html_(),
        )
        self.explorer.children, self.save_button.disabled = [tree_explorer(model, X, y)], False

    def fail(self, message: str) -> None:
        """Show why there is no tree, and nothing of the previous one."""
        self.summary = message
        self.status.value = f'<b style="color:var(--jp-error-color1)">{as_html(message)}</b>'
        self.model, self.save_button.disabled, self.tabs.selected_index = None, True, 0
        self.picture.value, self.report.value, self.explorer.children = "", "", []

    def save(self) -> None:
        """Write the picture and the rules beside the notebook, under names that are free."""
        for n in count(1):
            stem = self.file.stem + (f"_{n}" if n > 1 else "")
            picture, rules = Path(f"{stem}_tree.png"), Path(f"{stem}_rules.csv")
            if not picture.exists() and not rules.exists():
                break
        figure: Any = plot_tree(self.model).figure
        try:
            figure.savefig(picture, dpi=200)
            # Excel needs the BOM, and would take a bare "-3 < x <= 5" for a formula.
            table = to_rules(self.model)
            table["if"] = "if " + table["if"]
            table.to_csv(rules, index=False, encoding="utf-8-sig")
            outcome = f"Saved {picture} and {rules}."
        except OSError as error:
            outcome = f"Could not save in {Path.cwd()}: {error.strerror}."
        finally:
            plt.close(figure)
        self.status.value = f"{as_html(self.summary)} <b>{as_html(outcome)}</b>"


def own_data_widget(path: Any = None, target: Any = None, **reading: Any) -> w.VBox:
    """Upload a file or give its path, check how it was read, and get its tree and score.

    Starts on the penguins. `header`, `separator`, `encoding` and `sheet` are as in `read_table`.
    """
    return OwnDataWidget(path, target, reading)
