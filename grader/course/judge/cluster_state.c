#include "course/judge/cluster_state.h"
#include "course/judge/trial_outcome.h"
#include <stdlib.h>
#include <string.h>

static _Noreturn void refuse(Trial *trial, const char *problem) {
    trial_broken(trial, "The \"cluster\" of case \"%s\" is malformed: %s.", trial->c->name, problem);
}

// `list` is a value of CUDA_VISIBLE_DEVICES, or NULL for every card.
static void load_visible(Trial *trial, Seat *seat, const char *list, int cards) {
    int *visible = seat->cards, *count = &seat->card_count;
    while (!list && *count < cards) visible[*count] = *count, ++*count;
    for (char *end; list && *list; list = end + (*end == ',')) {
        long card = strtol(list, &end, 10);
        if (end == list || card < 0 || card >= cards || *count == cards)
            refuse(trial, "\"visible\" must list cards that the node has");
        visible[(*count)++] = (int)card;
    }
}

static void load_node(Trial *trial, json_t *description, int node) {
    Cluster *cluster = trial->cluster;
    json_t *ranks = NULL, *visible = NULL;
    const char *name = NULL;
    json_error_t error;
    int cards = 0;
    if (json_unpack_ex(description, &error, JSON_STRICT, "{s:i, s:o, s?s, s?o}", "gpus", &cards, "ranks", &ranks,
                       "name", &name, "visible", &visible))
        refuse(trial, error.text);
    if (cards < 0 || cards > MAX_CARDS) refuse(trial, "a node has from 0 to 8 \"gpus\"");
    if (!json_array_size(ranks)) refuse(trial, "every node needs a list of \"ranks\"");
    if (visible && json_array_size(visible) != json_array_size(ranks))
        refuse(trial, "\"visible\" needs a string for each of the node's ranks");
    cluster->cards_on_node[node] = cards;
    for (size_t i = 0, count = json_array_size(ranks); i < count; i++) {
        json_int_t rank = json_integer_value(json_array_get(ranks, i));
        if (rank < 0 || rank >= MAX_RANKS || (i > 0 && rank <= json_integer_value(json_array_get(ranks, i - 1))) ||
            cluster->board.seats[rank].local_size)
            refuse(trial, "ranks go from 0 to 15, each on one node, in rising order");
        const char *list = json_string_value(json_array_get(visible, i));
        Seat *seat = &cluster->board.seats[rank];
        *seat = (Seat){.node = node, .local_rank = (int)i, .local_size = (int)count, .has_visible = list != NULL};
        if (name) snprintf(seat->host, sizeof seat->host, "%s", name);
        else snprintf(seat->host, sizeof seat->host, "node%d", node + 1);
        snprintf(seat->visible, sizeof seat->visible, "%s", list ? list : "");
        load_visible(trial, seat, list, cards);
        cluster->board.rank_count++;
    }
}

// The real cards that we may use, as CUDA_VISIBLE_DEVICES would name them.
static Strings real_cards(void) {
    Strings cards = {0};
    const char *allowed = getenv("CUDA_VISIBLE_DEVICES");
    OWNED char *list = allowed ? format("%s", allowed) : NULL;
    for (char *rest = list, *card; (card = strsep(&rest, ","));) STRINGS_ADD(&cards, card);
    for (int card = 0; !allowed && card < gpu_card_count(); card++) strings_add(&cards, "%d", card);
    return cards;
}

static void place_on_real_cards(Trial *trial) {
    Cluster *cluster = trial->cluster;
    Strings cards = real_cards();
    if (cluster->node_count > 1)
        trial_skip(trial, format("it needs %d nodes, and this machine is one", cluster->node_count));
    int needed = cluster->cards_on_node[0];
    if ((size_t)needed > cards.count)
        trial_skip(trial,
                   format("it needs %d GPU%s, and this machine has %zu", needed, needed == 1 ? "" : "s", cards.count));
    for (int rank = 0; rank < trial->ranks; rank++) {
        Seat *seat = &cluster->board.seats[rank];
        if (!seat->card_count) trial_skip(trial, "it needs a rank with no GPU");
        Text list = {0};
        for (int i = 0; i < seat->card_count; i++) text_add(&list, "%s%s", i ? "," : "", cards.items[seat->cards[i]]);
        seat->has_visible = true;
        snprintf(seat->visible, sizeof seat->visible, "%s", text_string(&list));
        text_free(&list);
    }
    strings_free(&cards);
}

void cluster_load(Trial *trial) {
    Cluster *cluster = trial->cluster = allocate(1, sizeof *cluster);
    size_t nodes = json_array_size(trial->c->cluster);
    if (nodes < 1 || nodes > MAX_NODES) refuse(trial, "every case of an MPI exercise needs a list of 1 to 8 nodes");
    cluster->node_count = (int)nodes;
    for (int node = 0; node < cluster->node_count; node++)
        load_node(trial, json_array_get(trial->c->cluster, node), node);
    trial->ranks = cluster->board.rank_count;
    for (int rank = 0; rank < trial->ranks; rank++)
        if (!cluster->board.seats[rank].local_size) refuse(trial, "a rank is left out");
    if (!trial_is_virtual(trial)) place_on_real_cards(trial);
}

