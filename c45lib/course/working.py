"""The hand calculation, as Markdown. The results come from the steps: this only writes them out."""

import re
from collections.abc import Iterable, Iterator
from math import inf, nan
from statistics import NormalDist
from typing import Any

import mistune
import pandas as pd

from ..classifier import C45Classifier
from ..display import Text, no_maths
from ..rules import rule_at
from ..steps import scoring
from ..steps.rivals import inspect_node
from ..steps.scoring import UNKNOWN, bits, class_counts, estimate_errors, gain, split_info
from ..steps.trees import decisions, grow, training_table
from ..tables.digits import fewest_digits
from ..tables.inputs import as_frame, as_labels
from ..tree import Tree
from .exercises.kinds import ANSWERS

SAYS = ANSWERS["working"]
SMALL, FEW = 50, 3  # beyond SMALL rows or nodes, only a FEW nodes are worked
MOST = 20  # rows in a table, or terms in a sum
MARKUP = re.compile(r"[\\`*\[\]|~&#]|<(?!=? )|(?<![^\W_])_|_(?![^\W_])")


class Markdown(Text):
    """Text that a notebook lays out, with no need for TeX or a network."""

    def _repr_html_(self) -> str:
        return no_maths(str(mistune.html(self)))


def show_working(X: Any, y: Any, path: tuple[int, ...] = (), **options: Any) -> Markdown:
    """Every step that `fit` takes with these options, from the node at `path` downward."""
    tree, X = C45Classifier(**options).fit(X, y).tree_, as_frame(X)
    grown = grow(X, y, collapse=False, **options | {"prune": False})
    collapsed = tree.before_pruning or tree
    paths = [(*path, *below) for below, _ in grown.along(path)[-1].walk()]
    worked = paths if max(len(paths), len(X)) <= SMALL else paths[:FEW]
    blocks, kept = [SAYS["growing"]], dict(collapsed.root.walk())
    if worked != paths:
        blocks.append(SAYS["more"].format(worked=FEW, nodes=len(paths), next=paths[FEW]))
    for at in worked:
        blocks += node_working(grown, X, y, at)
        if at in kept and grown.along(at)[-1].test and not kept[at].test:
            blocks.append(SAYS["collapse"])
    if tree.options.prune:
        places = [rule_at(grown, at) if at else "the root" for at in worked]
        for made in decisions(collapsed, training_table(collapsed, X, y), tree.options):
            if made.where in places or (worked == paths and not path):
                blocks += pruning_working(made, tree.options.confidence)
    return Markdown("\n\n".join([*blocks, "## The finished tree", f"```\n{tree!r}\n```"]))


def node_working(tree: Tree, X: pd.DataFrame, y: Any, path: tuple) -> Iterator[str]:
    node, report = tree.along(path)[-1], inspect_node(tree, X, y, path)
    cases, rivals, answer = X.iloc[report.rows], report.rivals, as_typed(tree.labels[node.majority])
    classes = pd.Categorical(as_labels(y), tree.labels)[report.rows]
    pairs = zip(cases.index, report.weights, strict=True)
    rows = joined((f"{row} (weight {figure(w)})" if w < 1 else f"{row}" for row, w in pairs), ", ")
    yield f"### Node {path}: {as_typed(rule_at(tree, path))}" if path else "### The root"
    yield f"Rows {as_typed(rows)}."
    yield grid(["class", *tree.labels], [["cases", *map(figure, node.class_weights)]])
    if (rivals["verdict"] != "not tried").any():
        yield f"entropy = {entropy_sum(node.class_weights)}"
        for name in cases.columns[cases.nunique() > 1]:
            yield from attribute_working(tree, X[name], classes, report)
        scores = rivals[["gain", "ratio"]].map("{:.3f}".format).assign(verdict=rivals["verdict"])
        yield from ["#### The choice", grid(["attribute", *scores], scores.itertuples())]
        if report.average_gain < inf:
            yield SAYS["average"].format(report.average_gain)
    yield SAYS["test" if node.test else "stop"].format(why=as_typed(report.reason), answer=answer)
    if node.test and (unknown := cases.iloc[:, node.test.attribute].isna()).any():
        known = report.weights[~unknown].sum()
        for branch, child in list(node.branches.items())[:MOST]:
            share = f"{figure(known * child.weight / node.weight)}/{figure(known)}"
            yield SAYS["shared"].format(as_typed(tree.condition(node.test, branch)), share)
    if node.test and len(node.branches) < node.test.n_branches:
        yield SAYS["empty"].format(answer=answer)


