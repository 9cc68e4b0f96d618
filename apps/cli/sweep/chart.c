// Charts as inline SVG, which need no script, font or network.
#include "sweep/chart.h"

enum {
    LEFT = 52,
    RIGHT = 16,
    TOP = 30,
    BOTTOM = 38,
    MOST_RANGES = 4, // more bands than this hide each other
    COLOURS = 8,
    BARS_WIDTH = 960,
    BARS_LENGTH = 880,
    BAR_ROW = 44,
};

// Okabe and Ito's colours, which stay apart for colour-blind readers, with grey for their yellow.
static const char *const colours[COLOURS] = {"#0072b2", "#d55e00", "#009e73", "#cc79a7",
                                             "#e69f00", "#56b4e9", "#222222", "#999999"};
static const char *const dashes[] = {"none", "7 3", "2 3", "9 3 2 3"};

void spread_add(spread *s, double value)
{
    s->least = s->count == 0 || value < s->least ? value : s->least;
    s->most = s->count == 0 || value > s->most ? value : s->most;
    s->sum += value;
    s->count++;
}

double spread_mean(const spread *s)
{
    return s->count ? s->sum / (double)s->count : 0;
}

void print_html(FILE *out, const char *text)
{
    for (const unsigned char *c = (const unsigned char *)text; *c; c++) {
        bool special = *c == '<' || *c == '>' || *c == '&' || *c == '"' || *c == '\'';
        if (special) {
            fprintf(out, "&#%d;", *c);
        } else {
            fputc(*c < ' ' && *c != '\n' ? ' ' : *c, out);
        }
    }
}

// The least of 1, 2 or 5 times a power of ten that covers `most` in five steps.
static double round_step(double most, double least_step)
{
    static const double factors[] = {2, 2.5, 2};
    double step = least_step;
    for (int i = 0; step * 5 < most && i < 100; i++) {
        step *= factors[i % 3];
    }
    return step;
}

typedef struct plot {
    chart frame;
    double most_x, most_y;
} plot;

static double across(const plot *p, double x)
{
    return LEFT + x / p->most_x * (p->frame.width - LEFT - RIGHT);
}

static double down(const plot *p, double y)
{
    return TOP + (1 - y / p->most_y) * (p->frame.height - TOP - BOTTOM);
}

static size_t drawn_points(const chart_line *line)
{
    size_t count = 0;
    while (count < line->count && line->y[count].count > 0) {
        count++;
    }
    return count;
}

static plot fit(chart frame, const chart_line *lines, size_t count)
{
    plot p = {frame, .most_x = 0.001, .most_y = 1};
    for (size_t i = 0; i < count; i++) {
        for (size_t j = 0; j < drawn_points(&lines[i]); j++) {
            double y = count <= MOST_RANGES ? lines[i].y[j].most : spread_mean(&lines[i].y[j]);
            p.most_x = lines[i].x[j] > p.most_x ? lines[i].x[j] : p.most_x;
            p.most_y = y > p.most_y ? y : p.most_y;
        }
    }
    p.most_y *= 1.05;
    return p;
}

static void draw_axes(FILE *out, const plot *p)
{
    double y_step = round_step(p->most_y, 1);
    for (int i = 0; i <= 5 && i * y_step <= p->most_y; i++) {
        double y = i * y_step;
        bool in_thousands = y_step >= 5000 && i > 0;
        fprintf(out, "<path d=\"M%d %.1fH%d\" stroke=\"%s\"/>", LEFT, down(p, y),
                p->frame.width - RIGHT, i ? "#e4e4e4" : "#777");
        fprintf(out, "<text x=\"%d\" y=\"%.1f\" text-anchor=\"end\">%.0f%s</text>\n", LEFT - 6,
                down(p, y) + 4, in_thousands ? y / 1000 : y, in_thousands ? "k" : "");
    }
    double x_step = round_step(p->most_x, 0.001);
    for (int i = 0; i <= 5 && i * x_step <= p->most_x * 1.001; i++) {
        fprintf(out, "<text x=\"%.1f\" y=\"%.1f\" text-anchor=\"middle\">%g</text>\n",
                across(p, i * x_step), down(p, 0) + 16, i * x_step);
    }
    fprintf(out, "<text x=\"%.1f\" y=\"%d\" text-anchor=\"middle\">%s</text>\n",
            across(p, p->most_x / 2), p->frame.height - 6, p->frame.x_unit);
}

