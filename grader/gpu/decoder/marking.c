// Recognizes the race in a breadth-first search, which does no harm:
//     if (level[v] == now - 1) ... if (level[w] == UNSEEN) level[w] = now;
// Every writer stores one value, the mark. A test that races with it either gives the same answer before and after, or
// guards only stores that any thread would make alike.
#include "base/memory.h"
#include "gpu/decoder/flow.h"
#include <stdlib.h>

enum { MAX_BLOCKS = 256, MAX_COMPARISONS = 64, MAX_CHAIN = 8 };

// How widely a value is shared: by no other thread, by all that read the same memory, by a launch, by every launch.
typedef enum { VARYING, COMMON, PARAMETER, CONSTANT } Sharing;

typedef struct {
    Instruction *definition; // NULL if it has several
    unsigned definitions, uses;
    Sharing sharing;
} Value;

// A branch that depends on one load, and otherwise on what all threads share. Nothing else learns from the load.
typedef struct {
    Instruction *load;
    PlaneId compared; // with the load, if the branch is on their equality alone
    int equal_side;   // or else NO_BLOCK
} Test;

typedef struct {
    Flow *flow;
    Value *values;
    Test *tests;       // of each block
    unsigned *entries; // the ways into each block
} Marking;

static bool same_value(const Marking *marking, PlaneId a, PlaneId b, int *budget) {
    if (a == b) return true;
    const Instruction *one = marking->values[a].definition, *other = marking->values[b].definition;
    if (!one || !other || --*budget < 0 || one->op != other->op || (!is_pure(one) && one->op != OP_LOAD)) return false;
    if (one->variant != other->variant || one->immediate != other->immediate || one->scalar != other->scalar ||
        one->input_count != other->input_count || (one->out[0] == a) != (other->out[0] == b))
        return false;
    for (int i = 0; i < one->input_count; i++)
        if (!same_value(marking, one->in[i], other->in[i], budget)) return false;
    return true;
}

static bool same(const Marking *marking, PlaneId a, PlaneId b) {
    return same_value(marking, a, b, &(int){MAX_COMPARISONS});
}

static bool same_place(const Marking *marking, const Instruction *a, const Instruction *b) {
    return a->immediate == b->immediate && a->bytes == b->bytes && same(marking, a->in[0], b->in[0]);
}

static Sharing least_shared(const Marking *marking, PlaneList list) {
    Sharing least = CONSTANT;
    EACH_PLANE(list, plane) if (marking->values[*plane].sharing < least) least = marking->values[*plane].sharing;
    return least;
}

static PlaneList stored(Instruction *store) { return (PlaneList){store->in + 2, store->input_count - 2}; }

// Whether only one side of a branch leads to `block`.
static bool is_under(const Marking *marking, int side, int block) {
    return side != NO_BLOCK && marking->entries[side] == 1 && flow_dominates(marking->flow, side, block);
}

// Returns the block, above `block`, whose branch tests the place of this access, or NO_BLOCK.
static int guard_of(const Marking *marking, const Instruction *access, int block) {
    const BasicBlock *blocks = marking->flow->blocks;
    for (int id = block; id;) {
        id = blocks[id].dominator;
        const Instruction *load = marking->tests[id].load;
        if (load && same_place(marking, load, access) &&
            (is_under(marking, blocks[id].next, block) || is_under(marking, blocks[id].taken, block)))
            return id;
    }
    return NO_BLOCK;
}

static Sharing sharing_of(const Marking *marking, Instruction *in, int block) {
    if (in->op == OP_PARAMETER) return PARAMETER;
    Sharing sharing = least_shared(marking, inputs(in));
    if (in->op != OP_LOAD) return in->op < OP_PARAMETER ? sharing : VARYING;
    if (sharing != VARYING) return COMMON;
    int guard = guard_of(marking, in, block); // Past `if (level[v] == now)`, level[v] is known.
    return guard != NO_BLOCK && is_under(marking, marking->tests[guard].equal_side, block) ? COMMON : VARYING;
}

static int varying_inputs(const Marking *marking, const Instruction *in) {
    int count = 0;
    for (int i = 0; i < in->input_count; i++) count += marking->values[in->in[i]].sharing == VARYING;
    return count;
}

static int least_shared_input(const Marking *marking, const Instruction *in) {
    int least = 0;
    for (int i = 1; i < in->input_count; i++)
        if (marking->values[in->in[i]].sharing < marking->values[in->in[least]].sharing) least = i;
    return least;
}

static unsigned uses_under(const Marking *marking, PlaneId used, int side) {
    unsigned uses = 0;
    EACH_BLOCK(marking->flow, id) {
        if (!is_under(marking, side, (int)id)) continue;
        EACH_INSTRUCTION(&marking->flow->blocks[id], in) EACH_PLANE(inputs(in), plane) uses += *plane == used;
    }
    return uses;
}

static Test test_of(Marking *marking, const BasicBlock *block) {
    const Test none = {.equal_side = NO_BLOCK};
    if (block->taken == NO_BLOCK) return none;
    const Instruction *branch = &block->items[block->count - 1];
    Value *value = &marking->values[branch->in[0]];
    for (int length = 0; length < MAX_CHAIN && value->definition && value->uses == 1; length++) {
        Instruction *in = value->definition;
        if (in->op == OP_LOAD && in->output_count == 1) return (Test){.load = in, .equal_side = NO_BLOCK};
        if (!is_pure(in) || !in->input_count || varying_inputs(marking, in) > 1) break;
        int tested = least_shared_input(marking, in);
        value = &marking->values[in->in[tested]];
        Instruction *load = value->definition;
        if (length > 0 || in->op != OP_EQUAL || !load || load->op != OP_LOAD || load->output_count != 1) continue;
        int equal_side = !in->immediate == !branch->variant ? block->taken : block->next;
        if (value->uses != 1 + uses_under(marking, in->in[tested], equal_side)) break;
        value->sharing = COMMON; // Wherever else it is used, it is known.
        return (Test){load, in->in[!tested], equal_side};
    }
    return none;
}

