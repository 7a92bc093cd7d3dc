"""The knight's tour, giving up early.

Idea: Warnsdorff's order with backtracking, but a position is dropped as soon as two free
squares could only be the tour's last. That keeps the boards with no tour within Python's reach.
Cost: exponential time at worst; O(mn) memory.
"""

import json
import re
import sys

Square = tuple[int, int]


def tour_of_knight(m: int, n: int, r: int, c: int) -> list[list[int]]:
    squares = {(row, column) for row in range(m) for column in range(n)}
    moves = {a: {b for b in squares if abs((a[0] - b[0]) * (a[1] - b[1])) == 2} for a in squares}

    def path_from(square: Square, remaining: set[Square]) -> list[Square]:
        """A path from `square` through all of `remaining`, which holds it, or else []."""
        free = remaining - {square}
        if not free:
            return [square]
        if sum(len(moves[other] & remaining) < 2 for other in free) > 1:
            return []
        choices = sorted((len(moves[other] & free), other) for other in moves[square] & free)
        for _, choice in choices:
            if rest := path_from(choice, free):
                return [square, *rest]
        return []

    path = path_from((r, c), squares)
    return [[path.index((row, column)) for column in range(n)] for row in range(m)] if path else []


def main() -> None:
    words = re.split(rb"[\s,=]+", sys.stdin.buffer.read().strip())
    if words[::2] == [b"m", b"n", b"r", b"c"]:
        words = words[1::2]
    if len(words) == 4 and all(re.fullmatch(rb"[0-5]", word) for word in words):
        m, n, r, c = map(int, words)
        if r < m and c < n:
            print(json.dumps(tour_of_knight(m, n, r, c), separators=(",", ":")))
            return
    sys.exit("the input must be m, n, r, c, with 1 <= m, n <= 5, 0 <= r < m, 0 <= c < n")


if __name__ == "__main__":
    main()