static void draw_range(FILE *out, const plot *p, const chart_line *line, size_t index)
{
    size_t count = drawn_points(line);
    fprintf(out, "<polygon fill=\"%s\" opacity=\"0.13\" points=\"", colours[index % COLOURS]);
    for (size_t i = 0; i < 2 * count; i++) {
        size_t at = i < count ? i : 2 * count - 1 - i;
        double y = i < count ? line->y[at].most : line->y[at].least;
        fprintf(out, "%.1f,%.1f ", across(p, line->x[at]), down(p, y));
    }
    fputs("\"/>\n", out);
}

static void begin_stroke(FILE *out, size_t index)
{
    fprintf(out,
            "<polyline fill=\"none\" stroke=\"%s\" stroke-width=\"2\" stroke-dasharray=\"%s\" "
            "points=\"",
            colours[index % COLOURS], dashes[index / COLOURS % (sizeof dashes / sizeof *dashes)]);
}

static void draw_mean(FILE *out, const plot *p, const chart_line *line, size_t index)
{
    begin_stroke(out, index);
    for (size_t i = 0; i < drawn_points(line); i++) {
        fprintf(out, "%.1f,%.1f ", across(p, line->x[i]), down(p, spread_mean(&line->y[i])));
    }
    fputs("\"><title>", out);
    print_html(out, line->label);
    fputs("</title></polyline>\n", out);
}

static void begin_svg(FILE *out, int width, size_t height)
{
    fprintf(out,
            "<svg width=\"%d\" viewBox=\"0 0 %d %zu\" role=\"img\" font-size=\"12\" fill=\"#444\">",
            width, width, height);
}

void chart_lines(FILE *out, chart frame, const chart_line *lines, size_t count)
{
    plot p = fit(frame, lines, count);
    begin_svg(out, frame.width, (size_t)frame.height);
    fprintf(out, "<text x=\"%d\" y=\"18\" font-size=\"14\" font-weight=\"bold\">", LEFT);
    print_html(out, frame.title);
    fputs("</text>\n", out);
    draw_axes(out, &p);
    for (size_t i = 0; count <= MOST_RANGES && i < count; i++) {
        draw_range(out, &p, &lines[i], i);
    }
    for (size_t i = 0; i < count; i++) {
        draw_mean(out, &p, &lines[i], i);
    }
    fputs("</svg>\n", out);
}

void chart_swatch(FILE *out, size_t index)
{
    begin_svg(out, 28, 10);
    begin_stroke(out, index);
    fputs("0,5 28,5\"/></svg>", out);
}

static double total_of(const double *values, size_t count)
{
    double total = 0;
    for (size_t i = 0; i < count; i++) {
        total += values[i];
    }
    return total;
}

static void draw_bar(FILE *out, size_t top, const char *const *parts, size_t count,
                     const double *values, double scale)
{
    double x = 0;
    for (size_t i = 0; i < count; i++) {
        fprintf(out, "<rect x=\"%.1f\" y=\"%zu\" width=\"%.1f\" height=\"18\" fill=\"%s\"><title>",
                x, top, values[i] * scale, colours[i % COLOURS]);
        print_html(out, parts[i]);
        fprintf(out, ": %.2f</title></rect>\n", values[i]);
        x += values[i] * scale;
    }
    fprintf(out, "<text x=\"%.1f\" y=\"%zu\">%.1f</text>\n", x + 6, top + 14,
            total_of(values, count));
}

void chart_bars(FILE *out, const char *const *rows, size_t row_count, const char *const *parts,
                size_t part_count, const double *values)
{
    fputs("<p>", out);
    for (size_t i = 0; i < part_count; i++) {
        fprintf(out, "<span style=\"color:%s\">&#9632;</span>&nbsp;", colours[i % COLOURS]);
        print_html(out, parts[i]);
        fputs(" &emsp;", out);
    }
    fputs("</p>\n", out);
    double most = 1e-9;
    for (size_t row = 0; row < row_count; row++) {
        double total = total_of(values + row * part_count, part_count);
        most = total > most ? total : most;
    }
    begin_svg(out, BARS_WIDTH, row_count * BAR_ROW);
    for (size_t row = 0; row < row_count; row++) {
        fprintf(out, "<text x=\"0\" y=\"%zu\">", row * BAR_ROW + 13);
        print_html(out, rows[row]);
        fputs("</text>\n", out);
        draw_bar(out, row * BAR_ROW + 18, parts, part_count, values + row * part_count,
                 BARS_LENGTH / most);
    }
    fputs("</svg>\n", out);
}
