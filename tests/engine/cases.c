/* Runs the rule cases in tests/cases, one Check test each. README.md there gives their language. */
#include "tests/suites.h"
#include "tests/support/game.h"

#include <glob.h>

typedef struct {
    const char *where; /* file:line */
    const char *word;
    const char *rest;
} Line;

typedef struct {
    char *pattern;
    GStrv faces;
    guint used;
} LoadedDie;

typedef struct {
    Dice dice; /* first, so that a roll can find the run */
    GPtrArray *loaded;
    Arena *arena;
    const Line *line;
    json_t *scenario;
    Game *game;
    bool refused;      /* its scenario was meant to be */
    json_t *yesterday; /* the GM's report */
} Run;

static Arena *library;
static GPtrArray *cases; /* of lists of Lines, each starting with its "case" */

#define REQUIRE(run, condition, format, ...)                                                       \
    ck_assert_msg(condition, "%s: %s %s: " format, (run)->line->where, (run)->line->word,          \
                  (run)->line->rest, __VA_ARGS__)

/* Takes the next word off the front of `*text`. A word in "quotes" may have spaces. */
static const char *next_word(Arena *arena, const char **text)
{
    bool quoted = **text == '"';
    size_t length = strcspn(*text + quoted, quoted ? "\"" : " ,");
    const char *word = arena_printf(arena, "%.*s", (int)length, *text + quoted);
    *text += length + (quoted ? 2 : 0);
    *text += strspn(*text, " ,");
    return word;
}

static json_t *value_of(const char *word)
{
    json_t *value = json_loads(word, JSON_DECODE_ANY, nullptr);
    return value ? value : json_string(word);
}

/* The rest of a line as pairs of a name and a value. */
static json_t *read_pairs(Run *run, const char *text)
{
    json_t *pairs = json_object();
    while (*text) {
        const char *key = next_word(run->arena, &text);
        json_object_set_new(pairs, g_str_equal(key, "at") ? "square" : key,
                            value_of(next_word(run->arena, &text)));
    }
    return pairs;
}

static json_t *part_of(const Run *run, const char *key)
{
    json_t *in_map = json_object_get(json_object_get(run->scenario, "map"), key);
    return in_map ? in_map : json_object_get(run->scenario, key);
}

/* Changes the item that the line's first word names, or adds it. */
static void edit_item(Run *run, const char *list, const char *key, const char *text)
{
    const char *name = next_word(run->arena, &text);
    json_t *holder =
        g_str_equal(list, "towns") ? json_object_get(run->scenario, "map") : run->scenario;
    json_t *item = find_item(holder, list, key, name);
    if (!item) {
        item = json_pack("{ss}", key, name);
        json_array_append_new(part_of(run, list), item);
    }
    json_object_update_new(item, read_pairs(run, text));
}

static void do_scenario(Run *run, const char *text)
{
    json_decref(run->scenario);
    run->scenario = game_scenario(text);
}

static void do_rules(Run *run, const char *text)
{
    json_object_set_new(run->scenario, "rules", json_string(text));
}

static void do_set(Run *run, const char *text)
{
    g_autoptr(json_t) change = json_pack("{so}", "settings", read_pairs(run, text));
    json_object_update_recursive(run->scenario, change);
}

static void do_days(Run *run, const char *text)
{
    json_object_set_new(run->scenario, "days", value_of(text));
}

static void do_side(Run *run, const char *text)
{
    edit_item(run, "sides", "id", text);
}

static void do_seat(Run *run, const char *text)
{
    edit_item(run, "seats", "id", text);
}

static void do_objective(Run *run, const char *text)
{
    json_t *side = find_item(run->scenario, "sides", "id", next_word(run->arena, &text));
    if (!json_object_get(side, "objectives"))
        json_object_set_new(side, "objectives", json_array());
    json_array_append_new(json_object_get(side, "objectives"), value_of(text));
}

static void do_town(Run *run, const char *text)
{
    edit_item(run, "towns", "name", text);
    EACH_ITEM (town, json_object_get(run->scenario, "map"), "towns") {
        if (!json_object_get(town, "stock"))
            continue;
        json_object_set_new(town, "depot",
                            json_pack("{sO sO*}", "stock", json_object_get(town, "stock"), "main",
                                      json_object_get(town, "main")));
        json_object_del(town, "stock");
        json_object_del(town, "main");
    }
}

