import sys


def depth(n):
    return 0 if n == 0 else depth(n - 1) + 1


sys.setrecursionlimit(10**6)
n = int(input())
if n < 0:
    raise ValueError("negative")
print(depth(n))
