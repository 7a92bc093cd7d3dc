import java.io.*;
import java.util.*;

/** Uses the language as a solution does, so that javac loads what it needs for one. */
public class WarmUp {
    enum Side { LEFT, RIGHT }

    static class Pair<T extends Comparable<T>> implements Comparable<Pair<T>> {
        T first;

        @Override
        public int compareTo(Pair<T> other) {
            return first.compareTo(other.first);
        }
    }

    public static void main(String[] args) throws IOException {
        BufferedReader reader = new BufferedReader(new InputStreamReader(System.in));
        List<long[]> rows = new ArrayList<>();
        Map<String, Integer> counts = new HashMap<>();
        for (String word : reader.readLine().split(" ")) {
            counts.merge(word, 1, Integer::sum);
            rows.add(new long[] {Long.parseLong(word), word.isEmpty() ? 0 : 1L << 40});
        }
        rows.sort((a, b) -> Long.compare(a[0], b[0]));
        try (PrintWriter out = new PrintWriter(System.out)) {
            switch (Side.values()[new Scanner(System.in).nextInt()]) {
                case LEFT:
                    out.println("rows: " + rows.stream().mapToLong(row -> row[1]).sum());
                    break;
                default:
                    while (!rows.isEmpty()) out.printf("%.2f%n", rows.remove(0)[0] / 2.0);
            }
        }
    }
}