static const Seat *seat_of(const Trial *trial, int rank) { return &trial->cluster->board.seats[rank]; }

int cluster_ranks(const Trial *trial) { return trial->ranks; }
int cluster_node_of(const Trial *trial, int rank) { return seat_of(trial, rank)->node; }
const char *cluster_host_of(const Trial *trial, int rank) { return seat_of(trial, rank)->host; }
int cluster_cards_of(const Trial *trial, int rank) { return trial->cluster->cards_on_node[seat_of(trial, rank)->node]; }
void cluster_take_turns(Trial *trial) { trial->cluster->board.takes_turns = trial_is_virtual(trial); }
void cluster_buffer_nothing(Trial *trial) { trial->cluster->board.buffers_nothing = true; }

void cluster_fail_call(Trial *trial, const Call *call, int error) {
    trial_fail_call(trial, call->number, error);
    trial->setup.failing_rank = call->rank;
}

bool cluster_sees(const Trial *trial, int rank, int card) {
    for (int i = 0; i < seat_of(trial, rank)->card_count; i++)
        if (seat_of(trial, rank)->cards[i] == card) return true;
    return false;
}

long long cluster_result(Trial *trial, int rank, const char *name) {
    return trial_result_slot(trial, rank, name)->integer;
}

const Call *cluster_next_call(const Trial *trial, int rank, const Call *call) {
    const Call *calls = trial->report->calls;
    for (call = call ? call + 1 : calls; call < calls + trial->report->call_count; call++)
        if (call->rank == rank) return call;
    return NULL;
}

void cluster_place_call(Trial *trial, Call *call) {
    const Seat *seat = seat_of(trial, call->rank);
    // The log has a device only for the calls that need a context.
    bool has_device = call->kind != CALL_OTHER && call->kind != CALL_LAST_ERROR && !call->error;
    call->device =
        has_device && call->device >= 0 && call->device < seat->card_count ? seat->cards[call->device] : NO_CARD;
    call->made_context = call->device != NO_CARD;
    for (const Call *earlier = NULL;
         call->made_context && (earlier = cluster_next_call(trial, call->rank, earlier)) != call;)
        call->made_context = earlier->device != call->device;
}

int cluster_card_used(const Trial *trial, int rank) {
    int launched = NO_CARD, allocated = NO_CARD;
    for (const Call *call = NULL; (call = cluster_next_call(trial, rank, call));) {
        if (call->kind == CALL_LAUNCH && !call->error) launched = call->device;
        if (call->kind == CALL_ALLOCATE && !call->error) allocated = call->device;
    }
    return launched != NO_CARD ? launched : allocated;
}

// Adds " rank 1" or " ranks 1, 3" for those that used the card, and returns how many did.
static int list_users(const Trial *trial, int node, int card, Text *line) {
    Text ranks = {0};
    int count = 0;
    for (int rank = 0; rank < trial->ranks; rank++)
        if (cluster_node_of(trial, rank) == node && cluster_card_used(trial, rank) == card)
            text_add(&ranks, "%s%d", count++ ? ", " : "", rank);
    if (line && count) text_add(line, " rank%s %s", count > 1 ? "s" : "", text_string(&ranks));
    text_free(&ranks);
    return count;
}

int cluster_card_users(const Trial *trial, int rank, int card) {
    return list_users(trial, cluster_node_of(trial, rank), card, NULL);
}

static void note_node(Trial *trial, const Seat *first, int name_width) {
    Text line = {0};
    text_add(&line, "  %-*s ", name_width, first->host);
    for (int card = 0; card < trial->cluster->cards_on_node[first->node]; card++) {
        text_add(&line, " [GPU %d:", card);
        text_add(&line, list_users(trial, first->node, card, &line) ? "]" : " idle]");
    }
    if (list_users(trial, first->node, NO_CARD, NULL)) text_add(&line, " on no GPU:");
    list_users(trial, first->node, NO_CARD, &line);
    trial_note(trial, "%s", text_string(&line));
    text_free(&line);
}

void cluster_note_map(Trial *trial) {
    int name_width = 0;
    for (int rank = 0; rank < trial->ranks; rank++)
        if ((int)strlen(seat_of(trial, rank)->host) > name_width) name_width = (int)strlen(seat_of(trial, rank)->host);
    trial_note(trial, "Where the ranks ran:");
    for (int node = 0; node < trial->cluster->node_count; node++)
        for (const Seat *seat = seat_of(trial, 0); seat < seat_of(trial, trial->ranks); seat++)
            if (seat->node == node && seat->local_rank == 0) note_node(trial, seat, name_width);
}
