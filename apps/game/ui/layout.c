// Cutting rectangles into rows and columns.
#include "ui/ui.h"

static int within(int size, int room)
{
    return SDL_max(0, SDL_min(size, room));
}

ui_rect ui_cut_top(ui_rect *area, int height)
{
    ui_rect piece = {area->x, area->y, area->w, height};
    area->y += height;
    area->h -= within(height, area->h);
    return piece;
}

ui_rect ui_cut_bottom(ui_rect *area, int height)
{
    area->h -= within(height, area->h);
    return (ui_rect){area->x, area->y + area->h, area->w, height};
}

ui_rect ui_cut_left(ui_rect *area, int width)
{
    ui_rect piece = {area->x, area->y, within(width, area->w), area->h};
    area->x += piece.w;
    area->w -= piece.w;
    return piece;
}

ui_rect ui_cut_right(ui_rect *area, int width)
{
    int cut = within(width, area->w);
    area->w -= cut;
    return (ui_rect){area->x + area->w, area->y, cut, area->h};
}

ui_rect ui_row(ui_rect *area, int height)
{
    ui_rect piece = ui_cut_top(area, height);
    ui_cut_top(area, UI_GAP);
    return piece;
}

ui_rect ui_column(ui_rect *area, int width)
{
    ui_rect piece = ui_cut_left(area, width);
    ui_cut_left(area, UI_GAP);
    return piece;
}

ui_rect ui_column_right(ui_rect *area, int width)
{
    ui_rect piece = ui_cut_right(area, width);
    ui_cut_right(area, UI_GAP);
    return piece;
}

ui_rect ui_inset(ui_rect area, int by)
{
    return (ui_rect){area.x + by, area.y + by, SDL_max(0, area.w - 2 * by),
                     SDL_max(0, area.h - 2 * by)};
}

ui_rect ui_centred(ui_rect area, int width, int height)
{
    return (ui_rect){area.x + (area.w - width) / 2, area.y + (area.h - height) / 2, width, height};
}

ui_rect ui_share(ui_rect area, int index, int count)
{
    int parts = SDL_max(count, 1);
    int left = (area.w + UI_GAP) * index / parts, right = (area.w + UI_GAP) * (index + 1) / parts;
    return (ui_rect){area.x + left, area.y, right - left - UI_GAP, area.h};
}
