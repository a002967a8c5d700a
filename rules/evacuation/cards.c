#include "rules/evacuation/cards.h"

#include "rules/core/routine.h"
#include "rules/evacuation/events.h"
#include "rules/evacuation/verbs.h"

/* Trucks come first, since one card may drive several; then whoever has waited longest. */
static int compare_claims(const void *a, const void *b)
{
    const Element *one = *(Element *const *)a;
    const Element *other = *(Element *const *)b;
    if (one->unit.seat != other->unit.seat)
        return one->unit.seat - other->unit.seat;
    if (is_among(&one->unit, TRUCKS) != is_among(&other->unit, TRUCKS))
        return is_among(&one->unit, TRUCKS) ? -1 : 1;
    return other->waited - one->waited;
}

static int extra_cards(const Day *day, SeatId seat)
{
    return given_or(day->scenario->seats[seat].traits[SEAT_EXTRA_CARDS], 0);
}

/* `played` says whether this card, which may serve several elements, is down already. */
static bool play(Hand *hand, bool *played)
{
    if (!*played && hand->cards > 0) {
        hand->cards--;
        *played = true;
    }
    return *played;
}

bool evacuation_play_spare_card(Element *element)
{
    Hand *hand = element->today.hand;
    element->today.active =
        play(hand, element->unit.kind == HQ ? &hand->hq_plays : &element->today.active);
    return element->today.active;
}

static bool needs_card(const Unit *unit)
{
    int verb = routine_verb(unit);
    return verb != NONE && verb != VERB_HOLD && verb != VERB_AUTO && verb != VERB_LEND;
}

/* Why the element must wait, or NONE if it has its card. */
static int activate(const Day *day, Element *element)
{
    const Unit *unit = &element->unit;
    Hand *hand = element->today.hand;
    bool truck = is_among(unit, TRUCKS);
    if (element->morale == SUPPRESSED)
        return EVENT_PINNED;
    if (truck && element->captured && !hand->has_hq)
        return EVENT_NO_HQ;
    bool *card = truck && extra_cards(day, unit->seat) > 0 ? &hand->drives : &element->today.active;
    if (unit->kind == HQ || (truck && element->captured))
        card = &hand->hq_plays;
    element->today.active = play(hand, card);
    return element->today.active ? NONE : EVENT_NO_CARD;
}

/* Gives one hand to the seat whose elements start at `first`, and returns where the next seat's do.
 */
static guint deal(Day *day, const GPtrArray *claims, guint first)
{
    const Settings *settings = settings_of(day->scenario);
    SeatId seat = ((const Unit *)claims->pdata[first])->seat;
    Hand *hand = ARENA_NEW(day->scratch, Hand, 1);
    hand->cards =
        (day->number == 1 ? settings->first_cards : settings->cards) + extra_cards(day, seat);
    guint next = first;
    for (; next < claims->len && ((const Unit *)claims->pdata[next])->seat == seat; next++) {
        Element *element = claims->pdata[next];
        hand->has_hq |= element->unit.kind == HQ;
        element->today.hand = hand;
    }
    return next;
}

void evacuation_phase_cards(Day *day)
{
    g_autoptr(GPtrArray) claims = g_ptr_array_copy(day->units, nullptr, nullptr);
    g_ptr_array_sort(claims, compare_claims);
    for (guint next = 0; next < claims->len;)
        next = deal(day, claims, next);
    EACH (Element, element, claims) {
        int snag = needs_card(&element->unit) ? activate(day, element) : NONE;
        element->waited = snag == EVENT_NO_CARD ? element->waited + 1 : 0;
        if (snag != NONE)
            day_record(day, (Deed){snag, &element->unit, .square = element->unit.square});
    }
}
