/* The functions that Python sees. `_native.pyi` describes them. */
#include "arguments.h"
#include "solve.h"

enum { MOST_TRIALS = 4, MOST_BETS = 8 };

static PyObject *failure(int status)
{
    if (status == NO_MEMORY)
        return PyErr_NoMemory();
    require(false, "no world agrees with what is known");
    return NULL;
}

/* Append `item`, which is given up. If anything fails, the list is dropped and NULL returned. */
static PyObject *appended(PyObject *list, PyObject *item)
{
    if (list && (!item || PyList_Append(list, item) < 0))
        Py_CLEAR(list);
    Py_XDECREF(item);
    return list;
}

static PyObject *card_values(Cards cards, const double values[PACK])
{
    PyObject *list = PyList_New(0);
    FOR_EACH_CARD(card, cards)
        list = appended(list, Py_BuildValue("Id", card, values[card]));
    return list;
}

static PyObject *active_inputs(const Features *features)
{
    PyObject *list = PyList_New(0);
    for (int i = 0; i < features->size; i++)
        list = appended(list, PyLong_FromLong(features->active[i]));
    return list;
}

static PyObject *py_solve(PyObject *Py_UNUSED(module), PyObject *argument)
{
    Position position;
    Memo memo;
    double value;
    if (!read_position(argument, &position))
        return NULL;
    if (!open_memo(&memo, position.deal.tricks_left, 1))
        return failure(NO_MEMORY);
    Py_BEGIN_ALLOW_THREADS
    value = solve(&memo, &position.deal);
    Py_END_ALLOW_THREADS
    close_memo(&memo);
    return PyFloat_FromDouble(value);
}

static PyObject *py_solve_cards(PyObject *Py_UNUSED(module), PyObject *argument)
{
    Position position;
    Memo memo;
    double values[PACK];
    if (!read_position(argument, &position))
        return NULL;
    if (!open_memo(&memo, position.deal.tricks_left, 1))
        return failure(NO_MEMORY);
    Py_BEGIN_ALLOW_THREADS
    solve_cards(&memo, &position.deal, values);
    Py_END_ALLOW_THREADS
    close_memo(&memo);
    return card_values(legal_now(&position.deal), values);
}

static PyObject *py_draw_worlds(PyObject *Py_UNUSED(module), PyObject *arguments)
{
    Knowledge knowledge;
    Draw draw;
    if (!PyArg_ParseTuple(arguments, "O&O&", read_knowledge, &knowledge, read_draw, &draw))
        return NULL;
    Sample *samples = PyMem_Calloc((size_t)draw.candidates, sizeof(Sample));
    if (!samples)
        return failure(NO_MEMORY);
    bool drawn = draw_worlds(&knowledge, draw.seed, samples, draw.candidates);
    PyObject *list = drawn ? PyList_New(0) : failure(NO_WORLD);
    for (int i = 0; list && i < draw.candidates; i++) {
        const Cards *at = samples[i].world.at;
        list = appended(list, Py_BuildValue("(IIIII)d", at[0], at[1], at[2], at[3], at[TALON],
                                            samples[i].weight));
    }
    PyMem_Free(samples);
    return list;
}

static PyObject *py_weigh_cards(PyObject *Py_UNUSED(module), PyObject *arguments)
{
    Knowledge knowledge;
    Draw draw;
    PyObject *tuple;
    Trial trials[MOST_TRIALS];
    Cards cards;
    int size, status;
    double values[PACK] = {0};
    if (!PyArg_ParseTuple(arguments, "O&O&OI", read_knowledge, &knowledge, read_draw, &draw, &tuple,
                          &cards)
        || !read_all(tuple, read_trial, trials, sizeof(Trial), MOST_TRIALS, &size))
        return NULL;
    Py_BEGIN_ALLOW_THREADS
    status = weigh_cards(&knowledge, draw, trials, size, cards, values);
    Py_END_ALLOW_THREADS
    return status == DONE ? card_values(cards, values) : failure(status);
}

