# Turns double-precision C into single precision.
rules:
  - {from: double, to: float, match: word, scope: code}
  - {from: dbl, to: flt, scope: code, paths: false}
  - {from: '(?<![\w.])(?:(?:\d+\.\d*|\.\d+)(?:[eE][-+]?\d+)?|\d+[eE][-+]?\d+)(?![\w.])', to: '${0}f',
     match: regex, scope: code}
  - {table: math.csv, scope: code}
  - {keep: long double}
glob: ['*.c', '*.h']
