/* All the nets of one player. `nets.xz` holds this structure. */
#pragma once

#include "net.h"

/* The nets for cards, fleks and tells each come in four kinds. */
enum { KINDS = 4 };

enum NetName {
    LEADING_NETS = 0,
    FOLLOWING_NETS = LEADING_NETS + KINDS,
    DOUBLING_NETS = FOLLOWING_NETS + KINDS,
    EXPECTING_NETS = DOUBLING_NETS + KINDS, /* how players of all styles double */
    TELL_NETS = EXPECTING_NETS + KINDS,     /* how well a hand fits its player's bids */
    PICKING_NET = TELL_NETS + KINDS,
    TRUMP_DISCARD_NET,
    HIGHER_DISCARD_NET,
    TAKEOVER_NET,
    NAMING_NET,
    AUCTION_NET,
    ANNOUNCING_NET,
    NETS
};

typedef struct {
    Net of[NETS];
} Nets;
