# It links only with clang: tests/fuzz/run sets up such a build.
executable('etape-fuzz', 'entry.c', '../support/forgery.c', '../support/fuzz_targets.c',
  link_args: '-fsanitize=fuzzer', dependencies: server, build_by_default: false)
