/* Random numbers that a seed decides, the same on every machine (SplitMix64). */
#pragma once

#include "cards.h"

typedef uint64_t Random;

static inline uint64_t random_bits(Random *random)
{
    uint64_t bits = *random += 0x9E3779B97F4A7C15u;
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9u;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EBu;
    return bits ^ bits >> 31;
}

/* From 0 up to but not including 1. */
static inline double uniform(Random *random)
{
    return (double)(int64_t)(random_bits(random) >> 11) * 0x1p-53;
}

static inline bool happens(Random *random, double chance) { return uniform(random) < chance; }

static inline int random_below(Random *random, int limit)
{
    return (int)((random_bits(random) >> 32) * (uint64_t)limit >> 32);
}

/* There must be at least one. */
static inline int random_card(Random *random, Cards cards)
{
    for (int skipped = random_below(random, count(cards)); skipped; skipped--)
        cards &= cards - 1;
    return lowest(cards);
}

static inline Cards random_cards(Random *random, Cards cards, int size)
{
    Cards drawn = 0;
    while (size-- && cards & ~drawn)
        drawn |= only(random_card(random, cards & ~drawn));
    return drawn;
}

/* The index on which `point`, from 0 to 1, falls if the chances are laid end to end. */
static inline int index_at(const float *chances, int size, double point)
{
    int index = 0;
    while (index + 1 < size && (point -= chances[index]) >= 0)
        index++;
    return index;
}
