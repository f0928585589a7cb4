/* A small neural net: a few active inputs, two hidden layers, and one output.
 * It counts in integers, so it gives the same answers with and without vector instructions. */
#pragma once

#include "cards.h"

enum { INPUTS = 1792, WIDE = 64, NARROW = 32, MOST_ACTIVE = 192 };

/* What a weight of 1 is stored as: in the first layer, and in the later ones. */
enum { INPUT_UNIT = 128, WEIGHT_SHIFT = 8, WEIGHT_UNIT = 1 << WEIGHT_SHIFT };

typedef struct {
    int16_t units[WIDE];
} Layer;

typedef struct {
    Layer inputs[INPUTS];
    int16_t middle[WIDE / 2][NARROW][2]; /* in pairs, which one instruction multiplies and adds */
    int16_t biases[NARROW], output[NARROW];
} Net;

/* The active inputs. Each feature owns a range of them, which starts at `next`. */
typedef struct {
    int size, next;
    uint16_t active[MOST_ACTIVE];
} Features;

static inline void begin_features(Features *features, int first)
{
    features->size = 0;
    features->next = first;
}

/* Add a feature with `values` values. Any higher value counts as the highest. */
static inline void describe(Features *features, int value, int values)
{
    features->active[features->size++] = (uint16_t)(features->next + least(value, values - 1));
    features->next += values;
}

/* Add a feature for each of the lowest `size` bits, which is active if that bit is set. */
static inline void describe_bits(Features *features, uint32_t bits, int size)
{
    FOR_EACH_CARD(bit, bits)
        features->active[features->size++] = (uint16_t)(features->next + (int)bit);
    features->next += size;
}

/* Whether to use vector instructions if the processor has them. Returns whether they are in use.
 * No other thread may be running a net. */
bool use_vectors(bool wanted);

/* The first layer for the features that several alternatives share. */
Layer excited(const Net *net, const Features *shared);

/* The output for one alternative. */
float score(const Net *net, const Layer *shared, const Features *own);

/* Turn scores into chances that add up to 1. The sharper, the more goes to the best. */
void soften(float *scores, int size, float sharpness);

static inline int best_of(const float *scores, int size)
{
    int best = 0;
    for (int i = 1; i < size; i++)
        if (scores[i] > scores[best])
            best = i;
    return best;
}
