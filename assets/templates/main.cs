using System;
using System.Linq;

class Program {
    static void Main() {
        int n = int.Parse(Console.ReadLine());
        long[] a = Console.ReadLine().Trim().Split(' ').Select(long.Parse).ToArray();
        Console.WriteLine(a.Length);
    }
}