/* "corps I blue-1 at B4, supply 2" */
static void do_unit(Run *run, const char *text)
{
    const char *id = next_word(run->arena, &text);
    const char *seat = next_word(run->arena, &text);
    edit_item(run, "units", "id",
              arena_printf(run->arena, "%s kind %s seat %s %s", id, run->line->word, seat, text));
}

static void do_ground(Run *run, const char *text)
{
    char symbol = *next_word(run->arena, &text);
    while (*text) {
        Square square = square_parse(next_word(run->arena, &text));
        json_t *row = json_array_get(part_of(run, "terrain"), square_y(square));
        g_autofree char *changed = g_strdup(json_string_value(row));
        changed[square_x(square)] = symbol;
        json_string_set(row, changed);
    }
}

static void do_road(Run *run, const char *text)
{
    json_t *road = json_array();
    while (*text)
        json_array_append_new(road, json_string(next_word(run->arena, &text)));
    json_array_append_new(part_of(run, "roads"), road);
}

static int roll_loaded(const Dice *dice, const char *purpose, int faces)
{
    const Run *run = (const Run *)dice;
    for (guint i = run->loaded->len; i-- > 0;) {
        LoadedDie *die = run->loaded->pdata[i];
        if (g_pattern_match_simple(die->pattern, purpose))
            return (int)g_ascii_strtoll(die->faces[die->used++ % g_strv_length(die->faces)],
                                        nullptr, 10);
    }
    Dice fair = game_dice(0, run->game->world->day);
    return fair.roll(&fair, purpose, faces);
}

static void do_dice(Run *run, const char *text)
{
    LoadedDie *die = ARENA_NEW(run->arena, LoadedDie, 1);
    GStrv halves = arena_own(run->arena, g_strsplit(text, " = ", 2), (GDestroyNotify)g_strfreev);
    die->pattern = halves[0];
    die->faces = arena_own(run->arena, g_strsplit(halves[1], " ", -1), (GDestroyNotify)g_strfreev);
    g_ptr_array_add(run->loaded, die);
}

static Game *game_of(Run *run)
{
    if (!run->game) {
        g_autofree char *faults = game_faults(run->scenario);
        REQUIRE(run, !*faults, "%s", faults);
        run->game = game_new(run->scenario);
    }
    return run->game;
}

static json_t *keep(Run *run, json_t *json)
{
    return arena_own(run->arena, json, (GDestroyNotify)json_delete);
}

static const char *shown(Run *run, const json_t *json)
{
    return json ? arena_own(run->arena, json_dumps(json, JSON_ENCODE_ANY), free) : "nothing";
}

static void do_orders(Run *run, const char *text)
{
    SeatId seat = game_seat(game_of(run), next_word(run->arena, &text));
    game_order(run->game, seat, text);
    const json_t *errors = json_object_get(
        keep(run, game_check(run->game, seat, run->game->lines[seat]->str)), "errors");
    REQUIRE(run, json_array_size(errors) == 0, "%s", shown(run, errors));
}

/* "all blue-1 section: MOVE O1" */
static void do_all(Run *run, const char *text)
{
    const char *seat = next_word(run->arena, &text);
    const char *colon = strchr(text, ':');
    const char *kind = arena_printf(run->arena, "%.*s", (int)(colon - text), text);
    EACH_ITEM (unit, run->scenario, "units")
        if (field_is(unit, "seat", seat) && field_is(unit, "kind", kind))
            do_orders(run,
                      arena_printf(run->arena, "%s %s%s", seat, field_text(unit, "id"), colon));
}

static void do_faulty(Run *run, const char *text)
{
    g_autofree char *faults = game_faults(run->scenario);
    REQUIRE(run, strstr(faults, text), "the faults are: %s", faults);
    run->refused = true;
}

static void do_count(Run *run, const char *text)
{
    const json_t *truth = keep(run, game_report(game_of(run), "gm"));
    const char *kind = next_word(run->arena, &text);
    int count = 0;
    EACH_ITEM (unit, truth, "units")
        count += field_is(unit, "kind", kind);
    EACH_ITEM (event, truth, "events")
        count += field_is(event, "kind", kind);
    REQUIRE(run, count == g_ascii_strtoll(text, nullptr, 10), "there are %d", count);
}

static void do_refused(Run *run, const char *text)
{
    SeatId seat = game_seat(game_of(run), next_word(run->arena, &text));
    g_auto(GStrv) halves = g_strsplit(text, " => ", 2);
    const json_t *errors =
        json_object_get(keep(run, game_check(run->game, seat, halves[0])), "errors");
    const char *message = field_text(json_array_get(errors, 0), "message");
    REQUIRE(run, message && strstr(message, halves[1]), "%s", shown(run, errors));
}

