"""Lesson 8: unfolding a large tree by hand, and looking into its nodes."""

from pathlib import Path as File
from typing import Any

import anywidget
import ipywidgets as w
import numpy as np
import traitlets

from c45lib.algorithm.nodes import Path
from c45lib.display import amount, counted
from c45lib.rules import rule_at
from c45lib.steps.rivals import inspect_table
from c45lib.steps.trees import training_table
from c45lib.tree import tree_of

from ..pictures.cards import Key
from ..pictures.colours import MARK
from ..pictures.parts import distribution, paragraph, stacked
from ..pictures.rendering import to_svg
from ..pictures.scene import Scene
from ..pictures.tree_view import TreeView
from .panel import Panel, button, rivals_table, row, side_by_side

LEFT, RIGHT, HEIGHT, SIZE = 400, 308, 330, 10
PIXELS = 1.4  # to a point, in the scrolling tree
AT_A_TIME = 8  # branches that one click unfolds


class Canvas(anywidget.AnyWidget):
    _esm = File(__file__).with_name("canvas.js").read_text(encoding="utf-8")
    svg = traitlets.Unicode().tag(sync=True)
    selected = traitlets.Unicode().tag(sync=True)


class Explorer(Panel):
    def __init__(self, model: Any, X: Any, y: Any, sample_weight: Any) -> None:
        super().__init__()
        self.tree = tree_of(model)
        self.table = training_table(self.tree, X, y, sample_weight)
        self.canvas = Canvas(layout={"width": "57%", "height": "450px"})
        self.canvas.on_msg(lambda _, key, __: self.click(key))
        self.details = w.HTML(
            layout={"width": "43%", "height": "450px", "overflow": "auto", "margin": "0"}
        )
        self.start_at(())
        self.start({})
        self.buttons = {
            "Start from this node": lambda: self.move_to(self.selected),
            "Up one level": lambda: self.move_to(self.view.top[:-1]),
            "Back to the root": lambda: self.move_to(()),
        }
        hint = w.Label("Click a node to unfold or fold it. Drag to move around.")
        bar = row([*(button(*item) for item in self.buttons.items()), hint])
        self.children = [bar, w.HBox([self.canvas, self.details])]

    def start_at(self, top: Path) -> None:
        self.view, self.selected = TreeView(self.tree, SIZE, top), top
        self.view.fit(LEFT, HEIGHT - 20)

    def move_to(self, top: Path) -> None:
        self.start_at(top)
        self.redraw()

    def click(self, text: str) -> None:
        """Select a node, and fold or unfold it. A box of hidden branches gives up some more."""
        key, view = Key.parse(text), self.view
        self.selected = key.path
        if view.shown.get(key.path) and not key.rest:
            view.shown[key.path] = 0
        elif view.can_unfold(key.path):
            view.show_more(key.path, AT_A_TIME)
        self.redraw()

    def draw(self) -> tuple[Scene, str]:
        picture = self.view.scene(LEFT)
        key = str(Key(self.selected))
        for box in [box for box in picture.boxes if box.key == key]:
            picture.boxes.append(box._replace(edge=MARK, thickness=3, dashed=False, key=""))
            picture.boxes.append(box._replace(edge="none"))  # on top, to take the next click
        details, summary = self.describe(self.selected)
        details.height = max(details.height, HEIGHT)
        with self.canvas.hold_sync():
            self.canvas.selected = key
            self.canvas.svg = to_svg(picture, f"width:{picture.width * PIXELS:.0f}px;margin:auto")
        self.details.value = to_svg(details.padded(), "width:100%;max-width:410px")
        return side_by_side(picture, details, max(LEFT, picture.width)), summary

    def show(self, scene: Scene, summary: str) -> None:
        self.scene, self.summary = scene.padded(), summary  # for the still alone

    def describe(self, path: Path) -> tuple[Scene, str]:
        tree, colours = self.tree, self.view.colours
        node, report = self.view.node(path), inspect_table(self.tree, self.table, path)
        heaviest = np.argsort(np.negative(node.class_weights), kind="stable")[:4]
        mix = [
            f"{amount(node.class_weights[c])} {tree.labels[c]}"
            for c in heaviest
            if node.class_weights[c]
        ]
        where = f"If {rule_at(tree, path)}" if path else "At the root"
        summary = f"{where}: {', '.join([counted(node.weight, 'case'), *mix])}."
        bar = Scene(RIGHT, 8)
        bar.mix(0, 0, RIGHT, 8, node.class_weights, colours)
        parts = [paragraph(summary, RIGHT, SIZE, most=12), bar]
        if node.test and not np.isnan(node.test.threshold):
            values = self.table.values[node.test.attribute, report.rows]
            name = tree.condition(node.test, 0)
            chart = distribution(
                values,
                self.table.classes[report.rows],
                report.weights,
                colours,
                name,
                RIGHT,
                105,
                SIZE,
            )
            chart.upright(np.clip(node.test.threshold, *chart.x_range), MARK)
            parts.append(chart)
        winners = report.rivals.index[report.rivals["verdict"] == "wins"].tolist()
        if not node.test:
            cut_back = "This is a leaf because the subtree grown here was cut back."
            parts.append(paragraph(cut_back if winners else report.reason, RIGHT, SIZE))
        elif winners != [tree.schema.names[node.test.attribute]]:
            moved = "Pruning raised a branch here or above, so its test won on other cases."
            parts.append(paragraph(moved, RIGHT, SIZE))
        if len(report.rows) and (report.rivals["verdict"] != "not tried").all():
            parts.append(rivals_table(report.rivals, RIGHT, 9, brief=True))
        return stacked(RIGHT, parts), f"A tree of {tree.n_nodes:,} nodes. {summary}"


def tree_explorer(model: Any, X: Any, y: Any, sample_weight: Any = None) -> Explorer:
    """Click through a fitted tree. X and y are the cases that it was trained on."""
    return Explorer(model, X, y, sample_weight)
