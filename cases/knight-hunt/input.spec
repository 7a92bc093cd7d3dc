# Only the interactor sees where the knight is.
n: 4..=8, r: 0..n, c: 0..n
