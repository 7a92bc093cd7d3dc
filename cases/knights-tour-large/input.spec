format leetcode
m: 1..=1000, n: 1..=1000, r: 0..m, c: 0..n
