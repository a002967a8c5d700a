#include "server/render/scribe.h"

#include "rules/core/words.h"

typedef enum { SHARED_WORD, SHARED_NUMBER, SHARED_SQUARE, SHARED_CONTACT, SHARED_KINDS } Shared;

Scribe *scribe_new(const Scenario *scenario)
{
    Scribe *scribe = g_new0(Scribe, 1);
    scribe->scenario = scenario;
    scribe->draft = g_string_new(nullptr);
    return scribe;
}

void scribe_free(Scribe *scribe)
{
    for (size_t i = 0; i < G_N_ELEMENTS(scribe->slots); i++)
        json_decref(scribe->slots[i].value);
    g_string_free(scribe->draft, true);
    g_free(scribe);
}

/* Where a value is kept, or is to be. Of two that want one slot, the later has it. */
static json_t **slot_for(Scribe *scribe, Shared kind, guint64 identity)
{
    guint64 key = identity * SHARED_KINDS + kind;
    size_t index = key * 0x9E3779B97F4A7C15U >> (64 - SCRIBE_SLOT_BITS);
    if (scribe->slots[index].key != key)
        g_clear_pointer(&scribe->slots[index].value, json_decref);
    scribe->slots[index].key = key;
    return &scribe->slots[index].value;
}

json_t *scribe_word(Scribe *scribe, const char *word)
{
    if (!word)
        return json_null();
    json_t **slot = slot_for(scribe, SHARED_WORD, (guintptr)word);
    if (!*slot)
        *slot = json_string_nocheck(word);
    return json_incref(*slot);
}

json_t *scribe_number(Scribe *scribe, int number)
{
    json_t **slot = slot_for(scribe, SHARED_NUMBER, number);
    if (!*slot)
        *slot = json_integer(number);
    return json_incref(*slot);
}

json_t *scribe_square(Scribe *scribe, Square square)
{
    json_t **slot = slot_for(scribe, SHARED_SQUARE, square);
    if (!*slot)
        *slot = json_string_nocheck(square_name(square).text);
    return json_incref(*slot);
}

json_t *scribe_side(Scribe *scribe, SideId side)
{
    return scribe_word(scribe, side == NONE ? nullptr : scribe->scenario->sides[side].id);
}

json_t *scribe_town(Scribe *scribe, TownId town)
{
    return scribe_word(scribe, town == NONE ? nullptr : scribe->scenario->map.towns[town].name);
}

json_t *scribe_contact(Scribe *scribe, int label)
{
    if (!label)
        return json_null();
    json_t **slot = slot_for(scribe, SHARED_CONTACT, label);
    if (!*slot) {
        WORDS_APPEND(scribe->draft, "contact-", words_digits(label).text);
        *slot = scribe_take_draft(scribe);
    }
    return json_incref(*slot);
}

json_t *scribe_take_draft(Scribe *scribe)
{
    json_t *text = json_stringn_nocheck(scribe->draft->str, scribe->draft->len);
    g_string_truncate(scribe->draft, 0);
    return text;
}

json_t *scribe_value(Scribe *scribe, ValueType type, int value)
{
    if (type == VALUE_SQUARE)
        return scribe_square(scribe, value);
    if (type == VALUE_STORE)
        return scribe_word(scribe, scribe->scenario->rules->unit_fields[value].name);
    return type == VALUE_TOWN ? scribe_town(scribe, value) : scribe_number(scribe, value);
}

json_t *scribe_squares(Scribe *scribe, const GArray *squares)
{
    json_t *list = json_array();
    for (guint i = 0; i < squares->len; i++)
        json_array_append_new(list, scribe_square(scribe, g_array_index(squares, Square, i)));
    return list;
}

Item scribe_add_item(Scribe *scribe, json_t *list)
{
    Item item = {scribe, json_object()};
    json_array_append_new(list, item.json);
    return item;
}

json_t *item_add_list(Item item, const char *key)
{
    json_t *list = json_array();
    item_set(item, key, list);
    return list;
}

/* Everything that the rules hold is valid UTF-8, so nothing here is checked again. */
void item_set(Item item, const char *key, json_t *value)
{
    json_object_set_new_nocheck(item.json, key, value);
}

void item_word(Item item, const char *key, const char *word)
{
    item_set(item, key, scribe_word(item.scribe, word));
}

void item_number(Item item, const char *key, int number)
{
    item_set(item, key, scribe_number(item.scribe, number));
}

void item_square(Item item, const char *key, Square square)
{
    item_set(item, key, scribe_square(item.scribe, square));
}

void item_side(Item item, const char *key, SideId side)
{
    item_set(item, key, scribe_side(item.scribe, side));
}

void item_place(Item item, Square square)
{
    item_square(item, "square", square);
    TownId town = map_ground(&item.scribe->scenario->map, square)->town;
    if (town != NONE)
        item_set(item, "town", scribe_town(item.scribe, town));
}
