"""C4.5 itself, on tables already encoded as numbers. Read it in the order of the lessons:

entropy, gain_ratio, thresholds, choosing, growing, dividing, estimating, pruning.
"""
