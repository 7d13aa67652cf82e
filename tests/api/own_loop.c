/* The shortest loop of one's own. It must always compile as written, as C17 and as C++20. */
#include <latido/loop.h>

extern bool playing;
void poll_input(void);
void update(double seconds);
void draw(double alpha);

int main(void)
{
    lt_loop_desc desc = { .ups = 60, .fps = 144 }; /* doubles; an fps of 0 is no limit */
    lt_loop *loop = lt_loop_create(&desc);
    while (playing) {
        lt_loop_begin_frame(loop); /* returns when the frame is due */
        poll_input();
        while (lt_loop_tick(loop))
            update(lt_loop_dt(loop)); /* seconds */
        draw(lt_loop_alpha(loop));    /* 0 to 1 */
    }
    lt_loop_destroy(loop);
}
