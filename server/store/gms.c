#include "server/store/gms.h"

void gm_free(Gm *gm)
{
    g_free(gm->name);
    g_free(gm->email);
    g_free(gm);
}

GPtrArray *store_list_gms(Db *db, gint64 campaign, GError **error)
{
    g_autoptr(Rows) rows =
        QUERY(db, error,
              "SELECT number, name, email, fogged FROM gms WHERE campaign = $1 ORDER BY number",
              V_INT(campaign));
    if (!rows)
        return nullptr;
    GPtrArray *gms = g_ptr_array_new_with_free_func((GDestroyNotify)gm_free);
    for (int i = 0; i < rows_count(rows); i++) {
        Row row = rows_at(rows, i);
        Gm *gm = g_new(Gm, 1);
        gm->number = (int)row_int(&row);
        gm->name = row_text(&row);
        gm->email = row_text(&row);
        gm->fogged = row_int(&row);
        g_ptr_array_add(gms, gm);
    }
    return gms;
}

bool store_save_gm(Db *db, gint64 campaign, const Gm *gm, GError **error)
{
    return EXECUTE(db, error,
                   "INSERT INTO gms VALUES ($1, $2, $3, $4, $5) ON CONFLICT (campaign, number)"
                   " DO UPDATE SET name = $3, email = $4, fogged = $5",
                   V_INT(campaign), V_INT(gm->number), V_TEXT(gm->name), V_TEXT(gm->email),
                   V_BOOL(gm->fogged));
}

bool store_shut_out_gm(Db *db, gint64 campaign, int number, GError **error)
{
    return EXECUTE(db, error,
                   "DELETE FROM tokens WHERE campaign = $1 AND seat IS NULL AND epoch = $2",
                   V_INT(campaign), V_INT(number));
}
