#include "rules/core/order_parse.h"

#include "rules/core/view.h"
#include "rules/core/words.h"

#include <string.h>

/* A run of words and commas. */
typedef struct {
    const char **at;
    int count;
} Words;

typedef struct {
    const OrderSyntax *syntax;
    const Verb *verb;
    Order *order;
} Parsing;

static Words split_words(Arena *arena, const char *text)
{
    size_t length = strlen(text);
    /* Phones end a line with a full stop. */
    if (length > 0 && text[length - 1] == '.')
        length--;
    char *copy = arena_copy(arena, text, length + 1);
    copy[length] = '\0';
    size_t breaks = 0;
    for (const char *at = copy; (at = strpbrk(at, " ,;")); at++)
        breaks += *at == ' ' ? 1 : 2;
    Words words = {ARENA_NEW(arena, const char *, breaks + 1), 0};
    for (char *at = copy; *at; at++) {
        if (*at == ',' || *at == ';')
            words.at[words.count++] = ",";
        if (strchr(" ,;", *at))
            *at = '\0';
        else if (at == copy || at[-1] == '\0')
            words.at[words.count++] = at;
    }
    return words;
}

static Words slice(Words words, int from, int to)
{
    return (Words){words.at + from, to - from};
}

static Words without_end_commas(Words words)
{
    while (words.count > 0 && *words.at[words.count - 1] == ',')
        words.count--;
    return words;
}

static const char *join(Arena *arena, Words words)
{
    if (words.count == 1)
        return words.at[0];
    g_autoptr(GString) text = g_string_new(nullptr);
    for (int i = 0; i < words.count; i++)
        WORDS_APPEND(text, i > 0 && *words.at[i] != ',' ? " " : "", words.at[i]);
    return arena_text(arena, text->str);
}

/* How many of the first words spell `keyword`, which may have spaces; 0 if they do not. */
static int match_keyword(Words words, const char *keyword)
{
    for (int i = 0; i < words.count; i++) {
        size_t length = strcspn(keyword, " ");
        if (g_ascii_strncasecmp(words.at[i], keyword, length) != 0 || words.at[i][length])
            break;
        if (!keyword[length])
            return i + 1;
        keyword += length + 1;
    }
    return 0;
}

static int find_keyword(Words words, const char *keyword)
{
    int index = 0;
    while (index < words.count && !match_keyword(slice(words, index, words.count), keyword))
        index++;
    return index;
}

static const char *misuse(const Parsing *parsing, const char *complaint)
{
    g_autoptr(GString) usage = g_string_new(nullptr);
    verb_append_usage(usage, parsing->verb);
    return arena_printf(parsing->syntax->arena, "%s. Write %s.", complaint, usage->str);
}

static const char *find_place(const Parsing *parsing, Words words, Square *square)
{
    const OrderSyntax *syntax = parsing->syntax;
    const Map *map = &syntax->scenario->map;
    const char *fault = nullptr;
    if (words.count == 0)
        return misuse(parsing, "a place is missing");
    *square =
        map_find_place(map, syntax->arena, join(syntax->arena, words), syntax->suggest, &fault);

    /* "MOVE to Jaén" can mean nothing else. */
    if (*square == NONE && words.count > 1 && match_keyword(words, "TO")) {
        fault = nullptr;
        const char *rest = join(syntax->arena, slice(words, 1, words.count));
        *square = map_find_place(map, syntax->arena, rest, syntax->suggest, &fault);
    }
    return fault;
}

static const char *read_places(const Parsing *parsing, Words words, int most)
{
    Square places[ORDER_PLACES_MAX];
    int count = 0;
    for (int start = 0; start <= words.count; count++) {
        int end = start + find_keyword(slice(words, start, words.count), ",");
        if (count == most)
            return misuse(parsing, arena_printf(parsing->syntax->arena, "the limit is %d %s", most,
                                                most == 1 ? "place" : "places"));
        const char *fault = find_place(parsing, slice(words, start, end), &places[count]);
        if (fault)
            return fault;
        start = end + 1;
    }
    parsing->order->places = ARENA_COPY(parsing->syntax->arena, places, count);
    parsing->order->place_count = count;
    return nullptr;
}

