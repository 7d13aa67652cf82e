/* Draws what trimming has left of a frame in the place that it had in the whole. */
#include <latido/aseprite.h>

static lt_rect overlap(lt_rect a, lt_rect b)
{
    float left = fmaxf(a.x, b.x), top = fmaxf(a.y, b.y);
    return (lt_rect){ left, top, fminf(a.x + a.width, b.x + b.width) - left,
                      fminf(a.y + a.height, b.y + b.height) - top };
}

/* Where a part lies in a whole that is flipped, from 0 to 1. */
static lt_rect share_of(lt_rect part, lt_rect whole, unsigned flip)
{
    lt_rect share = { (part.x - whole.x) / whole.width, (part.y - whole.y) / whole.height,
                      part.width / whole.width, part.height / whole.height };
    if (flip & LT_FLIP_DIAGONAL)
        share = (lt_rect){ share.y, share.x, share.height, share.width };
    share.x = flip & LT_FLIP_X ? 1 - share.x - share.width : share.x;
    share.y = flip & LT_FLIP_Y ? 1 - share.y - share.height : share.y;
    return share;
}

void lt_draw_flipbook(lt_frame *frame, const lt_flipbook *book, int index, const lt_sprite *sprite)
{
    if (!sprite) {
        lt_draw_sprite(frame, NULL); /* for its message */
        return;
    }
    lt_sprite drawn = *sprite;
    if (!book || index < 0 || index >= book->frame_count) {
        drawn.image = (lt_image){ 0 };
        lt_draw_sprite(frame, &drawn);
        return;
    }
    const lt_flipbook_frame *shown = &book->frames[index];
    lt_rect whole = sprite->source;
    if (whole.width == 0 && whole.height == 0)
        whole = (lt_rect){ 0, 0, shown->size.x, shown->size.y };
    lt_rect kept = { shown->offset.x, shown->offset.y, shown->source.width, shown->source.height };
    lt_rect part = overlap(whole, kept);
    if (!(part.width > 0 && part.height > 0))
        return;
    lt_rect share = share_of(part, whole, sprite->flip);
    drawn.source = (lt_rect){ shown->source.x + part.x - kept.x, shown->source.y + part.y - kept.y,
                              part.width, part.height };
    drawn.size = (lt_vec2){ sprite->size.x * share.width, sprite->size.y * share.height };
    drawn.origin = (lt_vec2){ (sprite->origin.x - share.x) / share.width,
                              (sprite->origin.y - share.y) / share.height };
    lt_draw_sprite(frame, &drawn);
}
