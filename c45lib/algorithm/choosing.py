"""Lessons 2 to 4: every attribute offers one test, and the best offer wins."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from .compiling import formula, per_node
from .counting import count_few_valued, count_many_valued
from .dividing import gather
from .entropy import gain
from .gain_ratio import best_offer, gain_ratio, mark_eligible, split_info
from .nodes import NONE
from .sorting import next_line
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
    mark_eligible(tree.offers, tree.many_valued)
    work_out_ratios(tree, tree.nodes[index].weight)
    best = best_offer(tree.offers, by_ratio)
    if best < 0:
        return False
    node = tree.nodes[index]
    node.attribute, node.threshold = best, tree.offers[best].threshold
    node.is_divided = False
    node.n_branches, node.n_children, node.chosen_at = tree.n_values[best] or 2, 0, index
    return True


@formula
def collect_offers(tree: WorkingTree, index: int, min_cases: float, mdl_correction: bool) -> None:
    """Fill `tree.offers` with each attribute's test for the cases at a node, and its gain."""
    gather(tree, index)
    node, counts = tree.nodes[index], tree.class_weights[index]
    rows, own_weights = tree.rows[node.start : node.stop], tree.weights[node.start : node.stop]
    classes, weights, cuts, total = tree.classes, tree.weights, tree.cuts, node.weight
    tally, known_counts = tree.tally, tree.by_class[0]
    spare_line = count_few_valued(tree.codes, rows, own_weights, classes, tally, tree.firsts)
    line, first_line, n_sizes = node.empty_line, 0, 0
    for a, offer in enumerate(tree.offers):
        offer.threshold, offer.cuts, offer.offered = np.nan, 0, False
        offer.gain = offer.penalty = offer.split_info = offer.ratio = 0.0
        offer.first_size, offer.n_sizes = n_sizes, 0
        n_values, sizes = tree.n_values[a], tree.sizes[n_sizes:]
        if tree.coded_at[a] != NONE:
            branches = tally[first_line : first_line + n_values]
            offer_nominal(tree, offer, branches, sizes, total, min_cases)
            first_line += n_values + 1
        elif n_values:
            lines, line_of = tally[spare_line:], tree.places[:n_values]
            used = count_many_valued(tree.values[a], rows, own_weights, classes, lines, line_of)
            branches = lines[:used]
            offer_nominal(tree, offer, branches, sizes, total, min_cases)
        else:
            for c in range(len(counts)):
                known_counts[c] = counts[c]
            line = next_line(tree.order, line)
            order = tree.order[line][node.start : node.stop]
            order = order[: set_unknown_aside(order, weights, known_counts)]
            known = known_counts.sum()
            smallest = smallest_side(known, len(counts), min_cases)
            if exceeds(2 * smallest, len(order)) or order[0].value == order[-1].value:
                continue
            offer.cuts = scan_cuts(
                order, weights, known_counts, total, smallest, tree.gaps[a], cuts
            )
            offer_continuous(offer, order, cuts, sizes, known, total, mdl_correction)
        n_sizes += offer.n_sizes


@formula
def work_out_ratios(tree: WorkingTree, total: float) -> None:
    """Score the eligible tests. The others are spared the logarithms, unless someone looks on."""
    for offer in tree.offers:
        if offer.eligible or tree.is_watched:
            offer.split_info = split_info(tree.sizes[offer.first_size :][: offer.n_sizes], total)
            offer.ratio = gain_ratio(offer.gain, offer.split_info)


@formula
def offer_nominal(
    tree: WorkingTree, offer: Any, branches: NDArray, sizes: NDArray, total: float, min_cases: float
) -> None:
    """One branch per value, provided that two of them hold `min_cases`."""
    large_enough, known = 0, tree.by_class[0]
    for branch in range(len(branches)):
        size = 0.0
        for c in range(len(known)):
            size += branches[branch, c]
        sizes[branch] = size
        large_enough += at_least(size, min_cases)
    offer.offered, offer.n_sizes = large_enough >= 2, len(branches)
    if offer.offered or tree.is_watched:
        for c in range(len(known)):
            weight = 0.0
            for branch in range(len(branches)):
                weight += branches[branch, c]
            known[c] = weight
        if not tree.is_complete:  # the logarithms of fractions cannot be looked up
            branches = branches[: keep_mixed(branches)]
        offer.gain = gain(known, branches, total)


@formula
def keep_mixed(branches: NDArray) -> int:
    """Move up the branches with more than one class, and count them. The others take no bits."""
    mixed = 0
    for branch in range(len(branches)):
        n_classes = 0
        for c in range(branches.shape[1]):
            branches[np.uint32(mixed), c] = weight = branches[branch, c]
            n_classes += weight > 0
        mixed += n_classes > 1
    return mixed


@formula
def offer_continuous(
    offer: Any, order: NDArray, cuts: NDArray, sizes: NDArray,
    known: float, total: float, mdl_correction: bool,
) -> None:  # fmt: skip
    """The cut with the best gain, provided that it gains more than the penalty."""
    best = first_clear_best(cuts[GAIN][: offer.cuts])
    if best >= 0:
        position, left = int(cuts[POSITION, best]), cuts[MOVED, best]
        offer.threshold = midpoint(order[position].value, order[position + 1].value)
        offer.penalty = penalty(offer.cuts, total) if mdl_correction else 0.0
        offer.gain = cuts[GAIN, best] - offer.penalty
        offer.offered = not at_least(0.0, offer.gain)
        sizes[0], sizes[1], offer.n_sizes = left, known - left, 2
