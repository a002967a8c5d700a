#include "rules/core/codec.h"

#include <msgpack.h>

/* Short arrays are parsed into the same memory, one after another, and so stay in the cache. */
enum { CHUNK_VALUES = 1024, ZONE_BYTES = (CHUNK_VALUES + 8) * sizeof(msgpack_object) };

struct Codec {
    msgpack_sbuffer buffer;
    msgpack_packer packer;
    size_t chunk; /* where the array that is being written starts */
    guint16 written;

    Arena *arena;
    msgpack_zone *zone;
    const char *data;
    size_t size, offset;
    const msgpack_object *next;
    guint32 left;
    bool failed;
};

static void open_chunk(Codec *codec)
{
    codec->chunk = codec->buffer.size;
    codec->written = 0;
    msgpack_pack_array(&codec->packer, CHUNK_VALUES);
}

Codec *codec_writer(void)
{
    Codec *codec = g_new0(Codec, 1);
    msgpack_packer_init(&codec->packer, &codec->buffer, msgpack_sbuffer_write);
    open_chunk(codec);
    return codec;
}

Codec *codec_reader(Arena *arena, GBytes *bytes)
{
    Codec *codec = g_new0(Codec, 1);
    codec->arena = arena;
    codec->zone = msgpack_zone_new(ZONE_BYTES);
    codec->data = g_bytes_get_data(bytes, &codec->size);
    return codec;
}

void codec_free(Codec *codec)
{
    msgpack_sbuffer_destroy(&codec->buffer);
    msgpack_zone_free(codec->zone);
    g_free(codec);
}

Arena *codec_reading(const Codec *codec)
{
    return codec->arena;
}

GBytes *codec_finish_writing(Codec *codec)
{
    guint16 length = GUINT16_TO_BE(codec->written);
    memcpy(codec->buffer.data + codec->chunk + 1, &length, sizeof length);
    size_t size = codec->buffer.size;
    return g_bytes_new_take(msgpack_sbuffer_release(&codec->buffer), size);
}

bool codec_finish_reading(const Codec *codec)
{
    return !codec->failed && codec->left == 0 && codec->offset == codec->size;
}

void codec_refuse(Codec *codec)
{
    codec->failed = true;
}

static void read_chunk(Codec *codec)
{
    msgpack_object chunk;
    msgpack_zone_clear(codec->zone);
    codec->failed |=
        msgpack_unpack(codec->data, codec->size, &codec->offset, codec->zone, &chunk) <= 0 ||
        chunk.type != MSGPACK_OBJECT_ARRAY;
    codec->next = codec->failed ? nullptr : chunk.via.array.ptr;
    codec->left = codec->failed ? 0 : chunk.via.array.size;
}

/* The next value if it is of either type. Otherwise the codec fails, and this is a zeroed nil. */
static inline const msgpack_object *take(Codec *codec, msgpack_object_type type,
                                         msgpack_object_type other)
{
    static const msgpack_object nothing = {};
    if (codec->left == 0 && !codec->failed)
        read_chunk(codec);
    if (codec->left == 0 || (codec->next->type != type && codec->next->type != other))
        codec->failed = true;
    if (codec->failed)
        return &nothing;
    codec->left--;
    return codec->next++;
}

static inline msgpack_packer *put(Codec *codec)
{
    if (codec->written == CHUNK_VALUES)
        open_chunk(codec);
    codec->written++;
    return &codec->packer;
}

void codec_int64(Codec *codec, gint64 *value)
{
    if (codec->arena)
        *value =
            take(codec, MSGPACK_OBJECT_POSITIVE_INTEGER, MSGPACK_OBJECT_NEGATIVE_INTEGER)->via.i64;
    else
        msgpack_pack_int64(put(codec), *value);
}

void codec_int(Codec *codec, int *value)
{
    if (codec->arena)
        *value = (int)take(codec, MSGPACK_OBJECT_POSITIVE_INTEGER, MSGPACK_OBJECT_NEGATIVE_INTEGER)
                     ->via.i64;
    else
        msgpack_pack_int32(put(codec), *value);
}

void codec_ints(Codec *codec, int *values, int count)
{
    for (int i = 0; i < count; i++)
        codec_int(codec, &values[i]);
}

void codec_bool(Codec *codec, bool *value)
{
    int number = *value;
    codec_int(codec, &number);
    if (codec->arena)
        *value = number != 0;
}

void codec_index(Codec *codec, int *value, int min, int end)
{
    codec_int(codec, value);
    if (codec->arena && (*value < min || *value >= end)) {
        codec->failed = true;
        *value = min;
    }
}

int codec_count(Codec *codec, int count)
{
    codec_index(codec, &count, 0, (int)MIN(codec->left + codec->size - codec->offset, G_MAXINT));
    return count;
}

void codec_text(Codec *codec, const char **text)
{
    if (!codec->arena) {
        if (*text)
            msgpack_pack_str_with_body(put(codec), *text, strlen(*text));
        else
            msgpack_pack_nil(put(codec));
        return;
    }
    const msgpack_object *object = take(codec, MSGPACK_OBJECT_STR, MSGPACK_OBJECT_NIL);
    *text = nullptr;
    if (object->type == MSGPACK_OBJECT_STR)
        *text = memcpy(arena_alloc(codec->arena, object->via.str.size + 1), object->via.str.ptr,
                       object->via.str.size);
}

void codec_bytes(Codec *codec, const uint8_t **bytes, int *length)
{
    if (!codec->arena) {
        msgpack_pack_bin_with_body(put(codec), *length ? *bytes : (const uint8_t *)"", *length);
        return;
    }
    const msgpack_object *object = take(codec, MSGPACK_OBJECT_BIN, MSGPACK_OBJECT_BIN);
    *length = (int)object->via.bin.size;
    *bytes = arena_copy(codec->arena, object->via.bin.ptr, object->via.bin.size);
}
