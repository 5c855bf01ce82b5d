"""Lesson 10: from a student's file to a tree, its score, its rules and the code for them."""

import re
from functools import lru_cache
from io import BytesIO
from itertools import chain, count, filterfalse
from pathlib import Path
from typing import Any

import anywidget
import ipywidgets as w
import pandas as pd
import traitlets
from matplotlib import pyplot as plt

from c45lib.display import as_html, counted
from c45lib.rules import to_rules
from c45lib.tables.datasets import dataset_path
from c45lib.tables.files import call_for
from c45lib.tables.files.cells import Cells, Choices, Doubt, nearly_unique
from c45lib.tables.files.formats import LARGEST_FILE, LIKELY, read_cells
from c45lib.tables.files.spelling import ID, MISSING, marks_of, to_number

from ..pictures import TreeView, to_svg
from ..pictures.trees import LARGEST_POSTER, plot_tree
from .exploring import tree_explorer
from .panel import Canvas, button, paragraph, still

AUTO = "automatic"
MENUS = {"sheet": [], "header": ["none", *range(1, 31)], "encoding": LIKELY, "decimal": [".", ","]}
KINDS = {AUTO: AUTO, "continuous": "continuous", "nominal": "nominal", "left out": "drop"}
ADVICE = {"drop": "leave the column out", "missing": "add it to “unknown”"}
ADVICE |= {kind: f"make the column {kind}" for kind in ("nominal", "continuous")}
IMPORTS = "from c45lib import C45Classifier, cross_validate, duplicate_groups, read_table"
UNSAFE = re.compile(r'[\\/:*?"<>|\x00-\x1f]')  # in a file's name
MOST_COLUMNS, LARGE = 200, 500_000  # a table of more cells is cross-validated only on request


class Chooser(anywidget.AnyWidget):
    _esm = Path(__file__).with_name("own_data.js").read_text(encoding="utf-8")
    _css = Path(__file__).with_name("own_data.css").read_text(encoding="utf-8")
    limit = traitlets.Int(LARGEST_FILE).tag(sync=True)


