/*
 * Writing SVG. Everything is styled by attributes, so the same markup works in a page that forbids
 * inline styles and in a file of its own.
 */
#pragma once

#include "rules/core/scenario.h"

#define SVG_PAPER "#f3ead3"
#define SVG_INK "#2e261c"
#define SVG_ALARM "#a8231a"
#define SVG_FONT "font-family=\"Iowan Old Style,Palatino Linotype,Palatino,P052,Georgia,serif\""

/* Appends `format`, in which %d is an int, %s is text to be escaped, and %m is markup. */
void svg(GString *out, const char *format, ...);

const char *svg_side_colour(SideId side);

/* A pale shade of that colour, on which the colour itself can be read. */
const char *svg_side_tint(SideId side);

/* Appends the `d` of a shape that tells sides apart without colour, centred on the origin. */
void svg_side_shape(GString *out, SideId side, int width, int height);

/* A QR code for `text`, as an <svg> element. */
char *svg_qr_code(const char *text);
