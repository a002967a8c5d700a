#include "server/base/unit_table.h"

#include "rules/core/words.h"
#include "server/base/schema.h"
#include "server/base/spreadsheet.h"

/* The headings are in the first so many rows that are not empty, and name at least two fields. */
enum { HEADING_ROWS_MAX = 30, HEADINGS_MIN = 2 };

/* A row with a cell for every required field is more likely a unit than a title. */
enum { TITLE_CELLS_MAX = 3 };

typedef struct {
    const char *heading; /* as typed, or nullptr if it has none */
    const char *field;   /* nullptr if the column is not read */
    const char *type;
} Column;

typedef struct {
    char delimiter;
    int row;
    int known; /* how many of its cells name a field */
} Headings;

typedef struct {
    Arena *arena;
    UnitTable *table;
    json_t *fields;
    Headings headings;
    char trying; /* a delimiter */
    int tried;   /* rows */
    Column columns[SPREADSHEET_COLUMNS_MAX];
} Import;

[[gnu::format(printf, 4, 5)]]
static void remark(const Import *import, GPtrArray *list, int row, const char *format, ...)
{
    if (list->len >= DOCUMENT_FAULTS_MAX)
        return;
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_ptr_array_add(list, g_strdup_printf("%s, row %d%s", import->table->name, row, text));
}

#define FAULT(import, row, ...) remark(import, (import)->table->faults, (row)->number, __VA_ARGS__)
#define NOTE(import, row, ...) remark(import, (import)->table->notes, (row)->number, __VA_ARGS__)

/* The start of a cell, for a message. */
static const char *shown(const Import *import, const char *cell)
{
    enum { LETTERS_MAX = 60 };
    if (g_utf8_strlen(cell, -1) <= LETTERS_MAX)
        return cell;
    return arena_printf(import->arena, "%.*s…",
                        (int)(g_utf8_offset_to_pointer(cell, LETTERS_MAX) - cell), cell);
}

static const char *key_of(const Import *import, const char *heading)
{
    return g_strdelimit((char *)words_fold(import->arena, heading), " ", '_');
}

static bool weigh_as_headings(const SpreadsheetRow *row, void *context)
{
    Import *import = context;
    int known = 0;
    for (int i = 0; i < row->count; i++)
        known += json_object_get(import->fields, key_of(import, row->cells[i])) != nullptr;
    if (known > import->headings.known)
        import->headings = (Headings){import->trying, row->number, known};
    return ++import->tried < HEADING_ROWS_MAX;
}

/* The headings are the row, and the delimiter, that name the most fields. */
static bool find_headings(Import *import, const char *text, GError **error)
{
    g_autoptr(GError) unreadable = nullptr;
    int furthest = -1;
    for (const char *delimiter = ",;\t"; *delimiter; delimiter++) {
        g_autoptr(GError) fault = nullptr;
        import->trying = *delimiter;
        import->tried = 0;
        spreadsheet_read(text, *delimiter, weigh_as_headings, import, &fault);
        if (import->tried > furthest) {
            furthest = import->tried;
            g_clear_error(&unreadable);
            unreadable = g_steal_pointer(&fault);
        }
    }
    if (import->headings.known >= HEADINGS_MIN)
        return true;
    if (unreadable)
        return FAIL(error, PROBLEM_MALFORMED, "%s, %s", import->table->name, unreadable->message);
    return FAIL(error, PROBLEM_INVALID,
                "%s has no row of headings, such as id, name, kind, seat, square, with commas, "
                "semicolons or tabs between them.",
                import->table->name);
}

static void refuse_heading(const Import *import, const SpreadsheetRow *row, const char *heading)
{
    Guess guess = guess_start(key_of(import, heading));
    g_autoptr(GString) all = g_string_new(nullptr);
    int index = 0;
    const char *name = nullptr;
    json_t *field = nullptr;
    json_object_foreach (import->fields, name, field) {
        guess_offer(&guess, name, name);
        words_append_choice(all, name, index++, (int)json_object_size(import->fields));
    }
    if (guess.best)
        FAULT(import, row, ": unknown column \"%s\". Did you mean \"%s\"?", shown(import, heading),
              (const char *)guess.best);
    else
        FAULT(
            import, row,
            ": unknown column \"%s\". Use %s, or start the heading with # to have it passed over.",
            shown(import, heading), all->str);
}

