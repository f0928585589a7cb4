#include "training.h"

#include <string.h>

#include "memo.h"
#include "tables.h"

size_t size_of_student(void) { return sizeof(Student); }
size_t size_of_nets(void) { return sizeof(Nets); }
size_t size_of_card_nets(void) { return DOUBLING_NETS * sizeof(Net); }

void prepare_training(void)
{
    prepare_memos();
    use_vectors(true);
}

void begin_student(Student *student, Random seed)
{
    memset(&student->nets, 0, sizeof student->nets);
    student->random = seed;
    for (int net = 0; net < NETS; net++)
        begin_learner(&student->learners[net], random_bits(&student->random));
}

/* Habits know one card of each suit to pick, and one rung to bid. */
static bool stands_for(Move usual, Move made)
{
    if (usual.verb == PICK && made.verb == PICK)
        return suit_of(usual.a) == suit_of(made.a);
    return (usual.verb == BID && made.verb == BID) || !memcmp(&usual, &made, sizeof made);
}

void imitate(Student *student, int game, const World *world, Cards packet, int blind,
             const Move *moves, int size, float rate)
{
    Rules rules = default_rules(game);
    Bidding bidding = begin_bidding(&rules);
    bidding.world = *world;
    bidding.packet = packet;
    bidding.blind = blind;
    student->rate = rate;
    for (const Move *made = moves; made < moves + size; apply(&bidding, *made++)) {
        Move usual[MOST_MOVES];
        int choices = usual_moves(&bidding, usual);
        for (int i = 0; i < choices && choices > 1; i++)
            if (stands_for(usual[i], *made))
                learn_choice(student, net_for_move(&bidding), &bidding, usual, choices, i);
    }
}
