"""A debugger for a student's own tree. comparing.toml lists the rules, and the slips of each."""

import tomllib
from collections import namedtuple
from dataclasses import dataclass, replace
from functools import cache
from importlib.resources import files
from itertools import chain, compress, product
from math import isnan, log2
from typing import Any

from ..algorithm.parts import EPSILON, at_least
from ..classifier import C45Classifier
from ..display import amount
from ..nodes import Node, Path, Test
from ..options import Options
from ..rules import rule_at
from ..sample import Sample
from ..steps.nested import as_tree
from ..steps.rivals import inspect_table
from ..steps.scoring import bits, gain
from ..tree import Tree, tree_of

RULES = tomllib.loads((files("c45lib.course") / "comparing.toml").read_text(encoding="utf-8"))
Slips = frozenset[str]
Split = namedtuple("Split", "test sizes gain ratio", defaults=[0])
SLACK = 0.001  # of the average-gain filter, and of collapsing
AFTER_SCORING = {"by gain", "no filter", "any of equals", "no collapse", "stop", "any class"}
UNCOLLAPSED = {"no collapse", "drop unknown"}  # a case that is dropped looks like one put right


@dataclass(frozen=True, repr=False)
class Comparison:
    same: bool
    path: Path | None  # of the first node that differs
    rules: list[str]  # those that are sure to be broken there
    text: str

    def __repr__(self) -> str:
        return self.text


def compare_trees(tree: Any, X: Any, y: Any, **options: Any) -> Comparison:
    """Compare nested dicts, or a `Tree`, with the tree that `fit` grows, before pruning."""
    ours = C45Classifier(**options).set_params(prune=False).fit(X, y).tree_
    is_fitted = isinstance(tree, Tree) or hasattr(tree, "fit")
    yours = replace(tree_of(tree) if is_fitted else as_tree(tree, X, y), options=ours.options)
    if len({(t.schema.attributes, *t.labels, *t.root.class_weights) for t in (yours, ours)}) > 1:
        raise ValueError("This tree was made from another table. Pass the X and y that made it.")
    if (path := first_difference(yours, ours)) is None:
        return Comparison(True, None, [], f"The trees are the same. Nodes: {ours.n_nodes:,}.")
    table = ours.schema.table(X, y)
    rules = broken_rules(yours, Replay(table, ours.options), path)
    named = "\n".join(f"The rule: {rule}.\n{RULES[rule]['advice']}" for rule in rules or [])
    doubt = "No known rule explains it." if rules is None else "Several rules could explain it."
    text = f"{describe(yours, ours, table, path)}\n{named or doubt}"
    return Comparison(False, path, rules or [], text)


def answer_at(tree: Tree, path: Path) -> Any:
    return tree.labels[tree.along(path)[-1].majority]


def first_difference(yours: Tree, ours: Tree, path: Path = ()) -> Path | None:
    """Cuts on one attribute divide the cases alike if they send the same weight to the left."""
    a, b = yours.along(path)[-1], ours.along(path)[-1]
    if not (a.test and b.test):
        return path if a.test or b.test or answer_at(yours, path) != answer_at(ours, path) else None
    if a.test.attribute != b.test.attribute or abs(a.child(0).weight - b.child(0).weight) > 1e-9:
        return path
    below = (first_difference(yours, ours, (*path, n)) for n in range(a.test.n_branches))
    return next(filter(None, below), None)


