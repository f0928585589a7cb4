#include "learner.h"

#include <math.h>
#include <string.h>

enum { BATCH = 48, STEPS_A_ROUNDING = 8, DENSE_SIZE = sizeof(Dense) / sizeof(float) };

static const float MEMORY = 0.995f, DECAY = 0.02f, LEAST_SHARE_OF_MEAN = 0.01f;

/* An input that is seldom active takes smaller steps than its own slopes would allow. */
static const float SHARE_OF_USUAL_SQUARE = 0.1f;

/* It keeps the sums of the rounded net from overflowing. */
static const float LARGEST_WEIGHT = 4;

static void scatter(float *weights, int size, float spread, Random *random)
{
    for (int i = 0; i < size; i++)
        weights[i] = spread * (float)(2 * uniform(random) - 1);
}

void begin_learner(Learner *learner, Random seed)
{
    memset(learner, 0, sizeof *learner);
    learner->random = seed;
    scatter(&learner->now.dense.middle[0][0], WIDE * NARROW, 0.3f, &learner->random);
    scatter(learner->now.dense.output, NARROW, 0.1f, &learner->random);
}

/* Inputs that never occur stay 0, and so take no room in the compressed file. */
static void meet_input(Learner *learner, int input)
{
    learner->seen[input] = true;
    scatter(learner->now.inputs[input], WIDE, learner->steps < 50 ? 0.12f : 0.01f,
            &learner->random);
}

void forward(Learner *learner, const Features *shared, const Features *own, Trace *trace)
{
    const Dense *dense = &learner->now.dense;
    Features *features = &trace->features;
    features->size = shared->size + own->size;
    memcpy(features->active, shared->active, (size_t)shared->size * sizeof *own->active);
    memcpy(features->active + shared->size, own->active, (size_t)own->size * sizeof *own->active);
    for (int i = 0; i < features->size; i++)
        if (!learner->seen[features->active[i]])
            meet_input(learner, features->active[i]);
    float wide[WIDE] = {0}, narrow[NARROW], score = 0;
    for (int i = 0; i < features->size; i++)
        for (int unit = 0; unit < WIDE; unit++)
            wide[unit] += learner->now.inputs[features->active[i]][unit];
    for (int unit = 0; unit < WIDE; unit++)
        trace->wide[unit] = wide[unit] = fmaxf(wide[unit], 0);
    memcpy(narrow, dense->biases, sizeof narrow);
    for (int from = 0; from < WIDE; from++)
        for (int to = 0; to < NARROW; to++)
            narrow[to] += wide[from] * dense->middle[from][to];
    for (int unit = 0; unit < NARROW; unit++)
        score += (trace->narrow[unit] = fmaxf(narrow[unit], 0)) * dense->output[unit];
    trace->score = score;
}

void backward(Learner *learner, const Trace *trace, float pull)
{
    const Dense *dense = &learner->now.dense;
    Dense *slope = &learner->slope.dense;
    float narrow[NARROW], wide[WIDE] = {0};
    if (pull == 0)
        return;
    for (int unit = 0; unit < NARROW; unit++) {
        slope->output[unit] += pull * trace->narrow[unit];
        narrow[unit] = pull * dense->output[unit] * (trace->narrow[unit] > 0);
        slope->biases[unit] += narrow[unit];
    }
    uint64_t firing = 0;
    for (int unit = 0; unit < WIDE; unit++)
        firing |= (uint64_t)(trace->wide[unit] > 0) << unit;
    for (; firing; firing &= firing - 1) {
        int from = __builtin_ctzll(firing);
        float sum = 0, activity = trace->wide[from];
        for (int to = 0; to < NARROW; to++) {
            slope->middle[from][to] += activity * narrow[to];
            sum += dense->middle[from][to] * narrow[to];
        }
        wide[from] = sum;
    }
    for (int i = 0; i < trace->features.size; i++) {
        int input = trace->features.active[i];
        learner->touched[input] = true;
        for (int unit = 0; unit < WIDE; unit++)
            learner->slope.inputs[input][unit] += wide[unit];
    }
}

static inline float moved(float weight, float step, float rate)
{
    return fmaxf(-LARGEST_WEIGHT, fminf(weight + rate * (step - DECAY * weight), LARGEST_WEIGHT));
}

static void step_inputs(Learner *learner, float rate, float memory)
{
    float total = 0, inputs = 0;
    for (int input = 0; input < INPUTS; input++) {
        float square = 0, *slope = learner->slope.inputs[input];
        if (learner->touched[input])
            for (int unit = 0; unit < WIDE; unit++)
                square += slope[unit] * slope[unit];
        float *mean = &learner->input_squares[input];
        total += *mean = memory * *mean + (1 - memory) * square / WIDE;
        inputs += learner->seen[input];
    }
    float least_square = SHARE_OF_USUAL_SQUARE * total / inputs + 1e-12f;
    for (int input = 0; input < INPUTS; input++) {
        if (!learner->touched[input])
            continue;
        float *now = learner->now.inputs[input], *slope = learner->slope.inputs[input];
        float scale = 1 / sqrtf(learner->input_squares[input] + least_square);
        for (int unit = 0; unit < WIDE; unit++) {
            now[unit] = moved(now[unit], scale * slope[unit], rate);
            slope[unit] = 0;
        }
        learner->touched[input] = false;
    }
}

static void step_dense(Learner *learner, float rate, float memory)
{
    float *now = (float *)&learner->now.dense, *slope = (float *)&learner->slope.dense;
    float *squares = (float *)&learner->dense_squares;
    for (int i = 0; i < DENSE_SIZE; i++) {
        squares[i] = memory * squares[i] + (1 - memory) * slope[i] * slope[i];
        now[i] = moved(now[i], slope[i] / sqrtf(squares[i] + 1e-8f), rate);
        slope[i] = 0;
    }
}

static void approach(float *mean, const float *now, int size, float share)
{
    for (int i = 0; i < size; i++)
        mean[i] += share * (now[i] - mean[i]);
}

static inline int16_t rounded(float weight, int unit)
{
    return (int16_t)rintf(weight * (float)unit);
}

static void round_into(Learner *learner, Net *net)
{
    float share =
        fmaxf(LEAST_SHARE_OF_MEAN, 10.0f / (float)(9 + learner->steps / STEPS_A_ROUNDING));
    Weights *mean = &learner->mean;
    for (int input = 0; input < INPUTS; input++) {
        if (!learner->seen[input])
            continue;
        approach(mean->inputs[input], learner->now.inputs[input], WIDE, share);
        for (int unit = 0; unit < WIDE; unit++)
            net->inputs[input].units[unit] = rounded(mean->inputs[input][unit], INPUT_UNIT);
    }
    approach((float *)&mean->dense, (float *)&learner->now.dense, DENSE_SIZE, share);
    for (int to = 0; to < NARROW; to++) {
        for (int from = 0; from < WIDE; from++)
            net->middle[from / 2][to][from % 2] =
                rounded(mean->dense.middle[from][to], WEIGHT_UNIT);
        net->biases[to] = rounded(mean->dense.biases[to], INPUT_UNIT);
        net->output[to] = rounded(mean->dense.output[to], WEIGHT_UNIT);
    }
}

void end_example(Learner *learner, float rate, Net *net)
{
    if (++learner->examples < BATCH)
        return;
    learner->examples = 0;
    float memory = fminf(MEMORY, 1 - 1.0f / (float)++learner->steps);
    step_inputs(learner, rate, memory);
    step_dense(learner, rate / 2, memory);
    if (learner->steps % STEPS_A_ROUNDING == 0)
        round_into(learner, net);
}
