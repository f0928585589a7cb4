/* The transposition table: what is known of positions between two tricks. */
#pragma once

#include <stddef.h>

#include "goal.h"

typedef struct {
    uint64_t owners;
    Cards cards;
    uint32_t details : 24;
    uint32_t tricks : 4;
    uint32_t best_lead : 4; /* its place among the distinct leads, counted from 1 */
    Goal reached;           /* any wider goal can be forced too */
    Goal missed;            /* any narrower goal cannot */
} Note;

/* It serves any number of worlds, as long as the terms stay the same. */
typedef struct {
    Note *notes;
    int bits;
    long searched; /* how many positions had to be searched: a measure of the work done */
} Memo;

/* Call once, before any thread searches. */
void prepare_memos(void);

/* Returns false if memory ran out. */
bool open_memo(Memo *memo, int tricks, int worlds);
void close_memo(Memo *memo);

/* Forget everything, so that the terms may change. */
void clear_memo(Memo *memo);

/* A blank note on a position. Unless `exact`, positions that differ only in the ranks of the
 * cards already gone get the same note. */
Note note_on(const Deal *deal, Cards live, int leader, bool exact);

/* The same note, with all that is known of its position. */
Note recall(const Memo *memo, Note blank);
void remember(Memo *memo, Note note);
