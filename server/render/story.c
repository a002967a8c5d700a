#include "server/render/story.h"

#include "rules/core/words.h"

typedef struct {
    Story *story;
    const json_t *report;
    const char *seat;
    GHashTable *units;    /* the report's, by id */
    GHashTable *chapters; /* by unit id */
} Telling;

/* Whether an event or warning is about the reader's own units, or the side as a whole. */
static bool concerns_reader(const Telling *telling, const json_t *event)
{
    const char *about = field_text(event, "about");
    const json_t *unit = about ? g_hash_table_lookup(telling->units, about) : nullptr;
    return !telling->seat || !unit || field_is(unit, "seat", telling->seat);
}

static void note_sheet(const Telling *telling)
{
    Story *story = telling->story;
    const json_t *sheet = json_object_get(telling->report, "sheet");
    if (json_is_null(sheet))
        g_ptr_array_add(story->attention, "No sheet came from you, so standing orders applied.");
    else if (field_is(sheet, "origin", "caretaker"))
        g_ptr_array_add(story->attention, "The caretaker gave today's orders for you.");
    EACH_ITEM (error, sheet, "errors")
        g_ptr_array_add(story->attention,
                        (char *)arena_printf(story->arena, "Your line \"%s\" was not obeyed: %s",
                                             field_text(error, "text"),
                                             field_text(error, "message")));
}

static void open_chapter(const Telling *telling, const json_t *unit)
{
    Arena *arena = telling->story->arena;
    g_autoptr(GString) orders = g_string_new(nullptr);
    EACH_ITEM (line, unit, "ordered")
        WORDS_APPEND(orders, line_index > 0 ? "; " : "", json_string_value(line));
    Chapter *chapter = ARENA_NEW(arena, Chapter, 1);
    chapter->subject = field_text(unit, "id");
    chapter->orders = orders->len > 0 ? arena_text(arena, orders->str) : "no orders";
    g_ptr_array_add(telling->story->chapters, chapter);
    g_hash_table_insert(telling->chapters, (char *)chapter->subject, chapter);
}

/* Adds a sentence to a unit's paragraph. Its name need not open one sentence after another. */
static void continue_chapter(const Telling *telling, Chapter *chapter, const char *sentence)
{
    Arena *arena = telling->story->arena;
    const char *name = field_text(g_hash_table_lookup(telling->units, chapter->subject), "name");
    bool leads = g_str_has_prefix(sentence, name) && sentence[strlen(name)] == ' ';
    if (!chapter->text)
        chapter->text = sentence;
    else if (leads && chapter->leads)
        chapter->text = arena_printf(arena, "%s It%s", chapter->text, sentence + strlen(name));
    else
        chapter->text = arena_printf(arena, "%s %s", chapter->text, sentence);
    chapter->leads = leads;
}

static bool repeats(const json_t *event, const json_t *last)
{
    static const char *const keys[] = {"kind", "result", "side", "square"};
    bool same = field_text(event, "again");
    for (size_t i = 0; same && i < G_N_ELEMENTS(keys); i++)
        same = field_is(last, keys[i], field_text(event, keys[i]));
    return same;
}

static void add_to_chapter(const Telling *telling, Chapter *chapter, const json_t *event)
{
    bool again = repeats(event, chapter->last);
    if (again && chapter->listing)
        chapter->text =
            arena_printf(telling->story->arena, "%.*s,%s", (int)strlen(chapter->text) - 1,
                         chapter->text, strrchr(field_text(event, "again"), ':') + 1);
    else
        continue_chapter(telling, chapter, field_text(event, again ? "again" : "text"));
    chapter->last = event;
    chapter->listing = again;
}

/* A unit's own, or else its leader's, or nullptr. */
static Chapter *chapter_for(const Telling *telling, const char *id)
{
    Chapter *own = id ? g_hash_table_lookup(telling->chapters, id) : nullptr;
    const char *leader =
        id ? field_text(g_hash_table_lookup(telling->units, id), "leader") : nullptr;
    return own || !leader ? own : g_hash_table_lookup(telling->chapters, leader);
}

static void file_event(const Telling *telling, const json_t *event)
{
    Story *story = telling->story;
    const char *text = field_text(event, "text");
    const char *about = field_text(event, "about");
    Chapter *chapter = chapter_for(telling, about);
    bool urgent = field_flag(event, "urgent") && concerns_reader(telling, event);
    if (urgent)
        g_ptr_array_add(story->attention, (char *)text);
    if (chapter)
        add_to_chapter(telling, chapter, event);
    else if (!urgent && !field_flag(event, "routine"))
        g_ptr_array_add(field_flag(event, "news") ? story->news : story->elsewhere, (char *)text);
}

Story *story_new(const json_t *report, const Scenario *scenario)
{
    Arena *arena = arena_new();
    Story *story = ARENA_NEW(arena, Story, 1);
    *story =
        (Story){arena, arena_list(arena), arena_list(arena), arena_list(arena), arena_list(arena)};
    Telling telling = {story, report, field_text(report, "seat"), arena_table(arena),
                       arena_table(arena)};
    EACH_ITEM (unit, report, "units") {
        g_hash_table_insert(telling.units, (char *)field_text(unit, "id"), unit);
        bool ordered = json_array_size(json_object_get(unit, "ordered")) > 0;
        if (field_number(report, "day") > 0 &&
            (!telling.seat || field_is(unit, "seat", telling.seat)) &&
            (ordered || field_kind(unit, scenario)->commanded))
            open_chapter(&telling, unit);
    }

    EACH_ITEM (warning, report, "warnings")
        if (concerns_reader(&telling, warning))
            g_ptr_array_add(story->attention, (char *)field_text(warning, "text"));
    note_sheet(&telling);
    EACH_ITEM (event, report, "events")
        file_event(&telling, event);
    EACH (Chapter, chapter, story->chapters)
        if (!chapter->text)
            chapter->text = "It stayed where it was.";
    return story;
}

void story_free(Story *story)
{
    arena_unref(story->arena);
}
