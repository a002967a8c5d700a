/* Orders of battle from spreadsheets, as people save them. */
#include "server/base/scenarios.h"
#include "server/base/schema.h"
#include "tests/suites.h"
#include "tests/support/drafting.h"

static UnitTable *read_table(const char *text)
{
    g_autoptr(GBytes) bytes = g_bytes_new(text, strlen(text));
    return unit_table_read(bytes, "army.csv", schema_find_rules("napoleonic"));
}

#define HEADINGS "id,name,kind,seat,square,infantry"
#define FIRST "I,\"Armée, du Nord\",corps,blue-1,Jaén,4"
#define SECOND "2,,corps,red-1,B2,"

static const struct {
    const char *text;
    int last_row;
    const char *note;
} forms[] = {
    {HEADINGS "\n" FIRST "\n" SECOND "\n", 3, nullptr},
    {HEADINGS "\n" FIRST "\n" SECOND, 3, nullptr},
    {"\xEF\xBB\xBF" HEADINGS "\r\n" FIRST "\r\n" SECOND "\r\n", 3, nullptr},
    {HEADINGS "\r" FIRST "\r" SECOND "\r", 3, nullptr},
    {HEADINGS "\nI,\"Arm\351e, du Nord\",corps,blue-1,Ja\351n,4\n" SECOND, 3, nullptr},
    {"id;name;kind;seat;square;infantry\nI;Armée, du "
     "Nord;corps;blue-1;Jaén;4,0\n2;;corps;red-1;B2;",
     3, nullptr},
    {("id\tname\tkind\tseat\tsquare\tinfantry\nI\tArmée, du Nord\tcorps\tblue-1\tJaén\t4.00\n"
      "2\t\tcorps\tred-1\tB2\t"),
     3, nullptr},
    {" ID , Name,KIND\u00A0,\"Seat\",Square ,Infantry\n" FIRST "\n" SECOND, 3, nullptr},
    {"infantry,square,seat,kind,name,id\n4,Jaén,blue-1,corps,\"Armée, du "
     "Nord\",I\n,B2,red-1,corps,,2",
     3, nullptr},
    {"Order of battle, 1809,,,,\r\n,,,,,\r\n" HEADINGS "\r\n" FIRST "\r\n" SECOND, 5,
     "army.csv, row 1: \"Order of battle\" was taken for a title."},
    {"\n" HEADINGS "\r\n\r\n" FIRST "\n,,,,,\n \n" SECOND "\n\n,,\n", 7, nullptr},
    {"," HEADINGS ",,\n," FIRST ",,\n," SECOND ",,\n", 3, nullptr},
    {HEADINGS "\n I ,\"Armée,\r\ndu\u00A0Nord\" ,corps\u200B,blue-1,Jaén, +4\n2,,corps,red-1,B2", 3,
     nullptr},
    {HEADINGS "\n" FIRST "\n" HEADINGS "\n" SECOND, 4, nullptr},
    {HEADINGS ",# Painted?\n" FIRST ",yes\n" SECOND, 3,
     "army.csv, row 1: the column \"# Painted?\" was passed over."},
    {HEADINGS ",Notes\n" FIRST ",Slow\n" SECOND, 3,
     "army.csv, row 1: the column \"Notes\" was passed over."},
    {HEADINGS "\n" FIRST "\n# Red\n" SECOND, 4,
     "army.csv, row 3: the remark \"# Red\" was passed over."},
};

START_TEST(a_file_as_people_save_it_reads_as_a_clean_one)
{
    g_autoptr(UnitTable) table = read_table(forms[_i].text);
    g_autofree char *faults = node_faults_text(table->faults);
    g_autofree char *notes = node_faults_text(table->notes);
    ck_assert_str_eq(faults, "");
    ck_assert_str_eq(notes, forms[_i].note ? forms[_i].note : "");
    assert_json_is(table->units,
                   "[{'id': 'I', 'name': 'Armée, du Nord', 'kind': 'corps', 'seat': 'blue-1',"
                   " 'square': 'Jaén', 'infantry': 4},"
                   " {'id': '2', 'kind': 'corps', 'seat': 'red-1', 'square': 'B2'}]");
    ck_assert_int_eq(g_array_index(table->rows, int, 1), forms[_i].last_row);
}
END_TEST

