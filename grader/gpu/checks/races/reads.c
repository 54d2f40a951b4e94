#include "gpu/checks/races/reads.h"
#include "gpu/checks/races/experiment.h"

enum { LAUNCHES_ALWAYS_TRIED = 8 };

static Precedent *precedent_for(Precedents *precedents, const Run *run, const Race *race) {
    const Place *read = run->code->lines[race->first.line], *write = run->code->lines[race->second.line];
    for (size_t i = 0; i < precedents->count; i++)
        if (precedents->items[i].read == read && precedents->items[i].write == write) return &precedents->items[i];
    Precedent *added = APPEND(precedents->items, precedents->count);
    *added = (Precedent){read, write, HARM_IN_DOUBT, 0};
    return added;
}

// A race that has been harmless is tried again less and less often.
static bool needs_experiment(Precedent *precedent) {
    uint64_t launches = ++precedent->launches;
    if (precedent->harm == HARM_IN_DOUBT) return true;
    return precedent->harm != HARM_REAL && (launches <= LAUNCHES_ALWAYS_TRIED || !(launches & (launches - 1)));
}

// Returns the read's bit, or 0 if the experiment has no room for it.
static ReadSet enter_read(Experiment *experiment, const Race *race) {
    size_t i = 0;
    while (i < experiment->read_count &&
           (experiment->reads[i].line != race->first.line || experiment->reads[i].array != race->array))
        i++;
    if (i == MAX_DOUBTED_READS) return 0;
    if (i == experiment->read_count) {
        experiment->reads[experiment->read_count++] = (DoubtedRead){race->first.line, race->array};
        experiment->waits |= 1u << i;
    }
    if (!may_be_a_wait(race)) experiment->waits &= ~(1u << i);
    return 1u << i;
}

// A compare-and-swap fails if its seed was stale, so the seed may be put to any use.
static ReadSet misused(const Experiment *experiment) {
    return experiment->uses.used & ~(experiment->uses.seeded & experiment->corrected & ~experiment->unsteady);
}

// Returns those of the `tried` reads that make a difference to the outcome.
static ReadSet find_decisive(Experiment *experiment, const Run *run, const Snapshot *snapshot, Outcome real,
                             ReadSet tried) {
    ReadSet decisive = 0;
    for (ExperimentKind kind = EXPERIMENT_EARLY; kind <= EXPERIMENT_LATE && !decisive; kind++) {
        bool differs = experiment_run(experiment, run, snapshot, kind, tried) != real;
        ReadSet suspects = tried & experiment->swapped & experiment->uses.decided & ~experiment->uses.seeded;
        if (!suspects || misused(experiment) & tried) return 0;
        if (!differs) continue;
        for (ReadSet rest = suspects & (suspects - 1) ? suspects : 0; rest && !decisive; rest &= rest - 1)
            if (experiment_run(experiment, run, snapshot, kind, rest & -rest) != real) decisive = rest & -rest;
        if (!decisive) decisive = suspects;
    }
    return decisive;
}

static ReadSet carry_out(Experiment *experiment, const Run *run, const Snapshot *snapshot) {
    Outcome real = experiment_run(experiment, run, snapshot, EXPERIMENT_LOG, 0);
    ReadSet plain = ((1u << experiment->read_count) - 1) & ~experiment->waits;
    ReadSet decisive = find_decisive(experiment, run, snapshot, real, plain);
    // A thread that tests a volatile flag once, and then sets it, is not waiting for anyone.
    ReadSet claims = experiment->by_writer & experiment->uses.decided & ~experiment->uses.waited;
    return claims ? decisive | find_decisive(experiment, run, snapshot, real, claims) : decisive;
}

// A volatile read may rightly race when it looks at a flag. It may not when its value is simply taken as a result.
static Harm harm_of_wait(const Experiment *experiment, const Race *race, ReadSet read) {
    const Uses *uses = &experiment->uses;
    if (!(misused(experiment) & read) || uses->waited & read) return HARM_NONE;
    return uses->decided & read && race->space == SPACE_GLOBAL && !(experiment->rewritten & read) ? HARM_NONE
                                                                                                  : HARM_REAL;
}

static Harm harm_of_read(const Experiment *experiment, ReadSet read) {
    const Uses *uses = &experiment->uses;
    if (read & (~experiment->raced | misused(experiment) | (uses->decided & experiment->unsteady))) return HARM_REAL;
    if (experiment->corrected & read) return HARM_CORRECTED;
    if (uses->decided & read) return HARM_SAME_MARK;
    return experiment->followed & read ? HARM_DISCARDED : HARM_SAME_VALUE;
}

// With no replay, only the kinds of the accesses can tell.
static Harm harm_untried(const Race *race) {
    if (may_be_a_wait(race)) return HARM_NONE;
    return is_atomic(race->second.sort) && !(race->second.sort & ATOMIC_COUNTS) ? HARM_CORRECTED : HARM_REAL;
}

void judge_reads(Conflicts *conflicts, Precedents *precedents, const Run *run, const Snapshot *snapshot) {
    if (!conflicts->race_count) return;
    Experiment experiment = {0};
    ReadSet reads[MAX_RACES] = {0};
    bool replays = can_replay(run, snapshot);
    for (size_t i = 0; i < conflicts->race_count; i++) {
        Race *race = &conflicts->races[i];
        if (race->harm != HARM_IN_DOUBT) continue;
        Precedent *precedent = precedent_for(precedents, run, race);
        if (needs_experiment(precedent) && replays && (reads[i] = enter_read(&experiment, race))) continue;
        race->harm = precedent->harm == HARM_IN_DOUBT ? harm_untried(race) : precedent->harm;
    }
    ReadSet decisive = experiment.read_count ? carry_out(&experiment, run, snapshot) : 0;
    for (size_t i = 0; i < conflicts->race_count; i++) {
        Race *race = &conflicts->races[i];
        if (!reads[i]) continue;
        if (decisive & reads[i]) race->harm = HARM_REAL;
        else if (experiment.waits & reads[i]) race->harm = harm_of_wait(&experiment, race, reads[i]);
        else race->harm = harm_of_read(&experiment, reads[i]);
        precedent_for(precedents, run, race)->harm = race->harm;
    }
    experiment_free(&experiment);
}