static PyObject *branches_of(const Bet *bet)
{
    PyObject *list = PyList_New(0);
    for (const Branch *b = bet->branches; b < bet->branches + REPLIES; b++)
        list = appended(list, Py_BuildValue("dddd", b->chance, b->share, b->points, b->feat));
    return list;
}

static PyObject *py_weigh_bets(PyObject *Py_UNUSED(module), PyObject *arguments)
{
    Knowledge knowledge;
    Draw draw;
    PyObject *tuple;
    Bet bets[MOST_BETS];
    unsigned char open_tricks;
    int size, status;
    if (!PyArg_ParseTuple(arguments, "O&O&bO", read_knowledge, &knowledge, read_draw, &draw,
                          &open_tricks, &tuple)
        || !read_all(tuple, read_bet, bets, sizeof(Bet), MOST_BETS, &size))
        return NULL;
    Py_BEGIN_ALLOW_THREADS
    status = weigh_bets(&knowledge, draw, open_tricks, bets, size);
    Py_END_ALLOW_THREADS
    PyObject *list = status == DONE ? PyList_New(0) : failure(status);
    for (int i = 0; list && i < size; i++)
        list = appended(list, branches_of(&bets[i]));
    return list;
}

static PyObject *py_rank_discards(PyObject *Py_UNUSED(module), PyObject *arguments)
{
    Terms terms;
    Tell tell;
    Cards cards, spare;
    int most;
    Discard discards[MOST_DISCARDS];
    if (!PyArg_ParseTuple(arguments, "O&O&IIi", read_terms, &terms, read_tell, &tell, &cards,
                          &spare, &most)
        || !require(count(cards) == TALON_TAKERS_HAND, "a discard is made from twelve cards"))
        return NULL;
    int size = rank_discards(&terms, &tell, cards, spare, discards);
    PyObject *list = PyList_New(0);
    for (int i = 0; i < least(size, most); i++) {
        Cards pair = discards[i].cards;
        list = appended(list, Py_BuildValue("ii", lowest(pair), highest(pair)));
    }
    return list;
}

static PyObject *py_card_features(PyObject *Py_UNUSED(module), PyObject *argument)
{
    Position position;
    Features turn, features;
    if (!read_position(argument, &position))
        return NULL;
    PyObject *list = PyList_New(0);
    FOR_EACH_CARD(card, legal_now(&position.deal)) {
        describe_turn(&position.deal, &turn);
        describe_card(&position.deal, card, &features);
        list = appended(list,
                        Py_BuildValue("INN", card, active_inputs(&turn), active_inputs(&features)));
    }
    return list;
}

static PyObject *py_hand_features(PyObject *Py_UNUSED(module), PyObject *arguments)
{
    Terms terms;
    uint32_t circumstances;
    Cards hand, talon;
    Features features;
    if (!PyArg_ParseTuple(arguments, "O&III", read_terms, &terms, &circumstances, &hand, &talon))
        return NULL;
    describe_hand(&terms, circumstances, hand, talon, &features);
    return active_inputs(&features);
}

static PyMethodDef functions[] = {
    {"solve", py_solve, METH_O, NULL},
    {"solve_cards", py_solve_cards, METH_O, NULL},
    {"draw_worlds", py_draw_worlds, METH_VARARGS, NULL},
    {"weigh_cards", py_weigh_cards, METH_VARARGS, NULL},
    {"weigh_bets", py_weigh_bets, METH_VARARGS, NULL},
    {"rank_discards", py_rank_discards, METH_VARARGS, NULL},
    {"card_features", py_card_features, METH_O, NULL},
    {"hand_features", py_hand_features, METH_VARARGS, NULL},
    {NULL, NULL, 0, NULL},
};

static struct PyModuleDef definition = {
    PyModuleDef_HEAD_INIT,
    .m_name = "marias.bots.solver._native",
    .m_methods = functions,
};

PyMODINIT_FUNC PyInit__native(void)
{
    prepare_memos();
    return PyModuleDef_Init(&definition);
}
