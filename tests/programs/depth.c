#include <assert.h>
#include <stdio.h>

int depth(int n) {
    volatile int below = n == 0 ? -1 : depth(n - 1);
    return below + 1;
}

int main(void) {
    int n;
    if (scanf("%d", &n) != 1) return 1;
    assert(n >= 0);
    printf("%d\n", depth(n));
}