class Form(w.VBox):
    """It writes the code for its controls' values, and shows what running that code gives."""

    def __init__(self, file: Path, settings: dict[str, Any]) -> None:
        self.controls = controls = {
            "class": w.Dropdown(),
            "cut at": w.Text(placeholder="number", continuous_update=False),
            "confidence": w.FloatText(0.25, step=0.05),
            "min_cases": w.IntText(2),
            "cross-validate": w.Checkbox(True),
            "duplicates in one fold": w.Checkbox(),
            **{name: w.Dropdown(options=[AUTO, *options]) for name, options in MENUS.items()},
            "unknown": w.Text(", ".join(MISSING), continuous_update=False),
        }
        self.defaults = {name: control.value for name, control in controls.items()}
        for name, control in controls.items():
            control.description = name
            control.observe(self.update, "value")
        self.chooser, self.save_button = Chooser(), button("Save the tree", self.save)
        self.chooser.on_msg(self.receive)
        self.status, self.picture, self.report, self.code = Canvas(), Canvas(), w.HTML(), w.HTML()
        self.report.add_class("jp-RenderedHTMLCommon")  # which pads tables
        self.columns, self.explorer, every = w.VBox(), w.VBox(), list(controls.values())
        reading, folds = w.HBox(every[6:]).add_class("c45-reading"), w.HBox(every[4:6])
        pages = [w.VBox([reading, self.columns]), self.picture, w.VBox([folds, self.report])]
        titles = ["Columns", "Tree", "Cross-validation", "Explorer", "Code"]
        self.tabs = w.Tab([*pages, self.explorer, self.code], titles=titles)
        bars = w.HBox([self.chooser, self.save_button]), w.HBox(every[:4])
        super().__init__([*bars, self.status, self.tabs], _dom_classes=["c45-panel", "c45-form"])
        self.file, self.pieces = Path(), dict[str, bytearray]()
        self.load(file, settings)

    def receive(self, _: Any, message: dict[str, str], buffers: list[memoryview]) -> None:
        """Take a typed path, or the next step of an upload."""
        if "notice" in message:
            self.reset(Path(), {})
            self.clear(message["notice"])
        elif "piece" in message:
            self.pieces.setdefault(Path(message["piece"]).suffix, bytearray()).extend(buffers[0])
        elif "path" in message:  # Windows puts quotes around a copied path
            self.load(Path(message["path"].strip().strip("\"'")), {})
        elif kept := self.keep(Path(message["uploaded"]).stem, self.pieces):
            self.load(kept[0], {})
        self.chooser.send("next")

    def reset(self, file: Path, settings: dict[str, Any]) -> None:
        """Forget the last file and its settings. Changes do nothing until another is open."""
        self.file, self.busy, self.pieces, self.kinds = file, True, {}, dict[str, w.Dropdown]()
        self.separator, self.columns.children = settings.pop("separator", None), []
        self.controls["sheet"].options, self.controls["class"].options = [AUTO], []
        for name, value in (self.defaults | settings).items():
            if name in settings and value not in self.controls[name].options:
                self.controls[name].options += (value,)
            self.controls[name].value = value

    def load(self, file: Path, settings: dict[str, Any]) -> None:
        if file != self.file or not file.name:
            self.reset(file, settings)
            self.tabs.selected_index = 1
        self.read, self.busy = lru_cache(1)(read_cells), False
        self.update()

    def update(self, _: Any = None) -> None:
        if self.busy:
            return
        self.busy = True
        self.clear("Working …")
        try:
            self.fit({name: control.value for name, control in self.controls.items()})
        except (OSError, ValueError) as error:
            self.clear(f"{self.file.name}: {self.worded(error)}")
            self.tabs.selected_index = 0
        finally:
            self.busy = False

    def fit(self, values: dict[str, Any]) -> None:
        reading = {key: {AUTO: None, "none": False}.get(values[key], values[key]) for key in MENUS}
        missing = [marker.strip() for marker in values["unknown"].split(",")]
        choices: Choices = {"missing": missing, "decimal": reading.pop("decimal")}
        self.columns.children = []
        cells = self.read(self.file, separator=self.separator, **reading)
        if list(self.kinds) != list(cells.columns):
            self.offer(cells, choices | dict.fromkeys(["nominal", "continuous", "drop"], []))
        self.columns.children, target = self.rows, self.controls["class"].value
        if target is None:
            raise ValueError("it has no such class. Choose one.")
        for kind in ("nominal", "continuous", "drop"):
            names = [name for name, menu in self.kinds.items() if menu.value == kind]
            choices[kind] = [name for name in names if (name, kind) != (target, "drop")]
        table, doubts, _ = cells.typed(choices)
        if doubts:
            raise ValueError("\n".join(map(self.worded, doubts)))
        steps = steps_for(table, {name: control.value for name, control in self.controls.items()})
        made: dict[str, Any] = {"table": table}
        exec(f"{IMPORTS}\n{steps}", made)
        self.model, X, y, report = made["model"], made["X"], made["y"], made.get("report")
        score = report.headline().splitlines()[0] if report else "It is not cross-validated"
        self.summary = (
            f"{self.file.name}: {counted(len(X), 'row')}, and {len(table) - len(X):,} more with no "
            f"class. Duplicate rows: {X.duplicated().sum():,}. "
            f"Left out: {', '.join(choices['drop']) or 'nothing'}. "
            f"The tree for {target} has {counted(self.model.tree_.n_nodes, 'node')}. {score}."
        )
        call = call_for(self.file, choices | reading | {"separator": self.separator})
        self.source = f"{IMPORTS}\n\ntable = {call}\n{steps}"
        self.code.value = f'<pre style="user-select:all">{as_html(self.source)}</pre>'
        self.picture.html = to_svg(TreeView(self.model.tree_).fit(58, 36))
        self.report.value = report._repr_html_() if report else ""
        self.explorer.children = [tree_explorer(self.model, X, y)]
        self.status.html, self.save_button.disabled = paragraph(self.summary), False

    def offer(self, cells: Cells, choices: Choices) -> None:
        """A menu for each column. IDs, dates, free text and empty columns start as left out."""
        if len(cells.columns) > MOST_COLUMNS:
            raise ValueError(f"this form takes {MOST_COLUMNS} columns. Use read_table.")
        table = cells.typed(choices)[0]
        useful = [name for name, column in table.items() if is_useful(column)]
        menu, is_first, self.kinds, self.rows = self.controls["class"], not self.kinds, {}, []
        for name, text in cells.columns.items():
            kind = "continuous" if name in table and table[name].dtype.kind in "if" else "nominal"
            note = f"{kind}, " if name in useful else ""
            note += f"{counted(text.nunique(), 'value')}: {', '.join(text.unique()[:4]):.80}"
            label = {"description": as_html(name), "description_allow_html": True, "tooltip": name}
            start = AUTO if name in useful else "drop"
            self.kinds[name] = w.Dropdown(options=KINDS, value=start, **label)
            self.kinds[name].observe(self.update, "value")
            self.rows.append(w.HBox([self.kinds[name], w.HTML(as_html(note))]))
        wanted, menu.options = menu.value, [name for name in table if table[name].count()]
        fallback = None if wanted and is_first else (useful or [None])[-1]
        menu.value = wanted if wanted in menu.options else fallback
        self.controls["cross-validate"].value = table.size <= LARGE

    def worded(self, error: Exception) -> str:
        """A message whose advice names the form's controls. It also offers the file's sheets."""
        if not isinstance(error, Doubt):
            return getattr(error, "strerror", None) or str(error)
        if sheets := [value for key, value in error.fixes if key == "sheet"]:
            self.controls["sheet"].options = [AUTO, *sheets]
        advice = [ADVICE.get(k, f"set “{k}” to “{v or 'none'}”") for k, v in error.fixes[:3]]
        return f"{error.problem} Under Columns, {', or '.join(advice)}. Or edit the file."

    def clear(self, message: str) -> None:
        """Say why there is no tree, and show nothing of the last one."""
        self.summary, self.status.html = message, "".join(map(paragraph, message.splitlines()))
        self.picture.html = self.report.value = self.code.value = ""
        self.explorer.children, self.save_button.disabled = [], True

    def save(self) -> None:
        self.status.html = paragraph("Saving …")
        tree, target = self.model.tree_, self.controls["class"].value
        rules = to_rules(tree).rename(columns={"then": f"then {target}"}).to_csv(index=False)
        contents = {"_tree.txt": f"{self.summary}\n\n{tree.to_text()}\n".encode()}
        contents["_rules.csv"] = rules.encode("utf-8-sig")  # Excel needs the BOM
        for end in ["_tree.png"] + ["_whole_tree.pdf"] * (tree.n_nodes <= LARGEST_POSTER):
            figure: Any = plot_tree(tree, poster="whole" in end).figure
            figure.savefig(picture := BytesIO(), format=end[-3:], dpi=200)
            plt.close(figure)
            contents[end] = picture.getvalue()
        if kept := self.keep(f"{self.file.stem}_{target:.40}", contents):
            self.status.html = paragraph(f"{self.summary} Saved {', '.join(map(str, kept))}.")

    def keep(self, stem: str, contents: dict[str, Any]) -> list[Path]:
        """Write files beside the notebook under one stem, numbered if other files have it."""
        try:
            for start in chain([stem], (f"{stem}_{n}" for n in count(2))):
                files = {Path(UNSAFE.sub("_", start + end)): data for end, data in contents.items()}
                if all(not f.exists() or f.read_bytes() == data for f, data in files.items()):
                    for file in filterfalse(Path.exists, files):
                        file.write_bytes(files[file])
                    return list(files)
        except OSError as error:
            self.clear(f"Could not save in {Path.cwd()}: {error.strerror}.")
        return []

    def _repr_mimebundle_(self, **kwargs: Any) -> dict[str, Any]:
        stills = {"text/html": still(self.status.html + self.picture.html)}
        return super()._repr_mimebundle_(**kwargs) | stills | {"text/plain": self.summary}


