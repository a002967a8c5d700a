/* A campaign's GMs, who are numbered from 1. */
#pragma once

#include "server/store/db.h"

typedef struct {
    int number;
    char *name, *email;
    bool fogged;
} Gm;

void gm_free(Gm *gm);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Gm, gm_free)

/* In order of their numbers. */
GPtrArray *store_list_gms(Db *db, gint64 campaign, GError **error);

/* Adds it, or replaces the one with its number. */
bool store_save_gm(Db *db, gint64 campaign, const Gm *gm, GError **error);

/* Voids its tokens and links. */
bool store_shut_out_gm(Db *db, gint64 campaign, int number, GError **error);
