/* The functions that `library.py` calls. */
#pragma once

#include <stddef.h>

#include "lessons.h"

size_t size_of_student(void);
size_t size_of_nets(void);

/* Call once, before the others. */
void prepare_training(void);

void begin_student(Student *student, Random seed);

/* The first so many bytes of `Nets` are the nets for cards. */
size_t size_of_card_nets(void);

/* Each learns from so many deals, and returns false if memory ran out. The first changes only the
 * nets for cards, and the second only the others. In it, some seats bid as the `rivals` do. */
bool practise_cards(Student *student, int deals, float rate);
bool practise_bids(Student *student, const Nets *const *rivals, int rival_count, int deals,
                   float rate);

/* Learn to bid as in this deal, whose moves hide nothing. */
void imitate(Student *student, int game, const World *world, Cards packet, int blind,
             const Move *moves, int size, float rate);
