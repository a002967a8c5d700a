/*
 * Stores values as a run of flat MessagePack arrays, or restores them. Each function does whichever
 * the codec was opened for, so a struct's layout is written down once and the two cannot drift
 * apart. Once a read has failed, every later read gives zero or nullptr.
 */
#pragma once

#include "rules/core/arena.h"

#include <stdint.h>

typedef struct Codec Codec;

Codec *codec_writer(void);

/* What is read is put in `arena`. `bytes` must outlive the codec. */
Codec *codec_reader(Arena *arena, GBytes *bytes);

void codec_free(Codec *codec);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Codec, codec_free)

/* The arena of a reader; nullptr for a writer. */
Arena *codec_reading(const Codec *codec);

GBytes *codec_finish_writing(Codec *codec);

/* Whether every value was of the right type and range, and none is left over. */
bool codec_finish_reading(const Codec *codec);

/* Makes a reader fail, for a value that only its caller can judge. */
void codec_refuse(Codec *codec);

void codec_int(Codec *codec, int *value);
void codec_ints(Codec *codec, int *values, int count);
void codec_int64(Codec *codec, gint64 *value);
void codec_bool(Codec *codec, bool *value);

/* A value from `min` to below `end`. Reading any other fails, and gives `min`. */
void codec_index(Codec *codec, int *value, int min, int end);

/* How many items follow. A reader is never given more than the bytes could hold. */
int codec_count(Codec *codec, int count);

/* `text` may point to nullptr. */
void codec_text(Codec *codec, const char **text);
void codec_bytes(Codec *codec, const uint8_t **bytes, int *length);
