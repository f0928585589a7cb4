#include "memo.h"

#include <stdlib.h>

/* 2^14 notes take half a megabyte. A larger table loses more to the cache than it finds. */
enum { HOLDINGS = 1 << RANKS, MOST_BITS = 14, BITS_FOR_NO_TRICKS = 7 };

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

bool open_memo(Memo *memo, int tricks)
{
    memo->bits = least(BITS_FOR_NO_TRICKS + tricks, MOST_BITS);
    memo->notes = calloc((size_t)1 << memo->bits, sizeof(Note));
    return memo->notes != NULL;
}

void close_memo(Memo *memo) { free(memo->notes); }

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
    };
}
