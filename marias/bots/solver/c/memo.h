/* The transposition table: what is known of positions between two tricks. */
#pragma once

#include <stddef.h>

#include "goal.h"

typedef struct {
    uint64_t owners;
    Cards cards;
    uint32_t details : 24;
    uint32_t best_lead : 8; /* its place among the distinct leads, counted from 1 */
    Goal reached;           /* any wider goal can be forced too */
    Goal missed;            /* any narrower goal cannot */
} Note;

/* It serves any number of worlds, as long as the terms stay the same. */
typedef struct {
    Note *notes;
    int bits;
} Memo;

/* Call once, before any thread searches. */
void prepare_memos(void);

/* Returns false if memory ran out. */
bool open_memo(Memo *memo, int tricks);
void close_memo(Memo *memo);

/* A blank note on a position. Unless `exact`, positions that differ only in the ranks of the
 * cards already gone get the same note. */
Note note_on(const Deal *deal, Cards live, int leader, bool exact);

static inline Note *slot_for(const Memo *memo, const Note *note)
{
    uint64_t rest = (uint64_t)note->details << PACK | note->cards;
    uint64_t hash = (note->owners ^ note->owners >> 29) * 0x9E3779B97F4A7C15u;
    return &memo->notes[(hash + rest * 0xC2B2AE3D27D4EB4Fu) >> (64 - memo->bits)];
}

static inline bool same_position(const Note *a, const Note *b)
{
    return a->owners == b->owners && a->cards == b->cards && a->details == b->details;
}
