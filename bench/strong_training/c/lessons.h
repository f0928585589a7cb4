/* The three things that a net can learn from one moment of a deal. */
#pragma once

#include "bid_habits.h"
#include "learner.h"

/* All that training changes. It holds no pointer, so it can be saved as it is. */
typedef struct {
    Nets nets;
    Learner learners[NETS];
    Random random;
    float rate;
} Student;

enum { MOST_COMPARED = 4 };

/* Alternatives that were all played out in the same world. The first is the net's favourite. */
typedef struct {
    int size;
    Features shared, own[MOST_COMPARED];
    float values[MOST_COMPARED];
} Comparison;

/* Lists the favourite and a few rivals, the likelier ones more often, and returns their number.
 * It is mostly 0 if the choice is clear. */
int shortlist(const float *scores, int size, int listed[MOST_COMPARED], Random *random);

/* The size of a contract's payments. It depends on nothing hidden, so dividing values by it
 * changes no best choice. */
double at_stake(const Terms *terms);

/* The difference of two scores comes to be the logarithm of what the one alternative gains where
 * it is better, over what the other gains. So its sign is that of the difference in expected
 * money, and its size says how clear the choice is, whatever the stakes. */
void learn_values(Student *student, int net, const Comparison *comparison, float largest_gap);

/* The scores come to give the chance that a player makes this one of the `moves`. */
void learn_choice(Student *student, int net, const Bidding *bidding, const Move *moves, int size,
                  int chosen);

/* The tell net learns to know the real world from those with some cards exchanged, and from one
 * that it imagines. */
void learn_tells(Student *student, const Bidding *bidding);
