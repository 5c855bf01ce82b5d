"""Every exercise: its answer, which comes from the library, and the slips that it recognises."""

from math import inf, log, log2, log10

from c45lib.steps.scoring import (
    candidate_thresholds,
    entropy,
    estimate_errors,
    gain,
    gain_ratio,
    split_info,
)

from .kinds import Choice, Code, Folds, Number
from .references import (
    best_cut,
    bounds,
    class_entropy,
    classify_day,
    cut_by_ratio,
    discounted_gain,
    estimate_without_half,
    mean_entropy,
    seen_before,
    unweighted_gain,
)

NATURAL = "That looks like the natural logarithm. Bits need base 2: log2."
UNWEIGHTED = "The branches count equally there. Weight each by its share of the cases."
AFTER = "That is the entropy left after the split. Gain is how much it fell."
BY_CLASSES = "You divided by the entropy of the classes. Split information uses the branch sizes."
UNDIVIDED = "That is the gain. Now divide it by the split information."
UNKNOWN_SHARE = "That ignores the unknown share. The test tells us nothing about those cases."
ZERO = "0 × log2(0) counts as 0, but Python cannot work it out. Skip counts of zero."

TABLES = [[[2, 3], [4, 1], [3, 1]], [[6, 2], [1, 1]], [[4, 1], [0, 3]], [[5, 1, 2], [1, 1, 9]]]
THREE_WAY = [[2, 0], [2, 0], [2, 2]]
SUNNY_SPLIT = [[0, 2], [2, 1]]
SIX_KNOWN = [[3, 0], [1, 2]]
COLUMNS = [
    ([21, 8, 30, 15, 12, 24], ["yes", "no", "no", "yes", "no", "yes"]),
    ([40, 10, 20, 20, 30, 30, 50], list("baaabbb")),
    ([9, 1, 2, 3, 4, 5, 6, 7, 8], list("baaaabbaa")),  # here the best ratio is at another cut
    ([1, 2, 2, 2, 3, 4], list("aaabbb")),
    ([1, 2, 6, 7, 8, 3], list("aabbba")),
    ([3, 1, 2, 4, 5], list("babbb")),
    ([3, 1, 2, 4, 5], list("aaaab")),
]
DAYS = [
    ({"outlook": outlook, "humidity": humidity, "windy": windy},)
    for outlook in ("sunny", "overcast", "rainy")
    for humidity in ("high", "normal")
    for windy in ("TRUE", "FALSE")
]