/* The value of "text" need only be a part of the sentence. */
static bool matches(const json_t *item, json_t *pairs)
{
    const char *key = nullptr;
    json_t *value = nullptr;
    json_object_foreach (pairs, key, value) {
        const json_t *actual = json_object_get(item, key);
        if (g_str_equal(key, "text") ? !strstr(json_string_value(actual), json_string_value(value))
                                     : !json_equal(actual ? actual : json_null(), value))
            return false;
    }
    return true;
}

static json_t *describe_side(Run *run, const json_t *truth, const json_t *army)
{
    json_t *facts = keep(run, json_copy(json_object_get(army, "losses")));
    json_object_update(facts, json_object_get(army, "supplies"));
    json_object_set(facts, "score", json_object_get(army, "score"));
    json_object_set(facts, "reserve", json_object_get(army, "reserve"));
    int convoys = 0;
    EACH_ITEM (unit, truth, "units")
        convoys +=
            field_is(unit, "kind", "convoy") && field_is(unit, "side", field_text(army, "side"));
    json_object_set_new(facts, "convoys", json_integer(convoys));
    return facts;
}

/* All that the GM knows of the unit, town or side with this name, or of "campaign". */
static json_t *describe(Run *run, const char *name)
{
    const json_t *truth = keep(run, game_report(run->game, "gm"));
    json_t *item = find_item(truth, "units", "id", name);
    if (item || (item = find_item(truth, "units", "name", name))) {
        const json_t *before = find_item(run->yesterday, "units", "id", field_text(item, "id"));
        json_object_set_new(item, "lost",
                            json_integer(field_number(before, "men") - field_number(item, "men")));
        json_object_set(item, "orders",
                        json_array_get(json_object_get(item, "orders"), 0) ?: json_null());
        return item;
    }
    if ((item = find_item(truth, "depots", "town", name)) ||
        (item = find_item(truth, "towns", "town", name)))
        return item;
    if ((item = find_item(truth, "armies", "side", name)))
        return describe_side(run, truth, item);
    if (!g_str_equal(name, "campaign"))
        return nullptr;
    json_t *outcome = json_object_get(truth, "outcome");
    json_t *facts = keep(run, outcome ? json_copy(outcome) : json_object());
    json_object_set_new(facts, "over", json_boolean(outcome));
    return facts;
}

static void do_and(Run *run, const char *text)
{
    game_of(run);
    const json_t *facts = describe(run, next_word(run->arena, &text));
    bool right = g_str_equal(text, "gone")
                     ? !facts
                     : facts && matches(facts, keep(run, read_pairs(run, text)));
    REQUIRE(run, right, "found %s", shown(run, facts));
}

static void do_after(Run *run, const char *text)
{
    next_word(run->arena, &text);
    int day = (int)g_ascii_strtoll(next_word(run->arena, &text), nullptr, 10);
    REQUIRE(run, day >= game_of(run)->world->day, "%s", "that day is past");
    while (run->game->world->day < day) {
        REQUIRE(run, !run->game->world->outcome.over, "the campaign ended on day %d",
                run->game->world->day);
        run->yesterday = keep(run, game_report(run->game, "gm"));
        game_play(run->game, &run->dice);
    }
    if (*text)
        do_and(run, text);
}

/* "event blue-1 ambush roll 5", and the like for "contact", "warning" and "receipt". */
static int count_items(Run *run, const char *what, const char *text, const json_t **list)
{
    const char *reader = next_word(run->arena, &text);
    Game *game = game_of(run);
    bool receipt = g_str_equal(what, "receipt");
    SeatId seat = receipt ? game_seat(game, reader) : NONE;
    const json_t *holder = keep(run, receipt ? game_check(game, seat, game->lines[seat]->str)
                                             : game_report(game, reader));
    const char *key = arena_printf(run->arena, "%ss", receipt ? "warning" : what);
    json_t *pairs = keep(run, read_pairs(run, arena_printf(run->arena, "kind %s", text)));
    *list = json_object_get(holder, key);
    REQUIRE(run, *list, "a report has no %s", key);
    int count = 0;
    EACH_ITEM (item, holder, key)
        count += matches(item, pairs);
    return count;
}

static void do_one(Run *run, const char *text)
{
    const json_t *list = nullptr;
    int count = count_items(run, run->line->word, text, &list);
    REQUIRE(run, count == 1, "%d of these match: %s", count, shown(run, list));
}

