#include "rules/core/square.h"

#include <glib.h>
#include <string.h>

enum { LETTERS = 26 };

SquareName square_column_name(int x)
{
    SquareName name = {0};
    int length = 0;
    for (int rest = x + 1; rest > 0; rest = (rest - 1) / LETTERS)
        name.text[length++] = (char)('A' + (rest - 1) % LETTERS);
    g_strreverse(name.text);
    return name;
}

/* A large report names thousands, and printf would be a third of its cost. */
SquareName square_name(Square square)
{
    SquareName name = square_column_name(square_x(square));
    char *digits = name.text + strlen(name.text);
    char *end = digits;
    for (int rest = square_y(square) + 1; rest > 0; rest /= 10)
        *end++ = (char)('0' + rest % 10);
    g_strreverse(digits);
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