static void read_headings(Import *import, const SpreadsheetRow *row)
{
    static const char *const asides[] = {"note",    "notes",    "remark", "remarks",
                                         "comment", "comments", nullptr};
    GHashTable *taken = arena_table(import->arena);
    for (int i = 0; i < row->count; i++) {
        const char *heading = row->cells[i];
        if (!*heading)
            continue;
        const char *key = key_of(import, heading);
        const json_t *field = json_object_get(import->fields, key);
        Column *column = &import->columns[i];
        column->heading = arena_text(import->arena, heading);
        if (*heading == '#' || (!field && g_strv_contains(asides, key)))
            NOTE(import, row, ": the column \"%s\" was passed over.", shown(import, heading));
        else if (!field)
            refuse_heading(import, row, heading);
        else if (!g_hash_table_add(taken, (char *)key))
            FAULT(import, row, ": two columns are headed \"%s\". Take one out.", key);
        else
            *column =
                (Column){column->heading, key, json_string_value(json_object_get(field, "type"))};
    }
}

/* 4, 4.0 and 4,00 are four. 4.000 is four thousand in half of Europe, so it is refused. */
static json_t *read_number(const char *cell)
{
    const char *digits = cell + (*cell == '-' || *cell == '+');
    size_t length = strcspn(digits, ".,");
    const char *fraction = digits[length] ? digits + length + 1 : "";
    g_autofree char *whole = g_strndup(digits, length);
    int number = 0;
    if (!words_read_number(whole, 0, G_MAXINT, &number) || fraction[strspn(fraction, "0")] ||
        strlen(fraction) == strlen("000"))
        return nullptr;
    return json_integer(*cell == '-' ? -number : number);
}

static json_t *read_switch(const char *cell)
{
    static const char *const words[] = {"no", "yes", "false", "true", "0", "1", "n", "y"};
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++)
        if (g_ascii_strcasecmp(cell, words[i]) == 0)
            return json_boolean(i % 2);
    return nullptr;
}

static bool is_failed_formula(const char *cell)
{
    static const char *const marks[] = {"#N/A", "#NAME?", "#REF!", "#VALUE!", "#DIV/0!", nullptr};
    return *cell == '#' && g_strv_contains(marks, cell);
}

static json_t *read_cell(const Import *import, const SpreadsheetRow *row, const Column *column,
                         const char *cell)
{
    json_t *value = nullptr;
    const char *fault = "is what a spreadsheet shows for a formula that failed.";
    if (g_str_equal(column->type, "integer")) {
        value = read_number(cell);
        fault = "is not a plain whole number. Write digits alone, such as 4 or 1200.";
    } else if (g_str_equal(column->type, "boolean")) {
        value = read_switch(cell);
        fault = "is neither yes nor no.";
    } else if (!is_failed_formula(cell)) {
        value = json_string(cell);
    }
    if (!value)
        FAULT(import, row, ", %s: \"%s\" %s", column->field, shown(import, cell), fault);
    return value;
}

static void read_unit(Import *import, const SpreadsheetRow *row)
{
    g_autoptr(json_t) unit = json_object();
    for (int i = 0; i < row->count; i++) {
        const Column *column = &import->columns[i];
        const char *cell = row->cells[i];
        if (*cell && !column->heading)
            FAULT(import, row,
                  ": \"%s\" is in column %s, which has no heading. Give it one, or put quotes "
                  "round a cell that has a \"%c\" in it.",
                  shown(import, cell), square_column_name(i).text, import->headings.delimiter);
        else if (*cell && column->field)
            json_object_set_new(unit, column->field, read_cell(import, row, column, cell));
    }
    if (json_object_size(unit) == 0)
        return;
    json_array_append(import->table->units, unit);
    g_array_append_val(import->table->rows, row->number);
}

