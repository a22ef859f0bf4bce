# Frees the name `real` in a Torch-style C library, in the chosen folders only.
rules:
  - {from: real, to: ntype, prefix: [acc, u]}
glob: [/lib/TH/, /lib/THC/, /lib/THNN/, /csrc/, /tools/, /test/]