def attribute_working(tree: Tree, whole: Any, y: Any, report: Any) -> Iterator[str]:
    """One attribute's test at a node. Thresholds take their digits from the `whole` column."""
    position, column = tree.schema.position(whole.name), whole.iloc[report.rows]
    attribute, rival = tree.schema.attributes[position], report.rivals.iloc[position]
    if not attribute.values and pd.isna(rival.threshold):
        return
    yield f"#### {as_typed(column.name)}"
    if attribute.values:
        branch = column.map("= {}".format, na_action="ignore")
    else:
        values, rows = whole.to_numpy(float, na_value=nan), []
        cuts = scoring.candidate_thresholds(column, y, tree.options.min_cases, report.weights)
        for cut in (cuts if len(cuts) <= MOST else cuts.nlargest(FEW, "gain")).itertuples():
            sides = class_counts(column, y, cut.midpoint, report.weights).to_numpy()[:2]
            mixes = [joined(map(figure, side), " : ") for side in sides]
            rows.append([fewest_digits(cut.midpoint, values), *mixes, f"{cut.gain:.3f}"])
        yield SAYS["all_cuts" if len(cuts) <= MOST else "best_cuts"].format(cuts=len(cuts))
        yield grid(["midpoint", "classes below", "classes above", "gain"], rows)
        yield SAYS["midpoint" if tree.options.midpoint_thresholds else "observed"]
        outcomes = [attribute.outcome(b, fewest_digits(rival.threshold, values)) for b in (0, 1)]
        branch = pd.cut(column.astype(float), [-inf, rival.threshold, inf], labels=outcomes)
    counts = class_counts(branch, y, sample_weight=report.weights)
    yield from ratio_working(counts[counts.any(axis=1)], rival.penalty, rival.cuts)


def ratio_working(counts: Any, penalty: float = 0.0, cuts: int = 0) -> Iterator[str]:
    """From a table such as `class_counts` gives, to the test's gain ratio."""
    known, gained, split = counts.drop(UNKNOWN, errors="ignore"), gain(counts), split_info(counts)
    k, n = figure(known.sum().sum()), figure(counts.sum().sum())
    lines = [*known.iterrows(), ("together", known.sum())]
    rows = [[name, *map(figure, row), entropy_sum(row)] for name, row in lines]
    mean = joined(f"{figure(sum(row))}/{k} × {bits(row):.3f}" for row in known.to_numpy(float))
    fall = f"{bits(known.sum().to_numpy(float)):.3f} − ({mean})"
    if UNKNOWN in counts.index:
        rows.append(["unknown", *map(figure, counts.loc[UNKNOWN]), ""])
        fall = f"{k}/{n} × ({fall})"
    yield grid([counts.index.name, *counts, "entropy"], rows, MOST)
    yield f"gain = {fall} = {gained:.3f}"
    if penalty:
        yield f"gain after the penalty = {gained:.3f} − log₂({cuts})/{n} = {gained - penalty:.3f}"
    if (left := gained - penalty) >= 0:
        yield f"split information = {entropy_sum(counts.sum(axis=1))}"
        yield f"gain ratio = {left:.3f} / {split:.3f} = {left / (split or inf):.3f}"


def pruning_working(made: Any, confidence: float) -> Iterator[str]:
    top, z = made.subtree.root, f"{NormalDist().inv_cdf(1 - confidence):.4f}"
    leaves = [(rule_at(made.subtree, path), node) for path, node in top.walk() if not node.test]
    rows, estimates = [], []
    for name, node in [*leaves, ("all as one leaf", top)]:
        n, e, h = figure(node.weight), figure(node.errors), figure(node.errors + 0.5)
        rate = f"({h} + {z}²/2 + {z} × √({h} × (1 − {h}/{n}) + {z}²/4)) / ({n} + {z}²)"
        formula = f"{n} × (1 − {confidence}^(1/{n}))" if e == "0" else f"{n} × {rate}"
        if 0 < float(e) < 1:
            ends = [estimate_errors(node.weight, min(x, node.weight), confidence) for x in (0, 1)]
            formula = SAYS["between"].format(e, *ends)
        estimates.append(f"{estimate_errors(node.weight, node.errors, confidence):.3f}")
        rows.append([name, n, e, f"{formula} = {estimates[-1]}"])
    yield f"## Pruning at {as_typed(made.where)}"
    yield grid(["leaf", "cases", "errors", "estimate"], rows, MOST)
    yield SAYS["estimates"].format(made.as_leaf, joined(estimates[:-1]), made.as_subtree)
    if made.as_branch < inf:
        yield SAYS["as_branch"].format(made.as_branch)
    yield SAYS[made.choice]


def entropy_sum(counts: Iterable[float]) -> str:
    counts = [float(n) for n in counts if n]
    shares = [f"{figure(n)}/{figure(sum(counts))}" for n in counts]
    return f"{joined((f'− {p} × log₂({p})' for p in shares), ' ')} = {bits(counts):.3f}"


def grid(header: list, rows: Iterable[Iterable], most: float = inf) -> str:
    head, *body = (f"| {' | '.join(map(as_typed, row))} |" for row in [header, *rows])
    if len(body) > most:
        body[FEW:-2] = [f"| … ({len(body[FEW:-2]):,} more) |" + " |" * (len(header) - 1)]
    return "\n".join([head, "|---" * len(header) + "|", *body])


def joined(parts: Iterable[str], between: str = " + ") -> str:
    parts = list(parts)
    rest = f"{between}… ({len(parts) - MOST:,} more)" if len(parts) > MOST else ""
    return between.join(parts[:MOST]) + rest


def as_typed(value: object) -> str:
    """A user's name or value, escaped so that it stays text."""
    escaped = MARKUP.sub(r"\\\g<0>", " ".join(str(value).splitlines()))
    return escaped.replace("$", r"<span>\$</span>")  # with less, Jupyter takes it for TeX


def figure(weight: float) -> str:
    return f"{round(weight, 3):.12g}"
