// What the virtual GPU knows of its cards and of the processes that use them. Private to this folder.
//
// Copies and launches are queued, and run in order of queueing once the host waits for them. That is one of the
// schedules that a real card could choose; vector clocks say which others it could, and hazards.c judges by those.
#pragma once
#include "base/memory.h"
#include "gpu/engine/launch.h"
#include "gpu/headers/driver_types.h"
#include "gpu/server/clock.h"
#include "gpu/server/server.h"
#include "gpu/server/sites.h"

// Exercises' judges link against the command, and must not meet these names.
#pragma GCC visibility push(hidden)

enum { MAX_CARDS = 32, MAX_PROCESSES = 128, MAX_LANES = 1024, LIMIT_COUNT = cudaLimitPersistingL2CacheSize + 1 };

typedef struct Process Process;
typedef struct Context Context;
typedef struct Footprint Footprint;
typedef uint64_t Nanoseconds; // of simulated time

typedef struct {
    Context *context; // NULL once destroyed
    Site destroyed_at;
    int number;      // as the report gives it
    uint32_t thread; // whose cudaStreamPerThread it is, or 0
    unsigned flags;
    int priority;
    size_t lane;
    Clock clock; // its work so far, and all that came before that
    Nanoseconds free_at;
} Stream;

typedef struct {
    Context *context; // NULL once destroyed
    Site destroyed_at, recorded_at;
    unsigned flags;
    Clock clock;     // empty until recorded
    int record_call; // its index in the log
    Nanoseconds time;
} Event;

typedef struct {
    const Kernel *kernel;
    int max_dynamic_shared, carveout;
} KernelSettings;

// One process's use of one card.
struct Context {
    int card; // the node's own number for it
    bool active, was_reset, has_printed, has_launched;
    size_t first_allocation; // none of its own has a lower id
    unsigned flags;
    cudaError_t fault; // sticky: every later call that needs the card gets it
    size_t limits[LIMIT_COUNT];
    int preferences[PREFERENCE_COUNT];
    uint64_t peers; // a bit for each card
    Stream *default_stream;
    Clock blocking_work, all_work; // the first leaves out non-blocking streams
    Nanoseconds blocking_free_at;
    DeviceCode *code;
    Module **modules;
    size_t module_count;
    KernelSettings *settings;
    size_t settings_count;
};

// What the runtime adds to an Allocation, as its `user`. Variables and memory from malloc in a kernel have none.
typedef struct {
    const PlantedArray *planted;
    Context *context;
    size_t card_bytes; // that it takes of its card's memory
    unsigned flags;
    bool registered; // or __managed__: the bytes are in the process, and the storage is a copy for kernels
    bool exposed;    // registered, and kernels may know its address
    bool is_no_leak; // a finding has covered it
    Site freeing_at; // cudaFreeAsync is queued for it
} Block;

// One side of a copy or set.
typedef struct {
    Allocation *memory; // NULL for pageable host memory
    uint64_t address, pitch, slice_pitch;
} Side;

typedef enum { WORK_LAUNCH, WORK_COPY, WORK_SET, WORK_RECORD, WORK_WAIT, WORK_CALLBACK, WORK_FREE } WorkKind;

typedef struct Work {
    WorkKind kind;
    Context *context;
    Stream *stream;
    uint32_t number;
    Clock after; // all that must finish before it starts
    Site site;
    Nanoseconds queued_at;
    Side to, from; // WORK_FREE frees `to.memory`
    Extent extent;
    int value; // of a set
    Event *event;
    Reply callback;
    Launch launch; // owns its parameters
    LaunchRecord *record;
    struct Work *next;
} Work;

typedef struct {
    Footprint *items;
    size_t count;
} Footprints;

// A copy to the host that held bytes which nothing had written.
typedef struct {
    Site site;
    Side to, from;
} Spill;

typedef struct {
    uint32_t module;
    char *symbol;
    Allocation *memory;
} ManagedVariable;

// A missing wait that has been reported.
typedef struct {
    const Allocation *memory;
    Site site; // of the earlier work
    bool by_host;
} Clash;

enum { MAX_SPILLS = 64 };

struct Process {
    Server *server;
    int socket, file;
    // Sends an errand and waits until it is done. Returns false if it never was.
    bool (*send_errand)(Process *process, const Reply *errand);
    Mailbox *mailbox; // the process can change it at any moment: copy, then check
    bool greeted, gone, crash_explained;
    bool excused; // a call was refused, which explains memory that stays unwritten
    int id, rank, node;
    size_t failable_calls;
    int device_count;
    cudaError_t no_device_error; // what calls give when that is 0
    Context contexts[MAX_CARDS]; // by the process's own device numbers
    Text *modules;               // PTX
    size_t module_count, module_bytes;
    ManagedVariable *variables;
    size_t variable_count;

    uint8_t *arena;
    uint64_t arena_address, arena_next; // where the process has it, and the offset to allocate from
    Allocation *registered[MAX_REGISTERED];
    size_t registered_count;
    size_t failed_bytes; // of the last allocation that there was no room for
    Site failed_at;

