/* Looking a token up, alone or along with its campaign. */
#pragma once

#include "server/store/seats.h"

#define TOKEN_USES "ARRAY['access', 'invitation', 'device']"

/* Of the token whose hash is $1. There is no row for one that is unknown or revoked. */
#define SELECT_GRANT                                                                               \
    "SELECT campaign AS granted, coalesce(seat, -1), epoch, array_position(" TOKEN_USES            \
    ", use) - 1,"                                                                                  \
    " expires_at, CASE WHEN seat IS NULL THEN (SELECT fogged FROM gms"                             \
    "  WHERE gms.campaign = tokens.campaign AND number = tokens.epoch) END"                        \
    " FROM tokens WHERE hash = $1 AND (seat IS NULL OR epoch = (SELECT epoch FROM seats"           \
    "  WHERE seats.campaign = tokens.campaign AND seats.seat = tokens.seat))"

Grant grant_read(Row *row);
