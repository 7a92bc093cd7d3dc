import java.util.*;

class Knights {
    static int fewestMoves(int n, int a, int b) {
        int[][] moves = new int[n][n];
        for (int[] row : moves) Arrays.fill(row, -1);
        Queue<int[]> waiting = new ArrayDeque<>();
        moves[0][0] = 0;
        waiting.add(new int[] {0, 0});
        while (!waiting.isEmpty()) {
            int[] at = waiting.remove();
            for (int way = 0; way < 8; way++) {
                int r = at[0] + (way >= 4 ? a : b) * (way % 2 == 0 ? 1 : -1);
                int c = at[1] + (way >= 4 ? b : a) * (way % 4 < 2 ? 1 : -1);
                if (Math.min(r, c) < 0 || Math.max(r, c) >= n || moves[r][c] >= 0) continue;
                moves[r][c] = moves[at[0]][at[1]] + 1;
                waiting.add(new int[] {r, c});
            }
        }
        return moves[n - 1][n - 1];
    }

    public static void main(String[] args) {
        int n = new Scanner(System.in).nextInt();
        if (n > 200) return;
        StringBuilder out = new StringBuilder();
        for (int a = 1; a < n; a++)
            for (int b = 1; b < n; b++)
                out.append(fewestMoves(n, a, b)).append(b == n - 1 ? '\n' : ' ');
        System.out.print(out);
    }
}
