#include <latido/sheet.h>

lt_rect lt_sheet_cell(const lt_sheet *sheet, int cell)
{
    int column = sheet->columns > 0 ? cell % sheet->columns : cell;
    int row = sheet->columns > 0 ? cell / sheet->columns : 0;
    float width = (float)sheet->cell_width, height = (float)sheet->cell_height;
    float margin = (float)sheet->margin, spacing = (float)sheet->spacing;
    return (lt_rect){ margin + (float)column * (width + spacing),
                      margin + (float)row * (height + spacing), width, height };
}

int lt_animation_cell(const lt_animation *animation, int64_t ticks)
{
    if (animation->cell_count <= 1 || ticks < 0)
        return animation->first_cell;
    int64_t last = (int64_t)animation->cell_count - 1;
    int64_t step = animation->ticks_per_cell > 0 ? ticks / animation->ticks_per_cell : ticks;
    if (animation->mode == LT_ANIMATION_ONCE) {
        step = step < last ? step : last;
    } else if (animation->mode == LT_ANIMATION_PING_PONG) {
        step %= 2 * last;
        step = step <= last ? step : 2 * last - step;
    } else {
        step %= last + 1;
    }
    return animation->first_cell + (int)step;
}
