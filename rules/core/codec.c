#include "rules/core/codec.h"

#include <msgpack.h>

/* Any length that takes four bytes, so that the true one can be written over it at the end. */
enum { LENGTH_PLACEHOLDER = 1 << 16 };

struct Codec {
    msgpack_sbuffer buffer;
    msgpack_packer packer;
    guint32 written;

    Arena *arena;
    msgpack_unpacked unpacked;
    const msgpack_object *next;
    guint32 left;
    bool failed;
};

Codec *codec_writer(void)
{
    Codec *codec = g_new0(Codec, 1);
    msgpack_packer_init(&codec->packer, &codec->buffer, msgpack_sbuffer_write);
    msgpack_pack_array(&codec->packer, LENGTH_PLACEHOLDER);
    return codec;
}

Codec *codec_reader(Arena *arena, GBytes *bytes)
{
    Codec *codec = g_new0(Codec, 1);
    codec->arena = arena;
    size_t size = 0;
    const char *data = g_bytes_get_data(bytes, &size);
    codec->failed =
        msgpack_unpack_next(&codec->unpacked, data, size, NULL) != MSGPACK_UNPACK_SUCCESS ||
        codec->unpacked.data.type != MSGPACK_OBJECT_ARRAY;
    if (!codec->failed) {
        codec->next = codec->unpacked.data.via.array.ptr;
        codec->left = codec->unpacked.data.via.array.size;
    }
    return codec;
}

void codec_free(Codec *codec)
{
    msgpack_sbuffer_destroy(&codec->buffer);
    msgpack_unpacked_destroy(&codec->unpacked);
    g_free(codec);
}

Arena *codec_reading(const Codec *codec)
{
    return codec->arena;
}

GBytes *codec_finish_writing(Codec *codec)
{
    guint32 length = GUINT32_TO_BE(codec->written);
    memcpy(codec->buffer.data + 1, &length, sizeof length);
    return g_bytes_new(codec->buffer.data, codec->buffer.size);
}

bool codec_finish_reading(const Codec *codec)
{
    return !codec->failed && codec->left == 0;
}

/* The next value if it is of either type. Otherwise the codec fails, and this is a zeroed nil. */
static const msgpack_object *take(Codec *codec, msgpack_object_type type, msgpack_object_type other)
{
    static const msgpack_object nothing = {0};
    if (codec->left == 0 || (codec->next->type != type && codec->next->type != other))
        codec->failed = true;
    if (codec->failed)
        return &nothing;
    codec->left--;
    return codec->next++;
}

static msgpack_packer *put(Codec *codec)
{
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
    gint64 wide = *value;
    codec_int64(codec, &wide);
    if (codec->arena)
        *value = (int)wide;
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
    codec_index(codec, &count, 0, (int)codec->left);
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
    *text = NULL;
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
