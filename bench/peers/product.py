"""Print a sweep with itertools.product. usage: product.py COMMAND KEY=A,B,C..."""
import itertools
import sys

axes = [[f"--{key} {value}" for value in values.split(",")] for key, values in (a.split("=") for a in sys.argv[2:])]
write = sys.stdout.write
for words in itertools.product([sys.argv[1]], *axes):
    write(" ".join(words) + "\n")
