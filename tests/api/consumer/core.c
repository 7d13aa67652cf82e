/* Runs a loop, and checks that the floating-point flags reached this file. */
#include <latido/loop.h>
#include <latido/math.h>

int main(void)
{
    /* The product is 1 - 2^-26, which rounds to 1 unless it is fused with the subtraction. */
    volatile float a = 1 + 0x1p-13f, b = 1 - 0x1p-13f;
    if (a * b - 1 != 0) {
        fputs("a multiply and an add were fused\n", stderr);
        return 1;
    }

    lt_loop *loop = lt_loop_create(&(lt_loop_desc){ .ups = 1000, .fps = 500 });
    if (!loop)
        return 1;
    for (int ticks = 0; ticks < 10;) {
        lt_loop_begin_frame(loop);
        while (lt_loop_tick(loop))
            ticks++;
    }
    lt_loop_destroy(loop);
    return lt_cos(0) != 1;
}
