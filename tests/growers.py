"""A student's C4.5 on nested dicts, which makes any slips that it is asked to.

It shares no code with the library, so that it can be a witness against `compare_trees`.
"""

from math import log2

import numpy as np
import pandas as pd

# Each slip, and the rule that `compare_trees` should name for it.
SLIPS = {
    "by gain": "gain in place of ratio",
    "no filter": "no average-gain filter",
    "no penalty": "no penalty for cuts",
    "any side": "the minimum side",
    "no cap": "the minimum side",
    "single cases": "min_cases",
    "more than min_cases": "min_cases",
    "no gap": "close values",
    "last of equals": "a tie",
    "two levels": "stopping early",
    "large gains only": "stopping early",
    "no collapse": "no collapse",
    "no discount": "unknown values",
    "no unknown branch": "unknown values",
    "drop unknown": "unknown values",
    "first case's class": "a wrong leaf class",
}
STRANGE = ["worst test", "first test", "fewest mistakes"]  # which no known rule explains


def entropy(weights):
    return sum(w / sum(weights) * log2(sum(weights) / w) for w in weights if w > 1e-12)


def grow_with(slips, X, y):
    return Grower(set(slips), X, y).grow(np.ones(len(y)), 0)[0]


class Grower:
    """The cases at a node are a weight for each row of the table, most of them 0."""

    def __init__(self, slips, X, y):
        self.slips, self.columns = slips, {name: X[name].to_numpy() for name in X}
        self.known = {name: X[name].notna().to_numpy() for name in X}
        self.numeric = set(X.select_dtypes("number"))
        dummies = pd.get_dummies(y, dtype=float)
        self.classes, self.is_class = list(dummies), dummies.to_numpy()
        self.least = 1 if "single cases" in slips else 3 if "more than min_cases" in slips else 2

    def best(self, items, score):
        top = max(map(score, items))
        equals = [item for item in items if score(item) >= top - 1e-6]
        return equals[-1 if "last of equals" in self.slips else 0]

    def splits(self, name, known):
        """Each allowed way to divide the known cases, as a mask of rows for each branch."""
        column, least = self.columns[name], self.least
        values = sorted(set(column[known > 0]))
        ways = [{value: column == value for value in values}]
        if name in self.numeric:
            gap = 0 if "no gap" in self.slips else 1e-5
            cuts = [(a + b) / 2 for a, b in zip(values, values[1:], strict=False) if a + gap < b]
            ways = [{f"<= {t}": column <= t, f"> {t}": column > t} for t in cuts]
            if "any side" not in self.slips:
                cap = np.inf if "no cap" in self.slips else 25
                least = max(least, min(cap, 0.1 * known.sum() / len(self.classes)))
        return [way for way in ways if sum(known @ m > least - 1e-6 for m in way.values()) > 1]

    def offer(self, name, weights):
        known = weights * self.known[name]
        total = known.sum() if "no discount" in self.slips else weights.sum()

        def gain(way):
            after = sum(known @ m * entropy((known * m) @ self.is_class) for m in way.values())
            return (known.sum() * entropy(known @ self.is_class) - after) / total

        ways = self.splits(name, known)
        if not ways:
            return None
        way = self.best(ways, gain)
        net = gain(way) - (0 if "no penalty" in self.slips else log2(len(ways)) / total)
        if name in self.numeric and net < 1e-6:
            return None
        unknown = 0 if "no unknown branch" in self.slips else weights.sum() - known.sum()
        ratio = net / entropy([*(known @ mask for mask in way.values()), unknown])
        right = sum(max((known * mask) @ self.is_class) for mask in way.values())
        return {"name": name, "way": way, "gain": net, "ratio": ratio, "right": right}

    def choose(self, weights):
        offers = [offer for name in self.columns if (offer := self.offer(name, weights))]
        useful = [offer for offer in offers if offer["ratio"] > 1e-6]
        if not useful:
            return None
        if "worst test" in self.slips:
            return self.best(useful, lambda offer: -offer["ratio"])
        if "first test" in self.slips:
            return useful[0]
        if "fewest mistakes" in self.slips:
            return self.best(useful, lambda offer: offer["right"])
        floor = 0 if "no filter" in self.slips else np.mean([o["gain"] for o in offers]) - 0.001
        score = "gain" if "by gain" in self.slips else "ratio"
        winner = self.best([o for o in useful if o["gain"] >= floor], lambda offer: offer[score])
        return None if "large gains only" in self.slips and winner["gain"] < 0.1 else winner

    def grow(self, weights, depth):
        """The tree, and its training errors."""
        counts = weights @ self.is_class
        label = self.best(range(len(counts)), lambda c: counts[c])
        if "first case's class" in self.slips:
            label = self.is_class[weights > 0][0].argmax()
        leaf, errors = self.classes[label], counts.sum() - counts.max()
        too_deep = "two levels" in self.slips and depth == 2
        if errors < 1e-6 or too_deep or not (test := self.choose(weights)):
            return leaf, errors
        known = weights * self.known[test["name"]]
        unknown = 0 if "drop unknown" in self.slips else weights - known
        below = {
            branch: self.grow(known * mask + unknown * (known @ mask) / known.sum(), depth + 1)
            for branch, mask in test["way"].items()
        }
        left = sum(wrong for _, wrong in below.values())
        if left >= errors - 0.001 and "no collapse" not in self.slips:
            return leaf, errors
        return {test["name"]: {branch: tree for branch, (tree, _) in below.items()}}, left
