/* A small neural net: a few active inputs, one hidden layer, and one output in log-odds.
 * It counts in integers, so that it gives the same answers on every machine. */
#pragma once

#include "cards.h"

enum { HIDDEN = 32, INPUTS = 288, MOST_ACTIVE = 96, WEIGHT_UNIT = 128 };

/* Eight units that one instruction adds. They are unsigned so that an overflow is defined. */
typedef uint16_t Eight __attribute__((vector_size(16), aligned(2)));

typedef union {
    int16_t units[HIDDEN];
    Eight eights[HIDDEN / 8];
} Layer;

static const Layer AT_REST;

typedef struct {
    Layer output;
    Layer inputs[INPUTS];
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

static inline Layer excited(const Net *net, Layer layer, const Features *features)
{
    for (int i = 0; i < features->size; i++) {
        const Layer *weights = &net->inputs[features->active[i]];
        for (int part = 0; part < HIDDEN / 8; part++)
            layer.eights[part] += weights->eights[part];
    }
    return layer;
}

static inline float log_odds(const Net *net, Layer layer)
{
    uint32_t sum = 0;
    for (int unit = 0; unit < HIDDEN; unit++) {
        int16_t activity = layer.units[unit] > 0 ? layer.units[unit] : 0;
        sum += (uint32_t)(activity * net->output.units[unit]);
    }
    return (float)(int32_t)sum / (WEIGHT_UNIT * WEIGHT_UNIT);
}
