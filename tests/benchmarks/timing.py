"""How the benchmark times a call and prints a row."""

import time


def seconds(call, budget=1.0):
    """The best of the runs that fit in the budget. Warm up first, where that matters."""
    times = []
    while sum(times) < budget or (len(times) < 3 and sum(times) < 10 * budget):
        started = time.perf_counter()
        call()
        times.append(time.perf_counter() - started)
    return min(times)


def ms(time_taken):
    decimals = (time_taken < 0.1) + (time_taken < 0.001)
    return f"{1000 * time_taken:,.{decimals}f}"


def row(*cells):
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def heading(*cells):
    print()
    row(*cells)
    row(*["---"] * len(cells))
