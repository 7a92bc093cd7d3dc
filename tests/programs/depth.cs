using System;

class Program {
    static int Depth(int n) => n == 0 ? 0 : Depth(n - 1) + 1;

    static void Main() {
        int n = int.Parse(Console.ReadLine());
        if (n < 0) throw new ArgumentException("negative");
        Console.WriteLine(Depth(n));
    }
}