static void do_no(Run *run, const char *text)
{
    const json_t *list = nullptr;
    const char *what = next_word(run->arena, &text);
    int count = count_items(run, what, text, &list);
    REQUIRE(run, count == 0, "%d of these match: %s", count, shown(run, list));
}

static void do_unseen(Run *run, const char *text)
{
    const json_t *report = keep(run, game_report(game_of(run), next_word(run->arena, &text)));
    const json_t *unit = describe(run, next_word(run->arena, &text));
    REQUIRE(run, unit, "%s", "there is no such unit");
    EACH_ITEM (contact, report, "contacts")
        REQUIRE(run,
                !field_is(contact, "square", field_text(unit, "square")) ||
                    !field_is(contact, "kind", field_text(unit, "kind")),
                "%s", shown(run, contact));
}

static const struct {
    const char *word;
    void (*run)(Run *run, const char *text);
} words[] = {
    {"scenario", do_scenario}, {"set", do_set},       {"days", do_days},
    {"side", do_side},         {"seat", do_seat},     {"objective", do_objective},
    {"town", do_town},         {"ground", do_ground}, {"road", do_road},
    {"rules", do_rules},       {"all", do_all},       {"faulty", do_faulty},
    {"count", do_count},       {"dice", do_dice},     {"orders", do_orders},
    {"refused", do_refused},   {"after", do_after},   {"and", do_and},
    {"event", do_one},         {"contact", do_one},   {"warning", do_one},
    {"receipt", do_one},       {"no", do_no},         {"unseen", do_unseen},
};

START_TEST(rule_case)
{
    const GPtrArray *lines = cases->pdata[_i];
    g_autoptr(Arena) arena = arena_new();
    Run run = {.dice.roll = roll_loaded, .loaded = arena_list(arena), .arena = arena};
    for (guint i = 1; i < lines->len; i++) {
        run.line = lines->pdata[i];
        size_t word = 0;
        while (word < G_N_ELEMENTS(words) && !g_str_equal(words[word].word, run.line->word))
            word++;
        /* Any other word is a kind of unit, or else the scenario will be refused. */
        REQUIRE(&run, word < G_N_ELEMENTS(words) || !run.game, "%s", "there is no such word");
        (word < G_N_ELEMENTS(words) ? words[word].run : do_unit)(&run, run.line->rest);
    }
    ck_assert_msg(run.game || run.refused, "%s checks nothing",
                  ((const Line *)lines->pdata[0])->where);
    g_clear_pointer(&run.game, game_free);
    json_decref(run.scenario);
}
END_TEST

/* The lines after "setting" are put at the start of each case, until the next "setting". */
static void read_file(const char *path)
{
    g_autofree char *contents = nullptr;
    if (!g_file_get_contents(path, &contents, nullptr, nullptr))
        g_error("Cannot read %s", path);
    g_auto(GStrv) texts = g_strsplit(contents, "\n", -1);
    GPtrArray *setting = arena_list(library);
    GPtrArray *current = setting;
    for (int i = 0; texts[i]; i++) {
        const char *text = g_strstrip(texts[i]);
        if (!*text || *text == '#')
            continue;
        Line *line = ARENA_NEW(library, Line, 1);
        line->where = arena_printf(library, "%s:%d", strrchr(path, '/') + 1, i + 1);
        line->word = next_word(library, &text);
        line->rest = arena_text(library, text);
        if (g_str_equal(line->word, "setting")) {
            current = setting = arena_list(library);
        } else if (g_str_equal(line->word, "case")) {
            current = arena_list(library);
            g_ptr_array_add(cases, current);
            g_ptr_array_add(current, line);
            g_ptr_array_extend(current, setting, nullptr, nullptr);
        } else {
            g_ptr_array_add(current, line);
        }
    }
}

Suite *suite_cases(void)
{
    library = arena_new();
    cases = arena_list(library);
    glob_t files;
    if (glob(SOURCE_ROOT "/tests/cases/*/*.case", 0, nullptr, &files) != 0)
        g_error("There are no rule cases.");
    for (size_t i = 0; i < files.gl_pathc; i++)
        read_file(files.gl_pathv[i]);
    globfree(&files);

    Suite *suite = suite_create("cases");
    EACH (const GPtrArray, lines, cases) {
        const Line *title = lines->pdata[0];
        tcase_add_loop_test(suite_add_case(suite, title->rest), rule_case, (int)lines_index,
                            (int)lines_index + 1);
    }
    return suite;
}
