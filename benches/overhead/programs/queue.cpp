#include <bits/stdc++.h>
using namespace std;

int fewest_moves(int n, int a, int b) {
    vector<vector<int>> moves(n, vector<int>(n, -1));
    queue<pair<int, int>> waiting;
    moves[0][0] = 0;
    waiting.push({0, 0});
    while (!waiting.empty()) {
        auto [row, column] = waiting.front();
        waiting.pop();
        for (int way = 0; way < 8; way++) {
            int r = row + (way & 4 ? a : b) * (way & 1 ? 1 : -1);
            int c = column + (way & 4 ? b : a) * (way & 2 ? 1 : -1);
            if (min(r, c) < 0 || max(r, c) >= n || moves[r][c] >= 0) continue;
            moves[r][c] = moves[row][column] + 1;
            waiting.push({r, c});
        }
    }
    return moves[n - 1][n - 1];
}

int main() {
    int n;
    cin >> n;
    if (n > 200) return 1;
    for (int a = 1; a < n; a++)
        for (int b = 1; b < n; b++) cout << fewest_moves(n, a, b) << " \n"[b == n - 1];
}
