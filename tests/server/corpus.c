/* Replays the fuzzers' corpus. A file's name starts with what it must be taken for: good or bad. */
#include "tests/suites.h"
#include "tests/support/fuzz_targets.h"

START_TEST(each_input_is_taken_for_what_it_is)
{
    const FuzzTarget *target = &fuzz_targets[_i];
    g_autofree char *folder =
        g_build_filename(SOURCE_ROOT "/tests/fuzz/corpus", target->name, nullptr);
    g_autoptr(GDir) files = g_dir_open(folder, 0, nullptr);
    int counts[2] = {};
    for (const char *name; (name = g_dir_read_name(files));) {
        g_autofree char *path = g_build_filename(folder, name, nullptr);
        char *bytes = nullptr;
        gsize size = 0;
        ck_assert(g_file_get_contents(path, &bytes, &size, nullptr));
        g_autoptr(GBytes) input = g_bytes_new_take(bytes, size);
        bool good = target->run(input);
        ck_assert_msg(g_str_has_prefix(name, good ? "good-" : "bad-"), "%s is taken as %s", path,
                      good ? "good" : "bad");
        counts[good]++;
    }
    ck_assert(counts[false] > 0 && counts[true] > 0);
}
END_TEST

Suite *suite_corpus(void)
{
    Suite *suite = suite_create("corpus");
    TCase *tests = suite_add_case(suite, "corpus");
    tcase_add_loop_test(tests, each_input_is_taken_for_what_it_is, 0, FUZZ_TARGETS);
    return suite;
}
