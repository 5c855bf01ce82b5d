"""C4.5 on a table of numbers: a module for each of lessons 1 to 6, and two that they share."""
