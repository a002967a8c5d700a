#include "server/render/sketch.h"

#include "server/render/prose.h"
#include "server/render/story.h"

enum { MARGIN = 4, CELL_MIN = 2, CELL_MAX = 4, COLUMNS_MAX = 26, ROWS_MAX = 15 };

typedef struct {
    char symbol;
    int rank; /* the higher of two things on a square is shown */
} Mark;

typedef struct {
    const Scenario *scenario;
    int left, top, columns, rows, cell;
    Mark marks[ROWS_MAX][COLUMNS_MAX];
    unsigned kinds_shown;
} Sketch;

static void frame(Sketch *sketch, const json_t *report)
{
    const Map *map = &sketch->scenario->map;
    Square focus = story_focus(report, map);
    /* Two-letter columns need wider cells, so fewer of them fit. */
    int most = map->width <= COLUMNS_MAX ? COLUMNS_MAX : (TEXT_COLUMNS - MARGIN) / CELL_MAX;
    Region window = map_window(map, focus, most, ROWS_MAX);
    sketch->left = window.left;
    sketch->top = window.top;
    sketch->columns = window.right - window.left + 1;
    sketch->rows = window.bottom - window.top + 1;
    sketch->cell = CLAMP((TEXT_COLUMNS - MARGIN) / sketch->columns, CELL_MIN, CELL_MAX);
}

static void place(Sketch *sketch, const json_t *thing, bool friendly, int freshness)
{
    const UnitKind *kind = field_kind(thing, sketch->scenario);
    int x = square_x(field_square(thing)) - sketch->left;
    int y = square_y(field_square(thing)) - sketch->top;
    Mark mark = {(char)(friendly ? kind->symbol : g_ascii_tolower(kind->symbol)),
                 freshness + kind->commanded};
    if (x < 0 || x >= sketch->columns || y < 0 || y >= sketch->rows ||
        mark.rank <= sketch->marks[y][x].rank)
        return;
    sketch->marks[y][x] = mark;
    sketch->kinds_shown |= SUBJECT(kind - sketch->scenario->rules->kinds);
}

static char symbol_at(const Sketch *sketch, int x, int y, const Ground *ground)
{
    if (sketch->marks[y][x].symbol)
        return sketch->marks[y][x].symbol;
    if (ground->town != NONE)
        return 'o';
    if (!ground->roads)
        return TERRAIN_SYMBOLS[ground->terrain];
    if (ground->terrain == TERRAIN_WATER)
        return '#';
    bool across = ground->roads & (1U << EAST | 1U << WEST);
    bool down = ground->roads & (1U << NORTH | 1U << SOUTH);
    return (char)(across && down ? '+' : across ? '-' : '|');
}

static void append_row(GString *out, const Sketch *sketch, int y)
{
    const Map *map = &sketch->scenario->map;
    g_string_append_printf(out, "%-*d", MARGIN, sketch->top + y + 1);
    for (int x = 0; x < sketch->columns; x++) {
        const Ground *ground = map_ground(map, square_at(sketch->left + x, sketch->top + y));
        g_string_append_c(out, symbol_at(sketch, x, y, ground));
        for (int i = 1; i < sketch->cell; i++)
            g_string_append_c(out, ground->roads & 1U << EAST ? '-' : ' ');
    }
    prose_end_line(out);
}

static void append_legend(GString *out, const Sketch *sketch, const char *capitals)
{
    const RuleSystem *rules = sketch->scenario->rules;
    g_autoptr(GString) legend = g_string_new("o town, ^ difficult, ~ water, # bridge");
    for (int kind = 0; kind < rules->kind_count; kind++)
        if (sketch->kinds_shown & SUBJECT(kind))
            g_string_append_printf(legend, ", %c %s", rules->kinds[kind].symbol,
                                   rules->kinds[kind].noun);
    g_string_append_c(legend, '.');
    if (sketch->kinds_shown)
        g_string_append_printf(legend, " Capitals are %s, and small letters the enemy.", capitals);
    g_string_append_c(out, '\n');
    prose_wrap(out, "", legend->str);
}

void sketch_append(GString *out, const json_t *report, const Scenario *scenario)
{
    const char *own = field_text(report, "side");
    Sketch sketch = {.scenario = scenario};
    frame(&sketch, report);
    EACH_ITEM (unit, report, "units")
        place(&sketch, unit, field_is(unit, "side", own ? own : scenario->sides[0].id), 1);
    EACH_ITEM (contact, report, "contacts")
        if (field_number(contact, "day") == field_number(report, "day"))
            place(&sketch, contact, false, 1);

    prose_cell(out, "", MARGIN);
    for (int x = 0; x < sketch.columns; x++)
        prose_cell(out, square_column_name(sketch.left + x).text, sketch.cell);
    prose_end_line(out);
    for (int y = 0; y < sketch.rows; y++)
        append_row(out, &sketch, y);
    append_legend(out, &sketch, own ? "your side" : scenario->sides[0].id);
}