def is_useful(column: pd.Series) -> bool:
    may_be_id = column.dtype.kind not in "if" or ID.fullmatch(str(column.name))
    return column.count() > 0 and not (may_be_id and nearly_unique(column))


def steps_for(table: pd.DataFrame, values: dict[str, Any]) -> str:
    """The code that takes `table` to `X`, `y`, `model` and `report`."""
    target, cut = values["class"], values["cut at"].strip()
    y = table[target].dropna()
    lines = [f"X = table.dropna(subset={target!r})", f"y = X.pop({target!r}).convert_dtypes()"]
    if cut:
        if y.dtype.kind not in "if" or "." not in marks_of(cut):
            raise ValueError("“cut at” takes a number, such as 7 or 2.5, and a numeric class.")
        labels = {True: f"{cut} or more", False: f"under {cut}"}
        lines.append(f"y = (y >= {to_number(cut, '.')}).map({labels})")
    elif y.dtype.kind in "if" and (y.nunique() > 20 or (y % 1).any()):
        raise ValueError(f"{target} is a measurement. Fill in “cut at”, or make it nominal.")
    options = f"confidence={values['confidence']}, min_cases={values['min_cases']}"
    lines.append(f"model = C45Classifier({options}).fit(X, y)")
    if values["cross-validate"]:
        groups = ", groups=duplicate_groups(X)" if values["duplicates in one fold"] else ""
        rows = table.loc[y.index].drop(columns=target)
        k = min(10, len(rows.drop_duplicates() if groups else rows))
        lines.append(f"report = cross_validate(model, X, y, k={k}{groups})")
    return "\n".join(lines)


def own_data_widget(path: Any = None, target: Any = None, **reading: Any) -> Form:
    """Upload a file or give its path, check how it was read, and get its tree and score.

    Starts on the penguins. `header`, `separator`, `encoding` and `sheet` are as in `read_table`.
    """
    if path is None:
        path, target = dataset_path("penguins"), target or "species"
    given = (reading | {"class": target}).items()
    return Form(Path(path), {key: value or "none" for key, value in given if value is not None})