class Replay:
    """What a grower that makes some slips could do with the cases at a node."""

    def __init__(self, cases: Sample, options: Options) -> None:
        self.cases, self.options, self.total = cases, options, cases.counts.sum()
        # Thousands of combinations of slips ask the same few questions.
        self.split, self.splits = cache(self.find_split), cache(self.find_splits)
        self.offers, self.part = cache(self.find_offers), cache(self.find_part)

    def find_part(self, test: Test, branch: int, drops: bool) -> "Replay":
        """The cases of one branch. A grower that drops unknown cases has no fractions there."""
        taken = self.cases.divide(test, branch)
        cases = taken[branch].cases if taken else self.cases.cases[:0]
        kept = cases[cases["weight"] == 1] if drops else cases
        return Replay(replace(self.cases, cases=kept), self.options)

    def find_split(self, test: Test) -> Split:
        counts = self.cases.count(test)[:-1]
        discounted = gain(counts) * counts.sum() / self.total if counts.any() else 0
        return Split(test, tuple(counts.sum(axis=1)), discounted)

    def find_splits(self, a: int, any_side: bool, no_gap: bool) -> list[Split]:
        facts, cases = self.cases.table.attributes[[a]], self.cases
        if facts["n_values"][0]:
            return [self.split(cases.test(a))]
        facts["gap"] *= not no_gap
        column = cases.table._replace(values=cases.values[a : a + 1], attributes=facts)
        cuts, known = replace(cases, table=column).cuts(0 if any_side else 1)
        return [Split(cases.test(a, t), (left, known - left), g) for t, left, g in cuts.tolist()]

    def with_ratio(self, split: Split, penalty: float, slips: Slips = frozenset()) -> Split:
        known = sum(split.sizes)
        net = (split.gain - penalty) * (self.total / known if "no discount" in slips else 1)
        unknown = 0 if "no unknown branch" in slips else self.total - known
        return split._replace(gain=net, ratio=net / (bits([*split.sizes, unknown]) or 1))

    def find_offers(self, a: int, slips: Slips) -> list[Split]:
        """An attribute's best test and any that tie with it, after the penalty."""
        least = 1.0 if "single cases" in slips else self.options.min_cases + ("one more" in slips)
        splits = self.splits(a, "any side" in slips, "no gap" in slips)
        nominal = self.cases.table.attributes["n_values"][a]
        if "no cap" in slips and splits and not nominal:
            least = max(least, 0.1 * sum(splits[0].sizes) / len(self.cases.counts))
        allowed = [s for s in splits if at_least(sorted([0, *s.sizes])[-2], least)]
        pays = self.options.mdl_correction and "no penalty" not in slips
        top = max((split.gain for split in allowed), default=0)
        best = [split for split in allowed if at_least(split.gain, top)]
        offers = [self.with_ratio(s, pays * log2(len(allowed)) / self.total, slips) for s in best]
        return [offer for offer in offers if nominal or offer.gain > EPSILON]

    def choices(self, slips: Slips) -> list[Split]:
        """The test that it takes, if any. If it breaks ties as it likes, those that it may take."""
        n, scoring = None if "any of equals" in slips else 1, slips - AFTER_SCORING
        rivals = [o[:n] for a in range(len(self.cases.values)) if (o := self.offers(a, scoring))]
        average = sum(offers[0].gain / len(rivals) for offers in rivals)
        rivals = [r for r in rivals if r[0].gain >= average - SLACK or "no filter" in slips]
        by_gain = "by gain" in slips or self.options.criterion == "gain"
        scores = [{offer: offer.gain if by_gain else offer.ratio for offer in r} for r in rivals]
        bar = max((min(scored.values()) for scored in scores), default=0)
        best = [offer for scored in scores for offer in scored if at_least(scored[offer], bar)]
        return best[:n] if bar > EPSILON else []

    def may_stop(self, slips: Slips) -> bool:
        """Could it end with a leaf, for want of a test or by collapsing what it grew?"""
        tests = [] if "stop" in slips else [choice.test for choice in self.choices(slips)]
        for test in [] if "no collapse" in slips else tests:
            parts = [self.part(test, b, "drop unknown" in slips) for b in range(test.n_branches)]
            corrected = sum(part.cases.counts.max() for part in parts) - self.cases.counts.max()
            if corrected <= SLACK and all(part.may_stop(slips) for part in parts):
                return True
        return not tests

    def may_make(self, node: Node, slips: Slips) -> bool:
        if not node.test:
            counts = self.cases.counts
            best = [c for c, n in enumerate(counts) if n and at_least(n, counts.max())]
            excuse = "any of equals" if node.majority in best else "any class"
            return ([node.majority] == best[:1] or excuse in slips) and self.may_stop(slips)
        made = [(c.test.attribute, round(c.sizes[0], 6)) for c in self.choices(slips)]
        if (node.test.attribute, round(self.split(node.test).sizes[0], 6)) not in made:
            return False
        right = sum(max(below.class_weights) for _, below in node.walk() if not below.test)
        return right > max(node.class_weights) + SLACK or bool(slips & UNCOLLAPSED)


def replay_at(tree: Tree, replay: Replay, path: Path, drops: bool = False) -> Replay:
    for node, branch in zip(tree.along(path), path, strict=False):
        replay = replay.part(node.test, branch, drops)
    return replay


def describe(yours: Tree, ours: Tree, table: Sample, path: Path) -> str:
    """The cases at a node, and what each tree does with them."""
    replay = replay_at(ours, Replay(table, ours.options), path)
    mix = (f"{c} ({amount(n)})" for c, n in zip(ours.labels, replay.cases.counts, strict=True))
    where = f"path {path}, where {rule_at(ours, path)}" if path else "the root"
    lines = [f"The trees first differ at {where}.", f"Cases: {', '.join(mix)}."]
    for whose, tree in [("Yours:", yours), ("C4.5: ", ours)]:
        said = f"a leaf that says {answer_at(tree, path)}"
        if test := tree.along(path)[-1].test:
            split, rivals = replay.split(test), inspect_table(ours, table, path).rivals
            penalty = rivals["penalty"].iloc[test.attribute]
            said = tree.name(test) if isnan(test.threshold) else tree.condition(test, 0)
            said += f", into {' + '.join(map(amount, split.sizes))}. Gain {split.gain:.4f}, "
            said += f"penalty {penalty:.4f}, ratio {replay.with_ratio(split, penalty).ratio:.4f}"
        lines.append(f"{whose} {said}.")
    return "\n".join(lines)


def broken_rules(tree: Tree, root: Replay, path: Path) -> list[str] | None:
    """Those that the node breaks in every combination of slips that fits the tree, if any fits."""

    def fits(slips: Slips, at: Path, is_wrong: bool = True) -> bool:
        stops = "stop" in slips and is_wrong or len(at) == tree.options.max_depth
        replay = replay_at(tree, root, at, "drop unknown" in slips)
        return replay.may_make(tree.along(at)[-1], slips | {"stop"} if stops else slips - {"stop"})

    wrong, sure = {at: not fits(frozenset(), at) for at, _ in tree.root.walk()}, None
    # The first fault may lie lower, and keep a test that C4.5 collapses.
    faults = [at for at in wrong if wrong[at] and at[: len(path)] == path]
    rules = [rule for rule in RULES if rule != "unknown values" or isnan(root.cases.values.sum())]
    combinations: Any = product(*([[], *RULES[rule]["slips"]] for rule in rules))
    for ways in sorted(combinations, key=lambda ways: sum(map(len, ways))) if faults else []:
        made, slips = list(compress(rules, ways)), frozenset(chain(*ways))
        could_clear = sure is None or not set(sure) <= set(made)
        if could_clear and all(fits(slips, at, wrong[at]) for at in chain(faults, wrong)):
            needed = (r for r in made if not fits(slips.difference(*RULES[r]["slips"]), faults[0]))
            sure = [rule for rule in (needed if sure is None else sure) if rule in made]
    return sure
