"""`python -m c45lib [DIR]` copies the lessons to a folder of your own, and opens them."""

import sys

from .course.launcher import main

if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
