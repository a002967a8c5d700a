/* `etape simulate`: many campaigns in memory, on every core. */
#include "rules/core/simulate.h"

#include "server/base/scenarios.h"
#include "server/cli/commands.h"
#include "server/render/tally.h"

#include <unistd.h>

enum { RUNS_MAX = 10'000'000, DEFAULT_RUNS = 100, BAR_WIDTH = 40 };

typedef struct {
    const World *opening;
    Seed seed;
    SideId silent;
    int runs;
    int started, finished, working; /* atomic */
} Batch;

typedef struct {
    Batch *batch;
    Tally *tally;
    GThread *thread;
    GError *error;
} Worker;

/* A run's seed depends on its number alone, so it does not matter which thread plays it. */
static void *play_runs(void *context)
{
    Worker *worker = context;
    Batch *batch = worker->batch;
    g_autoptr(Pathfinder) paths = pathfinder_new(&batch->opening->scenario->map);
    Simulation simulation = {
        .opening = batch->opening, .silent = batch->silent, .paths = paths, .tally = worker->tally};
    for (int run; (run = g_atomic_int_add(&batch->started, 1)) < batch->runs;) {
        Seed seed = seed_derive(&batch->seed, "run %d", run + 1);
        if (!simulate_campaign(&simulation, &seed, &worker->error))
            break;
        g_atomic_int_inc(&batch->finished);
    }
    g_atomic_int_add(&batch->working, -1);
    return nullptr;
}

static void show_progress(Batch *batch)
{
    while (g_atomic_int_get(&batch->working) > 0) {
        int finished = g_atomic_int_get(&batch->finished);
        g_autofree char *bar = g_strnfill((gsize)finished * BAR_WIDTH / batch->runs, '#');
        fprintf(stderr, "\r[%-*s] %d of %d", BAR_WIDTH, bar, finished, batch->runs);
        g_usleep(50 * G_TIME_SPAN_MILLISECOND);
    }
    fputs("\r\033[K", stderr);
}

static bool play_batch(Batch *batch, Arena *arena, Tally *total, GError **error)
{
    const Scenario *scenario = batch->opening->scenario;
    int count = batch->working = MIN((int)g_get_num_processors(), batch->runs);
    Worker *workers = ARENA_NEW(arena, Worker, count);
    for (Worker *worker = workers; worker < workers + count; worker++) {
        *worker = (Worker){batch, .tally = tally_new(arena, scenario)};
        worker->thread = g_thread_new("simulate", play_runs, worker);
    }
    if (isatty(STDERR_FILENO))
        show_progress(batch);
    bool failed = false;
    for (Worker *worker = workers; worker < workers + count; worker++) {
        g_thread_join(worker->thread);
        tally_merge(total, worker->tally, scenario);
        if (!worker->error)
            continue;
        g_propagate_error(failed ? nullptr : error, worker->error);
        failed = true;
    }
    return !failed;
}

bool command_simulate(int argc, char **argv, GError **error)
{
    int runs = DEFAULT_RUNS;
    gboolean as_json = false;
    g_autofree char *seed = nullptr;
    g_autofree char *silent = nullptr;
    const GOptionEntry entries[] = {
        {"runs", 0, 0, G_OPTION_ARG_INT, &runs, "How many campaigns to play (100)", "N"},
        {"seed", 0, 0, G_OPTION_ARG_STRING, &seed, "The same seed gives the same result (1)", "S"},
        {"silent", 0, 0, G_OPTION_ARG_STRING, &silent, "A side that sends no orders", "SIDE"},
        {"json", 0, 0, G_OPTION_ARG_NONE, &as_json, "Print JSON instead of a table", nullptr},
        G_OPTION_ENTRY_NULL,
    };
    if (!command_parse(&argc, &argv, "SCENARIO",
                       "Caretakers play whole campaigns. SCENARIO is a built-in name or a file.",
                       entries, 1, error))
        return false;
    if (runs < 1 || runs > RUNS_MAX)
        return FAIL(error, PROBLEM_INVALID, "--runs must be from 1 to %d.", RUNS_MAX);
    g_autoptr(json_t) document = scenarios_open(argv[1], error);
    g_autoptr(World) opening = document ? scenarios_read(document, error) : nullptr;
    if (!opening)
        return false;
    const Scenario *scenario = opening->scenario;
    Batch batch = {opening, seed_derive(&(Seed){}, "%s", seed ? seed : "1"),
                   silent ? scenario_find_side(scenario, silent) : NONE, .runs = runs};
    if (silent && batch.silent == NONE)
        return FAIL(error, PROBLEM_INVALID, "The scenario has no side \"%s\".", silent);

    g_autoptr(Arena) arena = arena_new();
    Tally *total = tally_new(arena, scenario);
    if (!play_batch(&batch, arena, total, error))
        return false;
    g_autoptr(json_t) sums = tally_json(total, scenario);
    g_autofree char *text = as_json ? json_dumps(sums, JSON_INDENT(2)) : tally_text(sums, scenario);
    puts(g_strchomp(text));
    return true;
}
