/* One net in floating point, which learns from each example as it comes (RMSprop). */
#pragma once

#include "nets.h"
#include "random.h"

typedef struct {
    float middle[WIDE][NARROW], biases[NARROW], output[NARROW];
} Dense;

typedef struct {
    float inputs[INPUTS][WIDE];
    Dense dense;
} Weights;

typedef struct {
    Weights now, mean, slope; /* the player gets the running mean, which has less noise */
    Dense dense_squares;
    float input_squares[INPUTS];
    bool seen[INPUTS], touched[INPUTS];
    int examples, steps;
    Random random;
} Learner;

/* One pass through the net, kept for the way back. */
typedef struct {
    Features features;
    float wide[WIDE], narrow[NARROW], score;
} Trace;

void begin_learner(Learner *learner, Random seed);

void forward(Learner *learner, const Features *shared, const Features *own, Trace *trace);

/* `pull` is how much the example wants this score to rise. */
void backward(Learner *learner, const Trace *trace, float pull);

/* After a batch of examples this changes the weights, and now and then rounds them into `net`. */
void end_example(Learner *learner, float rate, Net *net);
