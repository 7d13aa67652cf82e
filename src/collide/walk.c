#include "collide/walk.h"

/* Worked out afresh for each line, so that no error builds up along the ray. */
static double time_at_line(const lti_walk_axis *axis, int32_t line)
{
    return (line * axis->cell_size - axis->from) / axis->move;
}

static double time_into_grid(const lti_walk_axis *axis)
{
    if (axis->move != 0)
        return time_at_line(axis, axis->move > 0 ? 0 : axis->count);
    return axis->from >= 0 && axis->from < axis->count * axis->cell_size ? -INFINITY : INFINITY;
}

static double time_out_of_grid(const lti_walk_axis *axis)
{
    return axis->move == 0 ? INFINITY : time_at_line(axis, axis->move > 0 ? axis->count : 0);
}

static double time_out_of_cell(const lti_walk_axis *axis)
{
    return axis->move == 0 ? INFINITY : time_at_line(axis, axis->cell + (axis->move > 0));
}

/* Finds the cell that the ray is heading through at a time. True if it is just entering it. */
static bool place(lti_walk_axis *axis, double time)
{
    double at = (axis->from + axis->move * time) / axis->cell_size;
    double cell = axis->move < 0 ? ceil(at) - 1 : floor(at);
    axis->cell = (int32_t)clamped(cell, 0, axis->count - 1);
    return axis->move != 0 && time_at_line(axis, axis->cell + (axis->move < 0)) >= time;
}

static double against(const lti_walk_axis *axis)
{
    return axis->move > 0 ? -1 : 1;
}

bool lti_walk_start(lti_walk *walk)
{
    walk->time = greater(greater(time_into_grid(&walk->x), time_into_grid(&walk->y)), 0);
    if (walk->time >= lesser(lesser(time_out_of_grid(&walk->x), time_out_of_grid(&walk->y)), 1))
        return false;
    bool by_side = place(&walk->x, walk->time), by_end = place(&walk->y, walk->time);
    /* From outside, at a cell's corner, it is the grid's own edge that is crossed. */
    if (by_side && walk->time > 0 && time_into_grid(&walk->x) > time_into_grid(&walk->y))
        by_end = false;
    walk->normal = by_end    ? (wide){ 0, against(&walk->y) }
                   : by_side ? (wide){ against(&walk->x), 0 }
                             : (wide){ 0, 0 };
    return true;
}

bool lti_walk_next(lti_walk *walk)
{
    double time_x = time_out_of_cell(&walk->x), time_y = time_out_of_cell(&walk->y);
    bool sideways = time_x <= time_y;
    lti_walk_axis *axis = sideways ? &walk->x : &walk->y;
    walk->time = greater(lesser(time_x, time_y), walk->time);
    walk->normal = sideways ? (wide){ against(axis), 0 } : (wide){ 0, against(axis) };
    axis->cell += axis->move > 0 ? 1 : -1;
    return walk->time < 1 && axis->cell >= 0 && axis->cell < axis->count;
}
