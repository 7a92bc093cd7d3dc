# A size of 100 is the largest that the problem allows. Delete the next line with `judge: draft`.
# unmet: only the drafted interactor can make a secret of this size and seed.
size: 1..=100, seed: 1..=1e9
