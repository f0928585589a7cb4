#include "net.h"

#include <math.h>
#include <string.h>

/* The plain functions are written so that a compiler can vectorise them for its own processor.
 * Their sums are unsigned, so that they wrap round just as those of AVX2 do. */
typedef uint16_t Eight __attribute__((vector_size(16)));

static Layer plain_first_layer(const Net *net, Layer layer, const Features *features)
{
    Eight sums[WIDE / 8], weights;
    memcpy(sums, &layer, sizeof sums);
    for (int i = 0; i < features->size; i++)
        for (int part = 0; part < WIDE / 8; part++) {
            memcpy(&weights, net->inputs[features->active[i]].units + 8 * part, sizeof weights);
            sums[part] += weights;
        }
    memcpy(&layer, sums, sizeof layer);
    return layer;
}

static int32_t plain_output(const Net *net, const Layer *shared, const Features *own)
{
    Layer layer = plain_first_layer(net, *shared, own);
    for (int unit = 0; unit < WIDE; unit++)
        layer.units[unit] = layer.units[unit] > 0 ? layer.units[unit] : 0;
    uint32_t sums[2 * NARROW] = {0}, total = 0;
    for (int pair = 0; pair < WIDE / 2; pair++) {
        int16_t first = layer.units[2 * pair], second = layer.units[2 * pair + 1];
        if (first | second)
            for (int to = 0; to < NARROW; to++) {
                sums[2 * to] += (uint32_t)(first * net->middle[pair][to][0]);
                sums[2 * to + 1] += (uint32_t)(second * net->middle[pair][to][1]);
            }
    }
    for (int unit = 0; unit < NARROW; unit++) {
        uint32_t sum = sums[2 * unit] + sums[2 * unit + 1];
        int32_t activity = ((int32_t)sum >> WEIGHT_SHIFT) + net->biases[unit];
        total += (uint32_t)(activity > 0 ? activity : 0) * (uint32_t)net->output[unit];
    }
    return (int32_t)total;
}

static Layer (*first_layer)(const Net *, Layer, const Features *) = plain_first_layer;
static int32_t (*output)(const Net *, const Layer *, const Features *) = plain_output;

#ifdef __x86_64__
#include <immintrin.h>

#define AVX2 __attribute__((target("avx2")))

enum { WIDE_VECTORS = WIDE / 16, NARROW_VECTORS = NARROW / 8 };

AVX2 static inline __m256i sixteen(const int16_t *numbers)
{
    return _mm256_loadu_si256((const __m256i *)(const void *)numbers);
}

AVX2 static inline __m256i eight_widened(const int16_t *numbers)
{
    return _mm256_cvtepi16_epi32(_mm_loadu_si128((const __m128i *)(const void *)numbers));
}

AVX2 static inline void add_inputs(const Net *net, const Layer *start, const Features *features,
                                   __m256i sums[WIDE_VECTORS])
{
    for (int part = 0; part < WIDE_VECTORS; part++)
        sums[part] = sixteen(start->units + 16 * part);
    for (int i = 0; i < features->size; i++) {
        const int16_t *weights = net->inputs[features->active[i]].units;
        for (int part = 0; part < WIDE_VECTORS; part++)
            sums[part] = _mm256_add_epi16(sums[part], sixteen(weights + 16 * part));
    }
}

AVX2 static Layer vector_first_layer(const Net *net, Layer layer, const Features *features)
{
    __m256i sums[WIDE_VECTORS];
    add_inputs(net, &layer, features, sums);
    memcpy(&layer, sums, sizeof layer);
    return layer;
}

AVX2 static int32_t vector_output(const Net *net, const Layer *shared, const Features *own)
{
    __m256i zero = _mm256_setzero_si256(), total = zero, wide[WIDE_VECTORS];
    __m256i sums[NARROW_VECTORS] = {zero, zero, zero, zero};
    int32_t pairs[WIDE / 2];
    add_inputs(net, shared, own, wide);
    uint32_t resting = 0;
    for (int part = 0; part < WIDE_VECTORS; part++) {
        wide[part] = _mm256_max_epi16(wide[part], zero);
        __m256 both_zero = _mm256_castsi256_ps(_mm256_cmpeq_epi32(wide[part], zero));
        resting |= (uint32_t)_mm256_movemask_ps(both_zero) << 8 * part;
    }
    memcpy(pairs, wide, sizeof pairs);
    FOR_EACH_CARD(pair, ~resting) {
        __m256i activity = _mm256_set1_epi32(pairs[pair]);
        const int16_t *weights = &net->middle[0][0][0] + pair * NARROW * 2;
        for (int part = 0; part < NARROW_VECTORS; part++)
            sums[part] = _mm256_add_epi32(
                sums[part], _mm256_madd_epi16(activity, sixteen(weights + 16 * part)));
    }
    for (int part = 0; part < NARROW_VECTORS; part++) {
        __m256i activity = _mm256_add_epi32(_mm256_srai_epi32(sums[part], WEIGHT_SHIFT),
                                            eight_widened(net->biases + 8 * part));
        total = _mm256_add_epi32(total, _mm256_mullo_epi32(_mm256_max_epi32(activity, zero),
                                                           eight_widened(net->output + 8 * part)));
    }
    __m128i four = _mm_add_epi32(_mm256_castsi256_si128(total), _mm256_extracti128_si256(total, 1));
    __m128i two = _mm_hadd_epi32(four, four);
    return _mm_cvtsi128_si32(_mm_hadd_epi32(two, two));
}

bool use_vectors(bool wanted)
{
    bool used = wanted && __builtin_cpu_supports("avx2");
    first_layer = used ? vector_first_layer : plain_first_layer;
    output = used ? vector_output : plain_output;
    return used;
}
#else
bool use_vectors(bool wanted)
{
    (void)wanted;
    return false;
}
#endif

Layer excited(const Net *net, const Features *shared)
{
    return first_layer(net, (Layer){{0}}, shared);
}

float score(const Net *net, const Layer *shared, const Features *own)
{
    return (float)output(net, shared, own) / (INPUT_UNIT * WEIGHT_UNIT);
}

void soften(float *scores, int size, float sharpness)
{
    float top = scores[best_of(scores, size)], total = 0;
    for (int i = 0; i < size; i++)
        total += scores[i] = expf(sharpness * (scores[i] - top));
    for (int i = 0; i < size; i++)
        scores[i] /= total;
}