static const char *read_town(const Parsing *parsing, Words words)
{
    Square square = NONE;
    const char *fault = find_place(parsing, words, &square);
    if (fault)
        return fault;
    parsing->order->town = map_ground(&parsing->syntax->scenario->map, square)->town;
    if (parsing->order->town != NONE)
        return nullptr;
    return arena_printf(parsing->syntax->arena, "there is no town at %s.",
                        square_name(square).text);
}

static const char *read_number(const Parsing *parsing, Words *words, const Param *param)
{
    const char *word = words->count > 0 ? words->at[0] : "";
    if (!*word || g_unichar_isalpha(g_utf8_get_char(word)))
        return param->optional ? nullptr : misuse(parsing, "a number in figures is missing");
    if (!words_read_number(word, 1, ORDER_NUMBER_MAX, &parsing->order->number))
        return arena_printf(parsing->syntax->arena, "\"%s\" is not a whole number from 1 to %d.",
                            word, ORDER_NUMBER_MAX);
    *words = slice(*words, 1, words->count);
    return nullptr;
}

/* A plural will do as well. */
static const char *read_choice(const Parsing *parsing, Words *words, const Param *param)
{
    for (int i = 0; param->choices[i]; i++) {
        g_autofree char *plural = g_strconcat(param->choices[i], "s", nullptr);
        if (match_keyword(*words, param->choices[i]) || match_keyword(*words, plural)) {
            parsing->order->number = i + 1;
            *words = slice(*words, 1, words->count);
            return nullptr;
        }
    }
    return param->optional ? nullptr : misuse(parsing, "a choice is missing");
}

/* Reads one parameter from the front of `words`. Its value ends at the keyword of `next`. */
static const char *read_param(const Parsing *parsing, Words *words, const Param *param,
                              const Param *next)
{
    if (param->keyword) {
        int matched = match_keyword(*words, param->keyword);
        if (!matched && param->optional)
            return nullptr;
        if (!matched)
            return misuse(parsing,
                          arena_printf(parsing->syntax->arena, "%s is missing", param->keyword));
        *words = slice(*words, matched, words->count);
    }
    if (param->type == PARAM_FLAG) {
        parsing->order->flag = true;
        return nullptr;
    }
    if (param->type == PARAM_NUMBER)
        return read_number(parsing, words, param);
    if (param->type == PARAM_CHOICE)
        return read_choice(parsing, words, param);

    int end = next && next->keyword ? find_keyword(*words, next->keyword) : words->count;
    Words value = end < words->count ? without_end_commas(slice(*words, 0, end)) : *words;
    *words = slice(*words, end, words->count);
    if (param->type == PARAM_TOWN)
        return read_town(parsing, value);
    return read_places(parsing, value, param->type == PARAM_PLACES ? ORDER_PLACES_MAX : 1);
}

static bool is_verb_of_any_system(const char *word)
{
    for (const RuleSystem *const *rules = rule_systems; *rules; rules++)
        for (int verb = 0; verb < (*rules)->verb_count; verb++)
            if (g_ascii_strcasecmp((*rules)->verbs[verb].name, word) == 0)
                return true;
    return false;
}

static const char *barred(const OrderSyntax *syntax, int verb, bool today)
{
    const RuleSystem *rules = syntax->scenario->rules;
    return syntax->unit && rules->bars ? rules->bars(syntax->unit, verb, today) : nullptr;
}

