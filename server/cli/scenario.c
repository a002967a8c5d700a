/* `etape scenario check` and `etape scenario build`. */
#include "server/base/scenarios.h"
#include "server/cli/commands.h"

static void print_summary(const World *world)
{
    const Scenario *scenario = world->scenario;
    guint units = 0;
    EACH (const Army, army, world->armies)
        units += army->units->len;
    printf("%s has no faults: %d × %d squares, %d towns, %d sides, %d seats, %u units, %d days.\n",
           scenario->title, scenario->map.width, scenario->map.height, scenario->map.town_count,
           scenario->side_count, scenario->seat_count, units, scenario->days);
}

bool command_scenario(int argc, char **argv, GError **error)
{
    if (!command_parse(&argc, &argv, "check|build SCENARIO",
                       "check lists a scenario's faults; build prints it as one JSON document.\n"
                       "SCENARIO is a built-in name or a file.",
                       NULL, 2, error))
        return false;
    bool build = g_str_equal(argv[1], "build");
    if (!build && !g_str_equal(argv[1], "check")) {
        g_set_error(error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED, "Use check or build, not \"%s\".",
                    argv[1]);
        return false;
    }
    g_autoptr(json_t) document = scenarios_open(argv[2], error);
    if (!document)
        return false;
    g_autoptr(World) world = scenarios_read(document, error);
    if (!world) {
        g_prefix_error(error, "%s has faults.\n", argv[2]);
    } else if (build) {
        json_dumpf(document, stdout, JSON_INDENT(2));
        putchar('\n');
    } else {
        print_summary(world);
    }
    return world;
}
