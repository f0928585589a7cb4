#include "memo.h"

#include <stdlib.h>
#include <string.h>

enum { HOLDINGS = 1 << RANKS };

/* squeezed[live][cards] is `cards` with the gaps between the `live` ones closed. */
static uint8_t squeezed[HOLDINGS][HOLDINGS];

void prepare_memos(void)
{
    for (unsigned live = 1; live < HOLDINGS; live++)
        for (unsigned cards = 0; cards < HOLDINGS; cards++) {
            unsigned rest = squeezed[live >> 1][cards >> 1];
            squeezed[live][cards] = (uint8_t)(live & 1 ? rest << 1 | (cards & 1) : rest);
        }
}

bool open_memo(Memo *memo, int tricks, int worlds)
{
    /* Ten tricks get half a megabyte, or two for many worlds. More would only miss the cache. */
    *memo = (Memo){.bits = least(tricks, LARGEST_HAND) + (worlds > 1 ? 6 : 4)};
    memo->notes = calloc((size_t)1 << memo->bits, sizeof(Note));
    return memo->notes != NULL;
}

void close_memo(Memo *memo) { free(memo->notes); }

void clear_memo(Memo *memo) { memset(memo->notes, 0, sizeof(Note) << memo->bits); }

static inline Cards squeeze(Cards cards, Cards live)
{
    Cards result = 0;
    for (int suit = 0; suit < SUITS; suit++)
        result |= (Cards)squeezed[holding(live, suit)][holding(cards, suit)] << suit * RANKS;
    return result;
}

Note note_on(const Deal *deal, Cards live, int leader, bool exact)
{
    const Terms *terms = deal->terms;
    Cards odd = deal->hands[1] | deal->hands[3], high = deal->hands[2] | deal->hands[3];
    Cards sharps = lengths(live & scoring_cards(terms));
    uint32_t details = (sharps | sharps >> 14) & 0x0F0F;
    details |= deal->declarers << 4 | (unsigned)leader << 12 | (unsigned)exact << 14;
    details |= (unsigned)!(live & seven_of(terms->trumps)) << 15;
    details |= (unsigned)!(live & seven_of(terms->helper)) << 16;
    return (Note){
        .owners = exact ? (uint64_t)high << PACK | odd
                        : (uint64_t)squeeze(high, live) << PACK | squeeze(odd, live),
        .cards = exact ? live : lengths(live),
        .details = details & 0xFFFFFF,
        .tricks = deal->tricks_left & 0xF,
    };
}

/* A position has two slots. The first keeps the note that cost more work, the second the latest. */
static inline Note *slots_for(const Memo *memo, const Note *note)
{
    uint64_t rest = (uint64_t)note->details << PACK | note->cards;
    uint64_t hash = (note->owners ^ note->owners >> 29) * 0x9E3779B97F4A7C15u;
    return &memo->notes[(hash + rest * 0xC2B2AE3D27D4EB4Fu) >> (64 - memo->bits) & ~(uint64_t)1];
}

static inline bool same_position(const Note *a, const Note *b)
{
    return a->owners == b->owners && a->cards == b->cards && a->details == b->details;
}

Note recall(const Memo *memo, Note blank)
{
    const Note *slots = slots_for(memo, &blank);
    if (same_position(&slots[0], &blank))
        return slots[0];
    return same_position(&slots[1], &blank) ? slots[1] : blank;
}

void remember(Memo *memo, Note note)
{
    Note *slots = slots_for(memo, &note);
    memo->searched++;
    bool deserves_first = note.tricks >= slots[0].tricks;
    if (deserves_first && !same_position(&slots[0], &note))
        slots[1] = slots[0];
    slots[!deserves_first] = note;
}
