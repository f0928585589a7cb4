/* The functions that Python sees. `_native.pyi` describes them. */
#include "arguments.h"
#include "solve.h"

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

static PyObject *outlook_of(const Outlook *outlook)
{
    PyObject *parts = PyList_New(0);
    for (int part = 0; part < PARTS; part++)
        parts = appended(parts, Py_BuildValue("dd", outlook->named[part], outlook->won[part]));
    return Py_BuildValue("dddddN", outlook->money, outlook->swing, outlook->doubled,
                         outlook->points, outlook->with_trumps, parts);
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
    Sample *samples = PyMem_Calloc((size_t)draw.worlds, sizeof(Sample));
    if (!samples)
        return failure(NO_MEMORY);
    bool drawn = draw_worlds(&knowledge, draw.seed, samples, draw.worlds);
    PyObject *list = drawn ? PyList_New(0) : failure(NO_WORLD);
    for (int i = 0; list && i < draw.worlds; i++) {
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
    Method method;
    Cards cards;
    int status;
    Outlook outlooks[PACK] = {0};
    if (!PyArg_ParseTuple(arguments, "O&O&O&I", read_knowledge, &knowledge, read_draw, &draw,
                          read_method, &method, &cards)
        || !require(!is_bidding(&knowledge.bidding), "the bidding is not over"))
        return NULL;
    Py_BEGIN_ALLOW_THREADS
    status = weigh_cards(&knowledge, draw, method, cards, outlooks);
    Py_END_ALLOW_THREADS
    PyObject *list = status == DONE ? PyList_New(0) : failure(status);
    FOR_EACH_CARD(card, list ? cards : 0)
        list = appended(list, Py_BuildValue("IN", card, outlook_of(&outlooks[card])));
    return list;
}

static PyObject *py_weigh_moves(PyObject *Py_UNUSED(module), PyObject *arguments)
{
    Knowledge knowledge;
    Draw draw;
    Moves moves;
    int most_playouts, is_hindsight, status;
    Outlook outlooks[PACK] = {0};
    if (!PyArg_ParseTuple(arguments, "O&O&O&ip", read_knowledge, &knowledge, read_draw, &draw,
                          read_moves, &moves, &most_playouts, &is_hindsight)
        || !require(is_bidding(&knowledge.bidding), "the bidding is over")
        || !require(most_playouts >= 0, "the work cannot be negative"))
        return NULL;
    Py_BEGIN_ALLOW_THREADS
    status = weigh_moves(&knowledge, draw, &moves, most_playouts, is_hindsight, outlooks);
    Py_END_ALLOW_THREADS
    PyObject *list = status == DONE ? PyList_New(0) : failure(status);
    for (int i = 0; list && i < moves.size; i++)
        list = appended(list, outlook_of(&outlooks[i]));
    return list;
}

static PyObject *py_rank_moves(PyObject *Py_UNUSED(module), PyObject *argument)
{
    Knowledge knowledge;
    Move moves[MOST_MOVES];
    float scores[MOST_MOVES];
    if (!read_knowledge(argument, &knowledge)
        || !require(is_bidding(&knowledge.bidding), "the bidding is over"))
        return NULL;
    int size = rank_moves(&knowledge, moves, scores);
    PyObject *list = PyList_New(0);
    for (int i = 0; list && i < size; i++)
        list = appended(list, Py_BuildValue("y#f", &moves[i], (Py_ssize_t)sizeof(Move), scores[i]));
    return list;
}

static PyObject *py_use_vectors(PyObject *Py_UNUSED(module), PyObject *wanted)
{
    return PyBool_FromLong(use_vectors(wanted == Py_True));
}

static PyMethodDef functions[] = {
    {"solve", py_solve, METH_O, NULL},
    {"solve_cards", py_solve_cards, METH_O, NULL},
    {"draw_worlds", py_draw_worlds, METH_VARARGS, NULL},
    {"weigh_cards", py_weigh_cards, METH_VARARGS, NULL},
    {"weigh_moves", py_weigh_moves, METH_VARARGS, NULL},
    {"rank_moves", py_rank_moves, METH_O, NULL},
    {"use_vectors", py_use_vectors, METH_O, NULL},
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
    use_vectors(true);
    return PyModuleDef_Init(&definition);
}
