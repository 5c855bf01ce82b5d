"""Lessons 1 to 3: entropy, gain ratio, and the gain of each cut."""

from functools import cache, lru_cache
from typing import Any

import numpy as np
import pandas as pd
from ipywidgets import Checkbox, Dropdown, IntSlider

from c45lib import candidate_thresholds, class_counts, compare_tests, entropy_terms
from c45lib.options import is_count
from c45lib.steps.rivals import WINNER
from c45lib.steps.scoring import bits
from c45lib.tables.digits import fewest_digits
from c45lib.tables.inputs import as_frame, as_labels
from c45lib.tables.schema import encode

from ..pictures import INK, MUTED, Graph, branch_bars, class_colours, dot_piles, to_svg
from .panel import Drawing, Panel, numbered, page, paragraph, rivals_table, table

MOST_CLASSES, MOST_POINTS, MOST_DOTS = 26, 400, 40


def entropy_widget(y: Any) -> Panel:
    """Change the class counts, and watch each term and the total. `y` may be a dict of counts."""
    is_counted = isinstance(y, dict) or getattr(y, "name", None) == "count"  # by value_counts
    start = dict(y if is_counted else as_labels(y).value_counts().sort_index())
    if not 0 < len(start) <= MOST_CLASSES or not all(is_count(n, 0) for n in start.values()):
        raise ValueError(f"This widget takes 1 to {MOST_CLASSES} classes, with whole counts.")
    names = list(start)

    def draw(*counts: int) -> Drawing:
        terms, total = entropy_terms(dict(enumerate(counts))), bits(counts)
        working = terms.set_axis(names).reset_index(names="class")
        bar = branch_bars(pd.DataFrame([counts], ["cases"], names), 29)
        # The first class's share varies, and the others keep their proportions.
        others = np.array(counts[1:] if sum(counts[1:]) else [1] * (len(counts) - 1), float)
        shares, top = np.linspace(0, 1, 51), max(np.log2(len(counts)), 1)
        graph = Graph((27, 21), (0, 1), (0, top), [f"share of {names[0]}", "entropy (bits)"])
        graph.trace(((p, bits([p, *((1 - p) * others / others.sum())])) for p in shares), MUTED)
        graph.dot(terms["p"][0], total)
        summary = f"Counts {list(counts)} have an entropy of {total:.3f} bits."
        return page(to_svg(bar) + table(working) + paragraph(summary), to_svg(graph), 50), summary

    most = 2 * max(10, *start.values())
    return Panel(draw, {str(name): IntSlider(n, 0, most) for name, n in start.items()})


def gain_ratio_widget(X: Any, y: Any) -> Panel:
    """Pick an attribute, and see its branches and scores beside its rivals'."""
    plain, id_name = as_frame(X), "ID"
    while id_name in plain.columns:
        id_name += "′"
    frames = plain, plain.assign(**{id_name: pd.Categorical(range(1, len(plain) + 1))})
    rivals_for = cache(lambda with_id, least: compare_tests(frames[with_id], y, min_cases=least))
    cases, choice, adding = encode(frames[1], y)[1], Dropdown(options=numbered(plain)), Checkbox()

    def offer(change: Any) -> None:
        position = plain.shape[1] if change.new else choice.value % plain.shape[1]
        choice.options, choice.value = numbered(frames[change.new]), position

    def draw(a: int, with_id: bool, allow_one: bool) -> Drawing:
        rivals = rivals_for(with_id, 1 if allow_one else 2)
        name, rival = rivals.index[a], rivals.iloc[a]
        winner = next(iter(rivals.index[rivals["verdict"] == WINNER]), "no test")
        summary = (
            f"{name}: gain {rival.gain:.3f} ÷ split information {rival.split_info:.3f} "
            f"= ratio {rival.ratio:.3f}. C4.5 chooses {winner}."
        )
        left = paragraph(f"{name} offers no test here: {rival.verdict}.")
        if rival.split_info > 0:
            cut = None if np.isnan(rival.threshold) else rival.threshold
            left = to_svg(branch_bars(class_counts(frames[1][name], y, cut), 23))
        return page(left, paragraph(summary) + rivals_table(rivals, cases, a), 42), summary

    adding.observe(offer, "value")
    boxes = {"add an ID column": adding, "allow one-case branches": Checkbox()}
    return Panel(lru_cache(1)(draw), {"attribute": choice} | boxes)


def threshold_widget(X: Any, y: Any, attribute: Any = None) -> Panel:
    """Move the cut, and watch both sides and the point on the gain curve."""
    frame, (schema, cases) = as_frame(X), encode(X, y)
    names = [a.name for a in schema.attributes if not a.values and frame[a.name].nunique() > 1]
    if (first := names[0] if names and attribute is None else attribute) not in names:
        raise ValueError(f"Thresholds need a continuous attribute that varies. Found: {names}.")
    cuts_for, number = cache(lambda i: candidate_thresholds(frame[names[i]], y)), IntSlider(1, 1, 1)
    choice = Dropdown(options=numbered(names), value=names.index(first))

    def start_halfway(_: Any = None) -> None:
        number.max = max(len(cuts_for(choice.value)), 1)
        number.value = (number.max + 1) // 2

    def draw(i: int, n: int) -> Drawing:
        name, a, cuts = names[i], schema.position(names[i]), cuts_for(i)
        if cuts.empty:
            raise ValueError(f"The values of {name} are too close to cut between.")
        cut, points = cuts.iloc[n - 1], cuts[["threshold", "gain"]].to_numpy().tolist()
        counts = class_counts(frame[name], y, cut.threshold)
        colours = class_colours(counts.to_numpy().sum(axis=0).tolist())
        spread = dot_piles(cases.values[a], cases.classes, colours, name)
        curve = Graph((30, 16), spread.xs, (0, 1.1 * cuts.gain.max() or 1), [name, "gain (bits)"])
        curve.trace(points[:: 1 + len(points) // MOST_POINTS], MUTED)
        for x, gain in points if len(points) <= MOST_DOTS else []:
            curve.dot(x, gain, INK, 0.4)
        curve.dot(cut.threshold, cut.gain)
        summary = f"Cut {n:,} of {len(cuts):,}: {name} {counts.index[0]} gains {cut.gain:.3f} bits."
        summary += " No cut gains more." * bool(cut.best)
        printed = float(fewest_digits(cut.threshold, cases.values[a]))
        left = "".join(to_svg(graph.upright(printed)) for graph in (spread, curve))
        return page(left, to_svg(branch_bars(counts, 28)) + paragraph(summary), 52), summary

    start_halfway()
    choice.observe(start_halfway, "value")
    return Panel(lru_cache(1)(draw), {"attribute": choice, "cut number": number})