static const struct {
    const char *text, *fault;
} unclear[] = {
    {"", "army.csv is empty."},
    {FIRST "\n" SECOND, "army.csv has no row of headings"},
    {"id|name|kind\nI|First|corps", "army.csv has no row of headings"},
    {"id,kind,infantery\n", "row 1: unknown column \"infantery\". Did you mean \"infantry\"?"},
    {"id,kind,Painted\n", "row 1: unknown column \"Painted\". Use id, name,"},
    {"id,kind,Name,name\n", "row 1: two columns are headed \"name\"."},
    {FIRST "\n" HEADINGS "\n" SECOND, "row 1: this is above the headings in row 2."},
    {"id,name\n\nI,Armée, du Nord", "row 3: \"du Nord\" is in column C, which has no heading."},
    {"id,guns\nI,1.000", "row 2, guns: \"1.000\" is not a plain whole number."},
    {"id;guns\nI;1,000", "row 2, guns: \"1,000\" is not a plain whole number."},
    {"id,guns\nI,4.5", "row 2, guns: \"4.5\" is not"},
    {"id,guns\nI,4294967300", "row 2, guns: \"4294967300\" is not"},
    {"id,guns\nI,4 guns", "row 2, guns: \"4 guns\" is not"},
    {"id,name\nI,#NAME?", "row 2, name: \"#NAME?\" is what a spreadsheet shows"},
    {"id,name\nI,First\nII,\"Second\nIII,Third\n", "army.csv, row 3: a quotation mark"},
    {"id,name\nI,The \"Iron\" Corps\n", "army.csv, row 2: a quotation mark"},
    {"The \"Iron\" army\nid,name\n", "army.csv, row 1: a quotation mark"},
};

START_TEST(what_is_unclear_is_refused_with_its_row_and_cause)
{
    g_autoptr(UnitTable) table = read_table(unclear[_i].text);
    ck_assert_int_eq(table->faults->len, 1);
    assert_contains(table->faults->pdata[0], unclear[_i].fault);
}
END_TEST

START_TEST(reading_stops_at_a_limit)
{
    g_autoptr(GString) text = g_string_new("id,kind\n");
    for (int i = 0; i < UNITS_MAX + 50; i++)
        g_string_append(text, "I\n");
    g_autoptr(UnitTable) lengthy = read_table(text->str);
    ck_assert_str_eq(lengthy->faults->pdata[0],
                     "army.csv, row 100002: the limit is 100,000 units.");
    ck_assert_int_eq(lengthy->rows->len, UNITS_MAX + 1);

    g_autofree char *commas = g_strnfill(300, ',');
    g_string_printf(text, "id,kind%s\nI%sx\n", commas, commas);
    g_autoptr(UnitTable) wide = read_table(text->str);
    ck_assert_str_eq(wide->faults->pdata[0], "army.csv, row 2: the limit is 256 columns.");
}
END_TEST

START_TEST(an_exported_name_stays_text_and_loads_again)
{
    static const char *const names[][2] = {
        {"=SUM(A1)", ",\"'=SUM(A1)\","},
        {"+1st", ",\"'+1st\","},
        {"-2", ",\"'-2\","},
        {"@Ney", ",\"'@Ney\","},
        {"'=x", ",\"''=x\","},
        {"'s-Hertogenbosch", ",\"'s-Hertogenbosch\","},
        {"a\",=b;", ",\"a\"\",=b;\","},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autoptr(json_t) units = json_pack("[{ss ss}]", "id", "I", "name", names[i][0]);
        g_autofree char *text = unit_table_write(units, rule_systems[0], nullptr);
        assert_contains(text, names[i][1]);
        g_autoptr(UnitTable) table = read_table(text);
        assert_json_eq(table->units, units);
    }
}
END_TEST

START_TEST(an_export_drops_nothing)
{
    g_autoptr(json_t) units = drafting_parse("[{'id': 'I'}, {'id': 'II', 'colour': 'red'}]");
    g_autoptr(GError) error = nullptr;
    ck_assert_ptr_null(unit_table_write(units, rule_systems[0], &error));
    assert_contains(error->message, "units[1] has something that no column can hold");
}
END_TEST

Suite *suite_unit_tables(void)
{
    Suite *suite = suite_create("unit_tables");
    TCase *tests = suite_add_case(suite, "unit_tables");
    tcase_add_loop_test(tests, a_file_as_people_save_it_reads_as_a_clean_one, 0,
                        G_N_ELEMENTS(forms));
    tcase_add_loop_test(tests, what_is_unclear_is_refused_with_its_row_and_cause, 0,
                        G_N_ELEMENTS(unclear));
    tcase_add_test(tests, reading_stops_at_a_limit);
    tcase_add_test(tests, an_exported_name_stays_text_and_loads_again);
    tcase_add_test(tests, an_export_drops_nothing);
    return suite;
}
