"""Lessons 2 to 4: every attribute offers one test, and the best offer wins."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from .compiling import formula, per_node
from .counting import FEW_VALUES, count_few_valued, count_many_valued
from .dividing import gather
from .entropy import gain
from .gain_ratio import best_offer, gain_ratio, split_info
from .thresholds import (
    GAIN,
    MOVED,
    POSITION,
    midpoint,
    penalty,
    scan_cuts,
    set_unknown_aside,
    smallest_side,
)
from .tolerances import at_least, exceeds, first_clear_best
from .working import WorkingTree


@per_node
def choose_test(
    tree: WorkingTree, index: int, min_cases: float, mdl_correction: bool, by_ratio: bool
) -> bool:
    """Give the node the best test on offer. False if none is worth making."""
    collect_offers(tree, index, min_cases, mdl_correction)
    best = best_offer(tree.offers, tree.many_valued, by_ratio)
    if best < 0:
        return False
    node = tree.nodes[index]
    node.attribute, node.threshold = best, tree.offers[best].threshold
    node.is_divided = False
    node.n_branches, node.n_children, node.chosen_at = tree.n_values[best] or 2, 0, index
    return True


@formula
def collect_offers(tree: WorkingTree, index: int, min_cases: float, mdl_correction: bool) -> None:
    """Fill `tree.offers` with each attribute's test for the cases at a node."""
    gather(tree, index)
    node, counts = tree.nodes[index], tree.class_weights[index]
    rows, own_weights = tree.rows[node.start : node.stop], tree.weights[node.start : node.stop]
    classes, weights, cuts, total = tree.classes, tree.weights, tree.cuts, node.weight
    line, known_counts = 0, tree.by_class[0]
    tally, sizes, first_line = tree.tally, tree.sizes, 0
    codes, firsts = tree.codes, tree.firsts
    spare_line = count_few_valued(codes, tree.n_values, rows, own_weights, classes, tally, firsts)
    for a, offer in enumerate(tree.offers):
        offer.threshold, offer.cuts, offer.offered = np.nan, 0, False
        offer.gain = offer.penalty = offer.split_info = offer.ratio = 0.0
        n_values = tree.n_values[a]
        if 0 < n_values <= FEW_VALUES:
            branches = tally[first_line : first_line + n_values]
            offer_nominal(offer, branches, known_counts, sizes, total, min_cases, tree.is_watched)
            first_line += n_values + 1
        elif n_values:
            lines = tally[spare_line:]
            line_of = tree.places[:n_values]
            used = count_many_valued(tree.values[a], rows, own_weights, classes, lines, line_of)
            branches = lines[:used]
            offer_nominal(offer, branches, known_counts, sizes, total, min_cases, tree.is_watched)
        else:
            for c in range(len(counts)):
                known_counts[c] = counts[c]
            order = tree.order[line][node.start : node.stop]
            order = order[: set_unknown_aside(order, weights, known_counts)]
            line, known = line + 1, known_counts.sum()
            smallest = smallest_side(known, len(counts), min_cases)
            if exceeds(2 * smallest, len(order)) or order[0].value == order[-1].value:
                continue
            offer.cuts = scan_cuts(
                order, weights, known_counts, total, smallest, tree.gaps[a], cuts
            )
            offer_continuous(offer, order, cuts, known, total, mdl_correction)
        offer.ratio = gain_ratio(offer.gain, offer.split_info)


@formula
def offer_nominal(
    offer: Any,
    branches: NDArray,
    known: NDArray,
    sizes: NDArray,
    total: float,
    min_cases: float,
    score_all: bool,
) -> None:
    """One branch per value, provided that two of them hold `min_cases`."""
    large_enough = 0
    for branch in range(len(branches)):
        size = 0.0
        for c in range(len(known)):
            size += branches[branch, c]
        sizes[branch] = size
        large_enough += at_least(size, min_cases)
    offer.offered = large_enough >= 2
    if offer.offered or score_all:
        for c in range(len(known)):
            weight = 0.0
            for branch in range(len(branches)):
                weight += branches[branch, c]
            known[c] = weight
        offer.gain = gain(known, branches, total)
        offer.split_info = split_info(sizes[: len(branches)], total)


@formula
def offer_continuous(
    offer: Any, order: NDArray, cuts: NDArray,
    known: float, total: float, mdl_correction: bool,
) -> None:  # fmt: skip
    """The cut with the best gain, provided that it gains more than the penalty."""
    best = first_clear_best(cuts[GAIN][: offer.cuts])
    if best >= 0:
        position, left = int(cuts[POSITION, best]), cuts[MOVED, best]
        offer.threshold = midpoint(order[position].value, order[position + 1].value)
        offer.penalty = penalty(offer.cuts, total) if mdl_correction else 0.0
        offer.gain = cuts[GAIN, best] - offer.penalty
        offer.split_info = split_info((left, known - left), total)
        offer.offered = not at_least(0.0, offer.gain)
