/*
 * Which of today's sightings continues which of yesterday's contacts is guessed from place and
 * kind alone, as a staff officer would guess it. Using the units' identities would tell a side that
 * two corps had changed places out of its sight.
 */
#include "rules/core/sighting.h"

enum { SAME_CONTACT_STEPS_MAX = 9 };

typedef struct {
    gint64 key;
    SideId observer;
    bool destroyed;
    Contact contact;
} Sighting;

/* One side's sightings of one day. */
typedef struct {
    GPtrArray *list;
    GHashTable *by_unit;
} Lookout;

static gint64 unit_key(SideId side, int serial)
{
    return (gint64)serial * SEATS_MAX + side;
}

static Sighting *sighting_new(Day *day, SideId observer, const Unit *enemy, int date)
{
    Sighting *sighting = ARENA_NEW(day->scratch, Sighting, 1);
    *sighting = (Sighting){
        .key = unit_key(enemy->army->side, enemy->serial),
        .observer = observer,
        .destroyed = enemy->gone,
        .contact = {.side = enemy->army->side,
                    .kind = enemy->kind,
                    .square = enemy->square,
                    .day = date},
    };
    return sighting;
}

void sighting_spot(Day *day, const Army *observer, const Unit *enemy, const int *facts)
{
    if (world_is_imagined(day->world))
        return;
    Sighting *sighting = sighting_new(day, observer->side, enemy, day->number);
    if (facts) {
        sighting->contact.scouted = day->number;
        memcpy(sighting->contact.facts, facts, sizeof sighting->contact.facts);
    }
    g_ptr_array_add(day->spotted, sighting);
}

void sighting_strike_off(Day *day, const Army *observer, const Unit *enemy)
{
    if (world_is_imagined(day->world))
        return;
    Sighting *sighting = sighting_new(day, observer->side, enemy, day->number);
    sighting->destroyed = true;
    g_ptr_array_add(day->spotted, sighting);
}

static void inherit_facts(Contact *contact, const Contact *earlier)
{
    if (contact->scouted)
        return;
    contact->scouted = earlier->scouted;
    memcpy(contact->facts, earlier->facts, sizeof contact->facts);
}

/* A unit that is seen twice in a day is one sighting, at the later place. */
static void note(Lookout *lookout, Sighting *sighting)
{
    Sighting *earlier = g_hash_table_lookup(lookout->by_unit, &sighting->key);
    if (earlier) {
        inherit_facts(&sighting->contact, &earlier->contact);
        *earlier = *sighting;
        return;
    }
    g_hash_table_insert(lookout->by_unit, &sighting->key, sighting);
    g_ptr_array_add(lookout->list, sighting);
}

static void look_round(Day *day, const Army *army, Lookout *lookout)
{
    const RuleSystem *rules = day->scenario->rules;
    EACH (const Unit, watcher, army->units) {
        EACH_AROUND (const Unit, other, day->grid, watcher->square,
                     rules->sight(day->scenario, watcher)) {
            if (unit_is_enemy(watcher, other) &&
                (!rules->notices || rules->notices(day->scenario, watcher, other)))
                note(lookout, sighting_new(day, army->side, other, day->world->day));
        }
    }
}

static int compare_sightings(const void *a, const void *b)
{
    const Contact *one = &(*(Sighting *const *)a)->contact;
    const Contact *other = &(*(Sighting *const *)b)->contact;
    if (one->square != other->square)
        return one->square - other->square;
    return one->side != other->side ? one->side - other->side : one->kind - other->kind;
}

/* Takes over the label of the nearest old contact that could have come here, and retires it. */
static void continue_contact(const Day *day, Grid *old, Contact *seen, int radius)
{
    int range = day->scenario->rules->kinds[seen->kind].range;
    Contact *nearest = nullptr;
    EACH_AROUND (Contact, contact, old, seen->square, radius) {
        int steps = square_steps(contact->square, seen->square);
        bool could_be = contact->side == seen->side && contact->kind == seen->kind &&
                        steps <= MIN(radius, range * (seen->day - contact->day));
        if (could_be && (!nearest || steps < square_steps(nearest->square, seen->square)))
            nearest = contact;
    }
    if (!nearest)
        return;
    seen->label = nearest->label;
    inherit_facts(seen, nearest);
    grid_remove(old, nearest->square, nearest);
    nearest->label = 0;
}

static void update_contacts(Day *day, Army *army, GPtrArray *sightings)
{
    /* Short moves are matched first, so that a far guess cannot take a near one's contact. */
    static const int radii[] = {0, 1, 3, SAME_CONTACT_STEPS_MAX};
    Grid *old = grid_new(day->scratch, army->contacts->len);
    EACH (Contact, contact, army->contacts)
        grid_add(old, contact->square, contact);
    g_ptr_array_sort(sightings, compare_sightings);
    for (size_t i = 0; i < G_N_ELEMENTS(radii); i++)
        EACH (Sighting, sighting, sightings)
            if (!sighting->contact.label && old->count > 0)
                continue_contact(day, old, &sighting->contact, radii[i]);

    GPtrArray *contacts = arena_list(day->world->arena);
    EACH (Sighting, sighting, sightings) {
        if (sighting->destroyed)
            continue;
        if (!sighting->contact.label)
            sighting->contact.label = ++army->labels;
        g_ptr_array_add(contacts, ARENA_COPY(day->world->arena, &sighting->contact, 1));
    }
    EACH (Contact, contact, army->contacts)
        if (contact->label && day->world->day - contact->day < CONTACT_DAYS)
            g_ptr_array_add(contacts, contact);
    army->contacts = contacts;
}

static void label_party(Party *party, SideId observer, const Lookout *lookout)
{
    if (party->type != PARTY_UNIT || party->side == observer)
        return;
    gint64 key = unit_key(party->side, party->serial);
    const Sighting *sighting = g_hash_table_lookup(lookout->by_unit, &key);
    party->label = sighting->contact.label;
}

/* The order in which things were resolved would tell the order of a side's list of units. */
static int compare_news(const void *a, const void *b)
{
    const Event *one = *(Event *const *)a;
    const Event *other = *(Event *const *)b;
    return one->phase != other->phase ? one->phase - other->phase : one->square - other->square;
}

static int compare_observers(const void *a, const void *b)
{
    return (*(Sighting *const *)a)->observer - (*(Sighting *const *)b)->observer;
}

void sighting_at_dusk(Day *day)
{
    g_autoptr(GPtrArray) list = g_ptr_array_new();
    g_autoptr(GHashTable) by_unit = g_hash_table_new(g_int64_hash, g_int64_equal);
    Lookout lookout = {list, by_unit};
    g_ptr_array_sort(day->world->news, compare_news);
    world_hand_out_events(day->world);
    g_ptr_array_sort(day->spotted, compare_observers);

    guint next = 0;
    EACH (Army, army, day->world->armies) {
        g_ptr_array_set_size(list, 0);
        g_hash_table_remove_all(by_unit);
        for (; next < day->spotted->len; next++) {
            Sighting *sighting = day->spotted->pdata[next];
            if (sighting->observer != army->side)
                break;
            note(&lookout, sighting);
        }
        look_round(day, army, &lookout);
        update_contacts(day, army, list);
        EACH (Event, event, day->world->witnessed[army->side]) {
            label_party(&event->who, army->side, &lookout);
            label_party(&event->whom, army->side, &lookout);
        }
    }
}

void sighting_at_start(World *world)
{
    g_autoptr(Day) day = day_begin(world, nullptr, nullptr);
    sighting_at_dusk(day);
}
