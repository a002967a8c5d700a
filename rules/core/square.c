#include "rules/core/square.h"

#include "rules/core/words.h"

#include <string.h>

enum { LETTERS = 26 };

/* Returns how many letters it has written. */
// NOLINTNEXTLINE(misc-no-recursion): one call for each letter.
static int write_column(char *text, int x)
{
    int length = x < LETTERS ? 0 : write_column(text, x / LETTERS - 1);
    text[length] = (char)('A' + x % LETTERS);
    return length + 1;
}

SquareName square_column_name(int x)
{
    SquareName name = {};
    write_column(name.text, x);
    return name;
}

SquareName square_name(Square square)
{
    SquareName name = {};
    int letters = write_column(name.text, square_x(square));
    memcpy(name.text + letters, words_digits(square_y(square) + 1).text, sizeof "-2097152");
    return name;
}

Square square_parse(const char *text)
{
    int column = 0;
    int row = 0;
    for (; g_ascii_isalpha(*text) && column <= MAP_SIDE_MAX; text++)
        column = column * LETTERS + g_ascii_toupper(*text) - 'A' + 1;
    if (*text == ' ')
        text++;
    for (; g_ascii_isdigit(*text) && row <= MAP_SIDE_MAX; text++)
        row = row * 10 + *text - '0';
    if (*text || column < 1 || column > MAP_SIDE_MAX || row < 1 || row > MAP_SIDE_MAX)
        return NONE;
    return square_at(column - 1, row - 1);
}

void region_add(Region *region, Square square)
{
    *region = (Region){MIN(region->left, square_x(square)), MIN(region->top, square_y(square)),
                       MAX(region->right, square_x(square)), MAX(region->bottom, square_y(square))};
}
