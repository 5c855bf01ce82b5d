"""Each step of C4.5 as a function of DataFrames and lists. They run the same code as `fit`."""
