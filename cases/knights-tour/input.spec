format leetcode
m: 1..=5, n: 1..=5, r: 0..m, c: 0..n
