package contest;

import java.util.Scanner;

// public class Decoy { public static void main(String[] args) {} }
class Helper {
    static int depth(int n) {
        return n == 0 ? 0 : depth(n - 1) + 1;
    }
}

public class Solution {
    public static void main(String[] args) {
        int n = new Scanner(System.in).nextInt();
        if (n < 0) throw new IllegalArgumentException("negative");
        System.out.println(Helper.depth(n));
    }
}
