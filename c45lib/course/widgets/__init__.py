"""A live picture for every idea. Import them from `c45lib.widgets`."""