EXERCISES: dict[str, Number | Choice | Code | Folds] = {
    "1.1": Number(
        entropy([6, 2]),
        "Find each class's share p, then add up p × log2(1/p).",
        {
            entropy([6, 2]) * log(2): NATURAL,
            entropy([6, 2]) * log10(2): "That looks like log base 10. Bits need base 2.",
            -entropy([6, 2]): "Check the sign: a surprise is never negative.",
            log2(8 / 6) + log2(8 / 2): "Those are the two surprises. Weight each by its share.",
        },
    ),
    "1.2": Code(
        entropy,
        [([9, 5],), ([4, 4],), ([1, 2, 5],), ([7, 0],), ([3, 0, 3],)],
        "Turn each count into a share p, then add up p × log2(1/p).",
        {
            NATURAL: lambda counts: entropy(counts) * log(2),
            "Check the sign: entropy is never negative.": lambda counts: -entropy(counts),
        },
        (lambda counts: 0 in counts, ZERO),
    ),
    "1.3": Code(
        gain,
        [(table,) for table in TABLES],
        "Take the entropy of all the cases together, less the weighted mean over the branches.",
        {
            UNWEIGHTED: unweighted_gain,
            AFTER: mean_entropy,
            "You added the branches' entropies. Weight each by its share of the cases.": (
                lambda table: class_entropy(table) - sum(map(entropy, table))
            ),
        },
    ),
    "1.4": Choice(
        "b",
        {
            "a": "Pure branches have entropy 0. How far would the entropy have fallen then?",
            "c": "Try gain([[6, 2], [3, 1]]): those branches differ in size.",
        },
    ),
    "2.1": Number(
        gain_ratio(THREE_WAY),
        "Find the gain, then the entropy of the branch sizes 2, 2 and 4, then divide.",
        {gain(THREE_WAY): UNDIVIDED, gain(THREE_WAY) / class_entropy(THREE_WAY): BY_CLASSES},
    ),
    "2.2": Code(
        gain_ratio,
        [(table,) for table in [*TABLES, [[3, 5]]]],
        "Split information is the entropy of the branch sizes: one number for each branch.",
        {UNDIVIDED: gain, BY_CLASSES: lambda table: gain(table) / class_entropy(table)},
        (lambda table: split_info(table) == 0, "With one branch there is nothing to divide by."),
    ),
    "2.3": Choice(
        "b",
        {
            "a": "That test has the most gain, but gain only decides who stays in the contest.",
            "c": "That test has the best ratio. But work out the average gain first.",
        },
    ),
    "3.1": Number(
        0.2 - log2(32) / 64,
        "The penalty is log2(cuts) / cases. Take it from the gain.",
        {
            0.2 - log2(64) / 64: "The logarithm is of the number of cuts, not of cases.",
            0.2 - log(32) / 64: NATURAL,
            log2(32) / 64: "That is the penalty. What is left of the gain?",
        },
    ),
    "3.2": Code(
        best_cut,
        COLUMNS,
        "Try each distinct value but the largest as the threshold, and keep the best gain.",
        {
            "You chose the threshold by gain ratio. C4.5 chooses it by gain.": cut_by_ratio,
            "That is the midpoint. Return the observed value just below it.": lambda *column: (
                candidate_thresholds(*column).query("best")["midpoint"].item()
            ),
            "That is the best gain. Return the threshold that earns it.": lambda *column: (
                candidate_thresholds(*column)["gain"].max()
            ),
        },
    ),
    "3.3": Choice(
        "c",
        {
            "a": "Does squaring positive numbers change which cases lie below a cut?",
            "b": "The gains stay the same, but what number is printed in the test?",
        },
    ),
    "4.1": Number(
        gain(SUNNY_SPLIT),
        "Start from the entropy of the five sunny days, 2 : 3.",
        {
            mean_entropy(SUNNY_SPLIT): AFTER,
            unweighted_gain(SUNNY_SPLIT): UNWEIGHTED,
            entropy([9, 5]) - mean_entropy(SUNNY_SPLIT): (
                "You started from the entropy of all 14 days. A node knows only its own cases."
            ),
        },
    ),
    "4.2": Code(
        classify_day, DAYS, 'Follow that day down the tree. The values are text, such as "TRUE".'
    ),
    "4.3": Choice(
        "a",
        {
            "b": "They are not all of one class, but can two branches each get 2 of the 3?",
            "c": "Growing never looks at the parent's class unless a branch is empty.",
        },
    ),
    "5.1": Number(
        discounted_gain(SIX_KNOWN, 2),
        "Find the gain on the six known cases, then multiply by their share of all eight.",
        {
            gain(SIX_KNOWN): UNKNOWN_SHARE,
            gain(SIX_KNOWN) * 2 / 8: "You multiplied by the unknown share, not the known one.",
        },
    ),
    "5.2": Code(
        discounted_gain,
        list(zip(TABLES, [2, 10, 0, 1], strict=True)),
        "Multiply the gain on the known cases by known / (known + unknown).",
        {UNKNOWN_SHARE: lambda table, unknown: gain(table)},
    ),
    "5.3": Number(
        6 / 10 * 5 / 6 + 4 / 10 * 1 / 4,
        "Weight each leaf's share of yes by the leaf's share of the training cases.",
        {
            (5 / 6 + 1 / 4) / 2: UNWEIGHTED,
            5 / 6: "That is the larger leaf alone. The case goes down both branches.",
        },
    ),
    "5.4": Choice(
        "b",
        {
            "a": "Every row starts with a weight of 1. What else makes part of a case?",
            "c": "J48 prints training counts. The estimates of the next lesson never appear.",
        },
    ),
    "6.1": Number(
        estimate_errors(4, 0),
        "Solve (1 − U)⁴ = 0.25 for U, then multiply by the number of cases.",
        {
            0.0: "That is the training error. Pruning expects worse than it saw.",
            estimate_errors(4, 0) / 4: "That is the rate U. How many errors is it in four cases?",
        },
    ),
    "6.2": Code(
        estimate_errors,
        [(14, 5), (16, 1), (100, 20), (7, 2), (6, 0), (1, 0)],
        "Check the brackets, and that z is 0.6745.",
        {
            "That is the rate U. Multiply it by n.": lambda n, e: estimate_errors(n, e) / n,
            "You left out the half: h is errors + 0.5.": estimate_without_half,
        },
        (
            lambda n, errors: errors == 0,
            "With no errors, the estimate is n times the exact formula's U.",
        ),
    ),
    "6.3": Choice(
        "c",
        {
            "a": "It is the lowest by 0.05. How much must a larger tree win by?",
            "b": "The leaf is simplest, but is it within 0.1 of both the others?",
        },
    ),
    "7.1": Number(
        20 / 50,
        "Of the cases that really are ill, what share did the tree find?",
        {
            20 / 30: "That is precision. Recall starts from the actual class.",
            0.8: "That is accuracy.",
        },
    ),
    "7.2": Folds(),
    "7.3": Choice(
        "a",
        {
            "b": "Each score is fair on its own. Is the largest of fifty also fair?",
            "c": "Training on a tenth less costs little. Which cases picked the winner?",
        },
    ),
    "8.1": Number(
        1 - 12 / 80,
        "The first number is all the cases at the leaf. The second is those it gets wrong.",
        {
            80 / 92: "The 12 are among the 80, not in addition to them.",
            12 / 80: "That is the share that it gets wrong.",
            80 / 400: "That is its coverage.",
        },
    ),
    "8.2": Code(
        bounds,
        [
            ([(">", 9.0), ("<=", 12.0), (">", 10.5)],),
            ([("<=", 5.0), (">", 1.0), ("<=", 3.0), (">", 2.0)],),
            ([(">", -4.0), ("<=", -1.0)],),
            ([("<=", 7.0)],),
        ],
        "Keep the largest number after > and the smallest after <=.",
        {
            "You kept the loosest bounds. A case must pass every test.": lambda tests: (
                min((t for sign, t in tests if sign == ">"), default=-inf),
                max((t for sign, t in tests if sign == "<="), default=inf),
            )
        },
        (lambda tests: len(tests) == 1, "A side with no test has no bound: use -inf or inf."),
    ),
    "8.3": Choice(
        "c",
        {
            "a": "Suppose that it were an exact copy of alcohol. Would the tree use both?",
            "b": "Importance is about this tree's tests. It says nothing about causes.",
        },
    ),
    "9.1": Number(
        479 / (479 + 468),
        "Of the wines that the tree calls good, what share really are?",
        {
            479 / 1060: "That is recall. Start from the predicted column.",
            0.786: "That is accuracy.",
        },
    ),
    "9.2": Code(
        seen_before,
        [
            ([(1, 2), (3, 4), (1, 2)], [(1, 2), (5, 6)]),
            ([(1, 2)], [(1, 2), (1, 2), (2, 1), (7, 8)]),
            ([(1, 2), (3, 4), (5, 6)], [(3, 3)]),
        ],
        "Count the test rows that are among the training rows, and divide by the test rows.",
        {
            "That is a count. Divide it by the number of test rows.": lambda train, test: (
                seen_before(train, test) * len(test)
            )
        },
    ),
    "9.3": Choice(
        "b",
        {
            "a": "That figure includes wines whose exact twin was in the training rows.",
            "c": "That figure comes from the very wines that the tree was grown on.",
        },
    ),
}