/* The verbs that the subject can be given, as "A, B or C". Each is also offered to `guess`. */
static const char *list_verbs(const OrderSyntax *syntax, bool today, Guess *guess)
{
    const RuleSystem *rules = syntax->scenario->rules;
    GPtrArray *allowed = arena_list(syntax->arena);
    for (int verb = 0; verb < rules->verb_count; verb++)
        if (rules->verbs[verb].subjects & syntax->subject && !barred(syntax, verb, today))
            g_ptr_array_add(allowed, (char *)rules->verbs[verb].name);
    g_autoptr(GString) list = g_string_new(nullptr);
    EACH (const char, name, allowed) {
        words_append_choice(list, name, (int)name_index, (int)allowed->len);
        if (guess)
            guess_offer(guess, words_fold(syntax->arena, name), name);
    }
    return arena_text(syntax->arena, list->str);
}

static const char *no_such_verb(const OrderSyntax *syntax, const char *word, bool today)
{
    Guess guess = guess_start(words_fold(syntax->arena, word));
    const char *list = list_verbs(syntax, today, &guess);
    if (guess.best && !is_verb_of_any_system(word))
        return arena_printf(syntax->arena, "there is no order \"%s\". Did you mean %s?", word,
                            (const char *)guess.best);
    return arena_printf(syntax->arena, "\"%s\" is not an order for %s %s, which can be told to %s.",
                        word, strchr("aeiouH", *syntax->noun) ? "an" : "a", syntax->noun, list);
}

static const char *read_order(const OrderSyntax *syntax, Words words, Order *order, bool today)
{
    const RuleSystem *rules = syntax->scenario->rules;
    *order = (Order){.town = NONE};
    while (order->verb < rules->verb_count &&
           !(rules->verbs[order->verb].subjects & syntax->subject &&
             match_keyword(words, rules->verbs[order->verb].name)))
        order->verb++;
    if (order->verb == rules->verb_count)
        return no_such_verb(syntax, words.at[0], today);
    const char *bar = barred(syntax, order->verb, today);
    if (bar)
        return arena_printf(syntax->arena, "%s It can be told to %s.", bar,
                            list_verbs(syntax, today, nullptr));

    Parsing parsing = {syntax, &rules->verbs[order->verb], order};
    const Param *params = parsing.verb->params;
    words = slice(words, 1, words.count);
    for (int i = 0; i < VERB_PARAMS_MAX && params[i].type != PARAM_NONE; i++) {
        const Param *next = i + 1 < VERB_PARAMS_MAX ? &params[i + 1] : nullptr;
        const char *fault = read_param(&parsing, &words, &params[i], next);
        if (fault)
            return fault;
    }
    if (words.count == 0)
        return nullptr;
    return misuse(&parsing, arena_printf(syntax->arena, "\"%s\" does not belong here",
                                         join(syntax->arena, words)));
}

const char *order_parse(const OrderSyntax *syntax, const char *text, Plan *plan)
{
    Order orders[PLAN_ORDERS_MAX];
    int count = 0;
    Words words = split_words(syntax->arena, text);
    for (int start = 0; start <= words.count; count++) {
        int end = start + find_keyword(slice(words, start, words.count), "THEN");
        Words order = slice(words, start, end);
        if (end < words.count)
            order = without_end_commas(order);
        if (order.count == 0)
            return count > 0 ? "an order is missing after THEN."
                             : "an order is missing after the colon.";
        if (count == PLAN_ORDERS_MAX)
            return arena_printf(syntax->arena, "the limit is %d orders a line.", PLAN_ORDERS_MAX);
        const char *fault = read_order(syntax, order, &orders[count], count == 0);
        if (fault)
            return fault;
        start = end + 1;
    }
    *plan = (Plan){.orders = ARENA_COPY(syntax->arena, orders, count), .count = count};
    return nullptr;
}

const char *order_vet_range(const Proposal *proposal, int range)
{
    const Map *map = &proposal->view->scenario->map;
    Square place = proposal->order->places[0];
    if (square_kings(proposal->from, place) <= range)
        return nullptr;
    return arena_printf(proposal->arena, "%s is %d away from %s, and the range is %d.",
                        map_place_text(map, proposal->arena, place),
                        square_kings(proposal->from, place),
                        map_place_text(map, proposal->arena, proposal->from), range);
}
