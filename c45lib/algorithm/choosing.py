"""Lessons 2 to 4: every attribute offers one test, and the best offer wins."""

from math import isnan

import numpy as np
from numpy.typing import NDArray

from .cases import Cases
from .compiling import compiled, formula
from .entropy import gain
from .gain_ratio import best_offer, gain_ratio, split_info
from .nodes import Test
from .options import Options
from .thresholds import (
    midpoint,
    observed_threshold,
    penalty,
    scan_cuts,
    set_unknown_aside,
    smallest_side,
)
from .tolerances import at_least, exceeds, first_clear_best

OFFER = np.dtype(
    [(name, float) for name in ("below", "above", "penalty", "gain", "split_info", "ratio")]
    + [("cuts", np.int32), ("offered", bool), ("eligible", bool)],
    align=True,
)


def choose_test(cases: Cases, options: Options) -> Test | None:
    """The test that C4.5 would put at this node, if any is worth making."""
    offers = offers_for(cases, options)
    best = best_offer(offers, cases.table.many_valued, options.criterion == "gain_ratio")
    return offered_test(cases, offers, best, options) if best >= 0 else None


def offered_test(cases: Cases, offers: NDArray, attribute: int, options: Options) -> Test:
    """Turn an attribute's offer into a test."""
    if n_values := cases.table.n_values.item(attribute):
        return Test(attribute, n_values, np.nan, cases.path)
    threshold = midpoint(*offers.item(attribute)[:2])
    if not options.midpoint_thresholds:
        threshold = observed_threshold(threshold, cases.table.sorted_column(attribute))
    return Test(attribute, 2, threshold, cases.path)


def offers_for(cases: Cases, options: Options) -> NDArray:
    """One `OFFER` for each attribute."""
    table, order = cases.table, cases.sorted_rows()
    offers = np.zeros(len(table.values), OFFER)
    fill_offers(
        table.values, table.n_values, table.gaps, table.classes, table.n_classes,
        cases.rows, cases.weights, order, float(options.min_cases), bool(options.mdl_correction),
        table.weight_of, table.cuts, offers,
    )  # fmt: skip
    return offers


@compiled
def fill_offers(
    values: NDArray, n_values: NDArray, gaps: NDArray, classes: NDArray, n_classes: int,
    rows: NDArray, row_weights: NDArray, order: NDArray, min_cases: float, mdl_correction: bool,
    weights: NDArray, cuts: NDArray, offers: NDArray,
) -> None:  # fmt: skip
    counts, known_counts = np.zeros(n_classes), np.zeros(n_classes)
    for i, row in enumerate(rows):
        weights[row] = row_weights[i]
        counts[classes[row]] += row_weights[i]
    total, line = counts.sum(), 0
    for a, offer in enumerate(offers):
        column = values[a]
        if n_values[a]:
            table = count_values(column, n_values[a], rows, classes, weights, n_classes)
            offer_nominal(offer, table, total, min_cases)
        else:
            for c in range(n_classes):
                known_counts[c] = counts[c]
            ranked = set_unknown_aside(column, order[line], classes, weights, known_counts)
            line += 1
            known = known_counts.sum()
            smallest = smallest_side(known, n_classes, min_cases)
            if exceeds(2 * smallest, len(ranked)) or column[ranked[0]] == column[ranked[-1]]:
                continue
            offer["cuts"] = scan_cuts(
                column, ranked, classes, weights, known_counts, total, smallest, gaps[a], cuts
            )
            offer_continuous(offer, column, ranked, cuts, known, total, mdl_correction)
        offer["ratio"] = gain_ratio(offer["gain"], offer["split_info"])


@formula
def offer_nominal(offer: NDArray, counts: NDArray, total: float, min_cases: float) -> None:
    """One branch per value, provided that two of them hold `min_cases`."""
    sizes, large_enough = np.zeros(len(counts)), 0
    for branch in range(len(counts)):
        sizes[branch] = counts[branch].sum()
        large_enough += at_least(sizes[branch], min_cases)
    offer["gain"] = gain(counts, total)
    offer["split_info"] = split_info(sizes, total)
    offer["offered"] = large_enough >= 2


@formula
def offer_continuous(
    offer: NDArray, column: NDArray, order: NDArray, cuts: NDArray,
    known: float, total: float, mdl_correction: bool,
) -> None:  # fmt: skip
    """The cut with the best gain, provided that it gains more than the penalty."""
    best = first_clear_best(cuts[2, : offer["cuts"]])
    if best >= 0:
        position, left = int(cuts[0, best]), cuts[1, best]
        offer["below"], offer["above"] = column[order[position]], column[order[position + 1]]
        offer["penalty"] = penalty(int(offer["cuts"]), total) if mdl_correction else 0.0
        offer["gain"] = cuts[2, best] - offer["penalty"]
        offer["split_info"] = split_info((left, known - left), total)
        offer["offered"] = not at_least(0.0, float(offer["gain"]))


@formula
def count_values(
    column: NDArray, n_values: int, rows: NDArray,
    classes: NDArray, weights: NDArray, n_classes: int,
) -> NDArray:  # fmt: skip
    """Class weights for each value of a nominal attribute, leaving out the unknown cases."""
    counts = np.zeros((min(n_values, len(rows)), n_classes))
    if n_values <= len(rows):
        for row in rows:
            if not isnan(column[row]):
                counts[np.uint32(column[row]), classes[row]] += weights[row]
        return counts
    # More values than cases: each value borrows the line of the last case that has it.
    line_of = np.empty(n_values, np.uint32)
    for i, row in enumerate(rows):
        if not isnan(column[row]):
            line_of[int(column[row])] = i
    for row in rows:
        if not isnan(column[row]):
            counts[line_of[int(column[row])], classes[row]] += weights[row]
    return counts
