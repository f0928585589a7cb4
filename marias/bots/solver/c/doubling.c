#include "doubling.h"

#include <math.h>

enum { LONG_AGO = -MOST_SEATS, ALL_SEATS = (1 << MOST_SEATS) - 1, STANDS_FOR_RE = 2 };

static Part *part_in(Bidding *bidding, int slot)
{
    return slot == POINTS ? &bidding->terms.points : &bidding->terms.feat;
}

/* The side whose turn it would be to double. */
static int doubler(const Bidding *bidding, int slot)
{
    int owner = slot == POINTS ? bidding->terms.points.owner : bidding->terms.feat.owner;
    return bidding->fleks[slot] % 2 ? owner : !owner;
}

/* The slots that the seat on turn may double, if it is on the right side. */
static unsigned open_slots(const Bidding *bidding)
{
    unsigned slots = 0;
    for (int slot = 0; slot < SLOTS; slot++) {
        bool fresh = has_partners(bidding) ? bidding->turns - bidding->raised_in[slot] < MOST_SEATS
                                           : (bidding->open & ~bidding->raised) >> slot & 1;
        slots |= (unsigned)(fresh && bidding->fleks[slot] < bidding->rules->max_flek) << slot;
    }
    return slots;
}

static bool is_first_turn(const Bidding *bidding)
{
    return bidding->turns < bidding->terms.players - !has_partners(bidding);
}

void begin_doubling(Bidding *bidding)
{
    const Terms *terms = &bidding->terms;
    bool circuit = has_partners(bidding);
    bidding->phase = DOUBLING;
    bidding->is_public = true;
    bidding->turn = circuit ? terms->declarer : next_seat(terms, terms->declarer);
    bidding->open = (unsigned)(terms->points.kind != NO_POINTS) << POINTS
                    | (unsigned)(terms->feat.kind != QUIET_SEVEN) << FEAT;
    bidding->raised_in[FEAT] = LONG_AGO;
    bidding->known_declarers = 1u << terms->declarer;
    bool secret = circuit && bidding->picked != terms->called;
    bidding->known_sides = secret ? bidding->known_declarers : ALL_SEATS;
}

bool owes_flek(const Bidding *bidding, const World *world, int seat)
{
    const Terms *terms = &bidding->terms;
    return bidding->rules->must_flek && terms->points.kind == HRA
           && world->at[seat] & whole_suit(terms->trumps) & (EVERY_SUIT(KRAL) | EVERY_SUIT(SVRSEK))
           && side_of(declarers_in(terms, world), seat) == DEFENCE;
}

int doubling_moves(const Bidding *bidding, Move moves[MOST_MOVES])
{
    const Terms *terms = &bidding->terms;
    int size = 0, side = side_in(bidding, bidding->turn);
    unsigned slots = open_slots(bidding);
    for (int slot = 0; slot < SLOTS; slot++)
        if (doubler(bidding, slot) != side)
            slots &= ~(1u << slot);
    bool must = !bidding->fleks[POINTS] && owes_flek(bidding, &bidding->world, bidding->turn);
    unsigned duty = must ? slots & 1u << POINTS : 0;
    for (unsigned doubled = 0; doubled < 1 << SLOTS; doubled++)
        if (!(doubled & ~slots) && !(duty & ~doubled))
            moves[size++] = (Move){DOUBLE, (int8_t)doubled, 0, 0};
    if (!is_first_turn(bidding) || terms->trumps == NONE || bidding->rules->game == LICITOVANY)
        return size;
    if (terms->points.kind == HRA)
        moves[size++] = (Move){ADD, POINTS, (int8_t)side, 0};
    if (terms->feat.kind == QUIET_SEVEN
        && bidding->world.at[bidding->turn] & seven_of(terms->trumps))
        moves[size++] = (Move){ADD, FEAT, (int8_t)side, 0};
    return size;
}

static void note_raise(Bidding *bidding, int slot, int side)
{
    unsigned seat = 1u << bidding->turn;
    bidding->raised |= 1u << slot;
    bidding->raised_in[slot] = bidding->turns;
    bidding->known_sides |= seat;
    if (side == DECLARERS && bidding->turn != bidding->terms.declarer) {
        bidding->known_declarers |= seat;
        bidding->known_sides = ALL_SEATS;
    }
}

