support_sources = files(
  'support/browser.c',
  'support/club.c',
  'support/drafting.c',
  'support/forgery.c',
  'support/fuzz_targets.c',
  'support/game.c',
  'support/large_world.c',
  'support/mailroom.c',
  'support/postgres.c',
  'support/process.c',
  'support/random_refit.c',
  'support/random_world.c',
  'support/timed.c',
  'support/traffic.c',
  'support/wire.c',
)

test_sources = files(
  'engine/caretaker.c',
  'engine/cases.c',
  'engine/despatch.c',
  'engine/effort.c',
  'engine/fog.c',
  'engine/mechanics.c',
  'engine/properties.c',
  'engine/review.c',
  'engine/rulings.c',
  'engine/scenarios.c',
  'engine/schema.c',
  'engine/sheets.c',
  'engine/systems.c',
  'engine/unit_tables.c',
  'engine/writing.c',
  'main.c',
  'server/api.c',
  'server/backup.c',
  'server/browsing.c',
  'server/commands.c',
  'server/corpus.c',
  'server/crowds.c',
  'server/daemons.c',
  'server/deployment.c',
  'server/desk.c',
  'server/drafts.c',
  'server/editing.c',
  'server/games.c',
  'server/gm_browsing.c',
  'server/intake.c',
  'server/lifecycle.c',
  'server/mail_in.c',
  'server/mail_out.c',
  'server/mail_servers.c',
  'server/monitoring.c',
  'server/nightly.c',
  'server/openapi.c',
  'server/outages.c',
  'server/pages.c',
  'server/proof.c',
  'server/roles.c',
  'server/schedule.c',
  'server/stored.c',
)

test_libraries = [server, curl, dependency('check', include_type: 'system')]
test_paths = [
  '-DSOURCE_ROOT="@0@"'.format(meson.project_source_root()),
  '-DBUILD_ROOT="@0@"'.format(meson.project_build_root()),
]

support = static_library('support', support_sources,
  c_args: test_paths, dependencies: test_libraries, build_by_default: false)

executable('etape-tests', test_sources,
  c_args: test_paths, link_with: support, dependencies: test_libraries, build_by_default: false)

executable('etape-bench', 'bench/bench.c', 'bench/measure.c', 'bench/targets.c',
  c_args: test_paths, link_with: support, dependencies: test_libraries, build_by_default: false)

executable('etape-bench-drafts', 'bench/drafts.c',
  c_args: test_paths, link_with: support, dependencies: test_libraries, build_by_default: false)

executable('etape-bench-sheets', 'bench/worst_sheets.c',
  c_args: test_paths, link_with: support, dependencies: test_libraries, build_by_default: false)

subdir('fuzz')