static bool repeats_headings(const Import *import, const SpreadsheetRow *row)
{
    for (int i = 0; i < row->count; i++)
        if (*row->cells[i] && g_strcmp0(row->cells[i], import->columns[i].heading) != 0)
            return false;
    return row->filled >= import->headings.known;
}

static bool read_row(const SpreadsheetRow *row, void *context)
{
    Import *import = context;
    const char *const *first = row->cells;
    while (!**first)
        first++;
    if (row->number < import->headings.row && row->filled > TITLE_CELLS_MAX)
        FAULT(import, row, ": this is above the headings in row %d. Move it below, or take it out.",
              import->headings.row);
    else if (row->number < import->headings.row)
        NOTE(import, row, ": \"%s\" was taken for a title.", shown(import, *first));
    else if (row->number == import->headings.row)
        read_headings(import, row);
    else if (row->filled == 1 && **first == '#' && !is_failed_formula(*first))
        NOTE(import, row, ": the remark \"%s\" was passed over.", shown(import, *first));
    else if (!repeats_headings(import, row))
        read_unit(import, row);

    if (import->table->rows->len <= UNITS_MAX)
        return import->table->faults->len < DOCUMENT_FAULTS_MAX;
    FAULT(import, row, ": the limit is 100,000 units.");
    return false;
}

UnitTable *unit_table_read(GBytes *bytes, const char *name, const RuleSystem *rules)
{
    UnitTable *table = g_new(UnitTable, 1);
    *table =
        (UnitTable){g_strdup(name), json_array(), g_array_new(false, false, sizeof(int)),
                    g_ptr_array_new_with_free_func(g_free), g_ptr_array_new_with_free_func(g_free)};
    g_autoptr(Arena) arena = arena_new();
    g_autoptr(json_t) schema = schema_for(rules);
    Import import = {arena, table, .fields = schema_fields(schema, "units")};
    g_autoptr(GError) error = nullptr;
    g_autofree char *text = text_decode(bytes, name, &error);
    if (!text || !find_headings(&import, text, &error))
        g_ptr_array_add(table->faults, g_strdup(error->message));
    else if (!spreadsheet_read(text, import.headings.delimiter, read_row, &import, &error))
        g_ptr_array_add(table->faults, g_strdup_printf("%s, %s", name, error->message));
    return table;
}

void unit_table_free(UnitTable *table)
{
    g_ptr_array_unref(table->notes);
    g_ptr_array_unref(table->faults);
    g_array_unref(table->rows);
    json_decref(table->units);
    g_free(table->name);
    g_free(table);
}

/* False if the value is not one that a cell can hold. */
static bool append_value(GString *out, const json_t *value)
{
    if (json_is_string(value))
        spreadsheet_append_text(out, json_string_value(value));
    else if (json_is_number(value))
        g_string_append_printf(out, "%.15g", json_number_value(value));
    else if (json_is_boolean(value))
        g_string_append(out, json_is_true(value) ? "yes" : "no");
    return !json_is_array(value) && !json_is_object(value);
}

char *unit_table_write(const json_t *units, const RuleSystem *rules, GError **error)
{
    g_autoptr(json_t) schema = schema_for(rules);
    json_t *fields = schema_fields(schema, "units");
    g_autoptr(GString) out = g_string_new("\xEF\xBB\xBF");
    const char *name = nullptr;
    json_t *field = nullptr;
    json_object_foreach (fields, name, field)
        g_string_append_printf(out, "%s,", name);
    g_string_overwrite(out, out->len - 1, "\r\n");

    for (size_t i = 0; i < json_array_size(units); i++) {
        const json_t *unit = json_array_get(units, i);
        size_t written = 0;
        json_object_foreach (fields, name, field) {
            const json_t *value = json_object_get(unit, name);
            written += value && append_value(out, value);
            g_string_append_c(out, ',');
        }
        g_string_overwrite(out, out->len - 1, "\r\n");
        if (!json_is_object(unit) || written < json_object_size(unit))
            return FAIL_NULL(error, PROBLEM_INVALID,
                             "units[%zu] has something that no column can hold. Mend its faults "
                             "first.",
                             i);
    }
    return g_string_free(g_steal_pointer(&out), false);
}