    Stream **streams, **lanes;
    size_t stream_count, lane_count;
    int streams_numbered;
    Event **events;
    size_t event_count;
    Work *queue, *queue_end;
    const Work *running;
    size_t queued, queued_callbacks;
    uint32_t last_number, last_slept_on; // of its work; the host has slept since queueing the second
    int fruitless_polls;
    Clock host, all_work; // what the host has waited for, and could
    Nanoseconds now;
    Text printed; // by kernels, and not yet passed on
    Site printed_at;

    bool tracking; // the running work may overlap something
    Footprints current, of_work, of_host;
    size_t ranges_kept;
    Clash clashes[MAX_FINDINGS];
    size_t clash_count;
    Spill spills[MAX_SPILLS];
    size_t spill_count;
};

struct Server {
    const VgpuSetup *setup;
    const DeviceProfile *profile;
    VgpuReport *report;
    Heap *heap;
    Sites *sites;
    int control;
    size_t used_bytes[MAX_NODES][MAX_CARDS];
    Process *processes[MAX_PROCESSES];
    int process_count, greeted_count;
    bool stopped; // a limit was passed, and every process must end
    uint64_t steps;
    size_t bytes_shown; // that could have told the host what the device holds
    Site first_shown_at;
    Site *call_sites; // for each logged call
    size_t call_site_count;
};

static inline Block *block_of(const Allocation *memory) { return memory ? memory->user : NULL; }
static inline bool is_registered(const Allocation *memory) { return block_of(memory) && block_of(memory)->registered; }
static inline bool host_can_reach(const Allocation *memory) {
    return !memory || memory->kind == MEMORY_PINNED || memory->kind == MEMORY_MANAGED;
}
static inline uint64_t round_up(uint64_t value, uint64_t unit) { return (value + unit - 1) / unit * unit; }
static inline uint64_t smaller(uint64_t a, uint64_t b) { return a < b ? a : b; }
static inline uint64_t larger(uint64_t a, uint64_t b) { return a > b ? a : b; }

// server.c
// Makes a process's mailbox and arena, whose file is in `file`. Returns NULL if there is no room.
Process *process_admit(Server *server, int socket);

// errands.c: each returns false if the process is gone.
bool errand(Process *process, Reply what);
bool errand_print(Process *process, const char *text, size_t length, bool is_error);
bool errand_fetch(Process *process, uint64_t address, void *bytes, size_t count);
bool errand_store(Process *process, uint64_t address, const void *bytes, size_t count);

// wording.c
Place site_place(const Server *server, Site site);
// These return a new "file.cu:12", or "an unknown line".
char *line_text(Place place);
char *site_text(const Server *server, Site site);
// Returns a new phrase for what `address` points to: "NULL", "ordinary host memory", "`in`", ...
char *describe_pointer(const Process *process, uint64_t address);
Finding *blame(Server *server, const char *kind, Site site, const char *pattern, ...)
    __attribute__((format(printf, 4, 5)));
void blame_also(Server *server, Finding *finding, Site other); // `finding` may be NULL

// dispatch.c
Reply process_answer(Process *process, const Request *request);
// Counts work against the step limit. Returns false, having stopped the program, once that is passed.
bool server_spend(Server *server, uint64_t steps, Site site);
void server_out_of_memory(Server *server, Site site);

// contexts.c
void process_greet(Process *process, const Request *request);
cudaError_t context_open(Process *process, Context *context);
// Frees all that the context holds. Its queued work must have run.
void context_close(Process *process, Context *context, Site site);
size_t *card_used_bytes(const Process *process, const Context *context);

// memory.c
void memory_release(Process *process, Allocation *memory, Site site);
// Returns the allocation of this process, live or freed, that holds `address`, or NULL.
Allocation *memory_at(const Process *process, uint64_t address);
// Returns the last pinned or managed allocation that held `address` or lay near it, or NULL.
const Allocation *arena_nearest(const Process *process, uint64_t address);

// streams.c
Stream *stream_create(Process *process, Context *context, unsigned flags);
void stream_destroy(Stream *stream, Site site);
void event_destroy(Event *event, Site site);

// queue.c
void queue_run_all(Process *process);
// Runs the work in `until`, and lets the host know that it has finished.
void queue_wait(Process *process, const Clock *until);
void flush_printed(Process *process);

// transfer.c and execute.c run work, and return how long it took.
Nanoseconds run_copy(Process *process, const Work *work);
Nanoseconds run_set(Process *process, const Work *work);
Nanoseconds run_launch(Process *process, const Work *work);
void note_shown_to_host(Server *server, size_t bytes, Site site);
// Notes words as the host's own, whether a copy brought them or a kernel read them where the host put them.
void note_uploaded(VgpuReport *report, const Allocation *memory, uint64_t offset, uint64_t bytes);
void report_unwritten_use(Process *process, const Request *request, Site site);

// hazards.c
// Notes an access of the running work. Of `access` it needs only the allocation and the kind.
void hazards_note(Process *process, const MemoryEvent *access, uint64_t offset, uint64_t bytes);
void hazards_end_work(Process *process);
// Takes in what the mailbox says that host code touched. `polled` is an address that it keeps reading, or 0.
void hazards_read_touches(Process *process, uint64_t polled);
// Forgets the accesses that nothing can overlap any more.
void hazards_prune(Process *process);
void hazards_clear(Process *process);

// ending.c
void process_end(Process *process);

#pragma GCC visibility pop