static void add_part(Bidding *bidding, int slot, int side)
{
    uint32_t levels = (1 << LEVELS) - 1;
    for (int seat = 0; seat < MOST_SEATS && slot == POINTS; seat++) {
        uint32_t *deeds = &bidding->records[seat].deeds;
        *deeds |= (uint32_t)!!(*deeds & levels << RAISED) << RAISED_THE_HRA;
        *deeds &= ~(levels << RAISED | levels << LET_STAND);
    }
    *part_in(bidding, slot) =
        slot == POINTS ? (Part){STO, side, 1} : (Part){SEDMA, side, bidding->rules->sedma};
    bidding->fleks[slot] = 0;
    bidding->records[bidding->turn].deeds |= 1u << (ADDED + slot);
    note_raise(bidding, slot, side);
}

static void double_parts(Bidding *bidding, unsigned doubled)
{
    Record *record = &bidding->records[bidding->turn];
    unsigned open = open_slots(bidding);
    for (int slot = 0; slot < SLOTS; slot++) {
        int level = bidding->fleks[slot], bit = slot * LEVELS + least(level, LEVELS - 1);
        if (doubled >> slot & 1) {
            record->deeds |= 1u << (RAISED + bit);
            record->late_raises += level >= LEVELS;
            note_raise(bidding, slot, doubler(bidding, slot));
            bidding->doublers |= 1u << bidding->turn;
            bidding->fleks[slot]++;
            part_in(bidding, slot)->price *= 2;
        } else if (open >> slot & 1 && bidding->raised_in[slot] != bidding->turns) {
            record->deeds |= 1u << (LET_STAND + bit);
        }
    }
}

/* The sides speak in turn, each on what the other has just raised. Returns false at the end. */
static bool next_in_rounds(Bidding *bidding)
{
    int declarer = bidding->terms.declarer;
    do {
        bool round_ends = bidding->turn == declarer;
        bidding->turn = next_seat(&bidding->terms, bidding->turn);
        if (round_ends || bidding->turn == declarer) {
            bidding->open = bidding->raised;
            bidding->raised = 0;
        }
    } while (bidding->open && !is_first_turn(bidding) && !open_slots(bidding));
    return bidding->open;
}

/* The turn goes round the table until all have had one since the last raise. */
static bool next_in_circuit(Bidding *bidding)
{
    bidding->turn = next_seat(&bidding->terms, bidding->turn);
    return bidding->turns - bidding->raised_in[POINTS] < MOST_SEATS
           || bidding->turns - bidding->raised_in[FEAT] < MOST_SEATS;
}

void apply_doubling(Bidding *bidding, Move move)
{
    if (move.verb == ADD) {
        add_part(bidding, move.a, move.b);
        return;
    }
    if (!has_partners(bidding))
        bidding->raised_in[POINTS] = bidding->raised_in[FEAT] = LONG_AGO;
    double_parts(bidding, (unsigned)move.a);
    bidding->turns++;
    if (has_partners(bidding) ? next_in_circuit(bidding) : next_in_rounds(bidding))
        return;
    bidding->phase = AGREED;
    if (bidding->rules->limit_rises
        && count(bidding->doublers & ~(1u << bidding->terms.declarer)) == 2)
        bidding->terms.limit = floor(bidding->terms.limit * 3 / 2);
}

bool is_played(const Bidding *bidding)
{
    const Terms *terms = &bidding->terms;
    int play = bidding->rules->play, fleks = bidding->fleks[POINTS];
    if (bidding->phase == FOLDED)
        return false;
    if (play == PLAYED_ALWAYS || terms->points.kind != HRA
        || fleks >= least(STANDS_FOR_RE, bidding->rules->max_flek))
        return true;
    if (terms->feat.kind == QUIET_SEVEN)
        return play == PLAYED_AT_FLEK && fleks == 1;
    return terms->feat.owner == DEFENCE || bidding->fleks[FEAT]
           || (play == PLAYED_AT_FLEK && !fleks);
}

double unplayed_money(const Bidding *bidding)
{
    const Terms *terms = &bidding->terms;
    if (bidding->phase == FOLDED)
        return -fmin(OMYL_RATE, terms->limit);
    double hra = terms->rates.hra * terms->points.price;
    if (doubler(bidding, POINTS) == DECLARERS)
        hra = -hra;
    double sum = terms->red * (hra + (terms->feat.kind == SEDMA ? bidding->rules->sedma : 0));
    return fmax(-terms->limit, fmin(sum, terms->limit));
}