static void find_values_and_tests(Marking *marking) {
    Flow *flow = marking->flow;
    Value *values = marking->values;
    for (size_t i = 0; i < flow->function->constant_count; i++)
        values[flow->function->constants[i].plane].sharing = CONSTANT;
    EACH_BLOCK(flow, id) {
        const BasicBlock *block = &flow->blocks[id];
        if (block->next != NO_BLOCK) marking->entries[block->next]++;
        if (block->taken != NO_BLOCK) marking->entries[block->taken]++;
        EACH_INSTRUCTION(block, in) {
            EACH_PLANE(inputs(in), plane) values[*plane].uses++;
            EACH_PLANE(outputs(in), plane) values[*plane].definition = values[*plane].definitions++ ? NULL : in;
        }
    }
    EACH_BLOCK(flow, id) {
        EACH_INSTRUCTION(&flow->blocks[id], in)
        EACH_PLANE(outputs(in), plane)
        if (values[*plane].definition) values[*plane].sharing = sharing_of(marking, in, (int)id);
        marking->tests[id] = test_of(marking, &flow->blocks[id]);
    }
}

// Returns the one varying value that an address is worked out from.
static PlaneId index_in(const Marking *marking, PlaneId plane) {
    for (int length = 0; length < MAX_CHAIN; length++) {
        const Instruction *in = marking->values[plane].definition;
        if (!in || !is_pure(in)) break;
        int varying = varying_inputs(marking, in);
        if (varying == 0 || varying > in->output_count) break; // A wide value is two planes.
        plane = in->in[least_shared_input(marking, in)];
    }
    return plane;
}

// Whether every thread that stores this mark would do just the same. A variable with several definitions would let a
// thread remember that it was first.
static bool is_repeatable(const Marking *marking, Instruction *in, const Instruction *mark) {
    if (in->op == OP_STORE)
        return least_shared(marking, stored(in)) != VARYING &&
               (marking->values[in->in[0]].sharing != VARYING ||
                same(marking, index_in(marking, in->in[0]), index_in(marking, mark->in[0])));
    if (!is_pure(in) && in->op != OP_LOAD) return in->op == OP_BRANCH || in->op == OP_RETURN || in->op == OP_PROBE;
    EACH_PLANE(outputs(in), plane) if (!marking->values[*plane].definition) return false;
    return true;
}

static bool guards_only_repeatable_work(const Marking *marking, int guard, const Instruction *mark, int mark_block) {
    const BasicBlock *blocks = marking->flow->blocks;
    const int sides[] = {blocks[guard].next, blocks[guard].taken};
    EACH_BLOCK(marking->flow, id) for (size_t i = 0; i < COUNT_OF(sides); i++) {
        if (!is_under(marking, sides[i], (int)id)) continue;
        bool may_store = is_under(marking, sides[i], mark_block);
        EACH_INSTRUCTION(&blocks[id], in)
        if (!is_repeatable(marking, in, mark) || (in->op == OP_STORE && !may_store)) return false;
    }
    return true;
}

// Returns the block that guards a store of a mark, or NO_BLOCK if this is something else.
static int guard_of_mark(const Marking *marking, Instruction *in, int block) {
    bool is_shared_word = in->op == OP_STORE && stored(in).count == 1 && least_shared(marking, stored(in)) != VARYING;
    return is_shared_word ? guard_of(marking, in, block) : NO_BLOCK;
}

// With two different marks, one test could depend on the other's store. An unrolled line has just one.
static const Instruction *only_mark(const Marking *marking) {
    const Instruction *mark = NULL;
    EACH_BLOCK(marking->flow, id) EACH_INSTRUCTION(&marking->flow->blocks[id], in) {
        if (guard_of_mark(marking, in, (int)id) == NO_BLOCK) continue;
        if (mark && mark->line != in->line && !same(marking, mark->in[2], in->in[2])) return NULL;
        mark = in;
    }
    return mark;
}

static void flag_accesses(const Marking *marking, PlaneId mark) {
    const Flow *flow = marking->flow;
    EACH_BLOCK(flow, id) {
        const Test *test = &marking->tests[id];
        if (test->equal_side != NO_BLOCK && marking->values[test->compared].sharing != CONSTANT &&
            !same(marking, test->compared, mark))
            test->load->flags |= FLAG_MARKING;
        EACH_INSTRUCTION(&flow->blocks[id], in) {
            int guard = guard_of_mark(marking, in, (int)id);
            if (guard == NO_BLOCK) continue;
            in->flags |= FLAG_MARKING;
            if (guards_only_repeatable_work(marking, guard, in, (int)id))
                marking->tests[guard].load->flags |= FLAG_MARKING;
        }
    }
}

void flow_find_marking(Flow *flow) {
    if (flow->order_count > MAX_BLOCKS) return;
    OWNED Value *values = allocate(flow->function->plane_count, sizeof *values);
    OWNED Test *tests = allocate(flow->block_count, sizeof *tests);
    OWNED unsigned *entries = allocate(flow->block_count, sizeof *entries);
    Marking marking = {flow, values, tests, entries};
    find_values_and_tests(&marking);
    const Instruction *mark = only_mark(&marking);
    if (mark) flag_accesses(&marking, mark->in[2]);
}
