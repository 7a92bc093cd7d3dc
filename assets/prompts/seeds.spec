# The interactor makes up its secret from these. A size of 100 is the largest that the problem allows.
size: 1..=100, seed: 1..=1e9
