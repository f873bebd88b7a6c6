"""Baseline for the size of a file: the same pixels as Pillow saves them.

Usage: pillow_copy.py IN.png OUT.png
"""

import sys

from PIL import Image

if __name__ == "__main__":
    if len(sys.argv) != 3:
        raise SystemExit(__doc__)
    Image.open(sys.argv[1]).save(sys.argv[2])
