#!/usr/bin/env bash
# MPI exercises: what a rank sees of its node, how a job's ending is told, and machines that lack a library.
# shellcheck source=grader/dev/tests/lib.sh
. grader/dev/tests/lib.sh

solutions=solutions/05-mpi-device-binding

# ring_with [HEADER]...: makes an answer to pass-along that first runs the statements on standard input. They start at line 101.
ring_with() {
    mkdir -p "$scratch/answer"
    {
        printf '#include <%s.h>\n' assert string unistd sys/utsname "$@"
        sed 's/^void pass_along/static void pass_it/' $solutions/pass-along.cu
        echo 'void pass_along(float *values, int n) { int rank; MPI_Comm_rank(MPI_COMM_WORLD, &rank);'
        echo '#line 101'
        cat
        echo 'pass_it(values, n); }'
    } >"$scratch/answer/pass-along.cu"
}

grade_ring() { "$warpbook" grade 5/pass-along --backend virtual --from "$scratch/answer" --case "${1:-three ranks}"; }

# Every process that a run starts works in its scratch folder.
nothing_is_left() {
    same "$(find /proc/[0-9]*/cwd -maxdepth 0 -lname "$scratch/runs/*" 2>/dev/null)" ""
    same "$(ls -A "$scratch/runs")" ""
}
mkdir "$scratch/runs"
export TMPDIR=$scratch/runs

every_way_of_asking_agrees() {
    ring_with arpa/inet fcntl netdb <<'END'
char name[MPI_MAX_PROCESSOR_NAME], other[256] = ""; int length, local_rank, local_size; MPI_Comm node; struct utsname u;
MPI_Get_processor_name(name, &length);
gethostname(other, sizeof other); assert(!strcmp(name, other));
uname(&u); assert(!strcmp(name, u.nodename));
fscanf(fopen("/etc/hostname", "r"), "%s", other); assert(!strcmp(name, other));
auto holds_name = [&](FILE *file) { char word[256] = ""; fscanf(file, "%s", word); return !strcmp(name, word); };
for (const char *path : {"/etc/hostname", "/proc/sys/kernel/hostname"}) {
    std::string line; std::ifstream(path) >> line; assert(line == name);
    assert(holds_name(fdopen(open(path, O_RDONLY), "r")) && holds_name(fdopen(open64(path, O_RDONLY), "r")));
    assert(holds_name(fdopen(openat(AT_FDCWD, path, O_RDONLY), "r")) && holds_name(freopen(path, "r", stdin)));
}
for (const char *command : {"hostname", "/bin/hostname -s", "uname -n", "uname -a | cut -d ' ' -f 2", "cat /etc/hostname"}) {
    FILE *pipe = popen(command, "r"); assert(holds_name(pipe)); pclose(pipe);
}
assert(!system((std::string("test $(hostname) = ") + name).c_str()));
MPI_Info_get(MPI_INFO_ENV, "host", 255, other, &length); assert(length && !strcmp(name, other));
struct addrinfo hints = {AI_CANONNAME}, *found; assert(!getaddrinfo(name, NULL, &hints, &found));
assert(!strcmp(name, found->ai_canonname) && !strcmp(name, gethostbyname(name)->h_name)); freeaddrinfo(found);
assert(gethostbyname(name)->h_addr[3] == name[4] - '0');
MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &node);
MPI_Comm_rank(node, &local_rank); assert(local_rank == atoi(getenv("OMPI_COMM_WORLD_LOCAL_RANK")));
MPI_Comm_size(node, &local_size); assert(local_size == atoi(getenv("OMPI_COMM_WORLD_LOCAL_SIZE")));
printf("%d is %d of %d on %s\n", rank, local_rank, local_size, name);
END
    sed -i '1i #include <fstream>' "$scratch/answer/pass-along.cu"
    exits 0 grade_ring "two nodes, and a short message"
    says "0 is 0 of 1 on node1"
    says "1 is 0 of 1 on node2"
    exits 0 grade_ring
    says "2 is 2 of 3 on node1"
}

the_map_shows_real_cards() {
    exits 0 "$warpbook" grade 5/split-by-node --backend virtual --from solutions --json "$scratch/map.json" \
        --case "CUDA_VISIBLE_DEVICES set for each rank"
    output=$(jq -r '.exercises[0].cases[0].notes' "$scratch/map.json")
    says "node1 [GPU 0: rank 1] [GPU 1: idle] [GPU 2: rank 0] [GPU 3: idle]"
    says "node2 [GPU 0: idle] [GPU 1: rank 3] [GPU 2: idle] [GPU 3: rank 2]"
}

a_deadlock_names_each_call() {
    ring_with <<'END'
if (rank == 0) MPI_Barrier(MPI_COMM_WORLD);
if (rank == 1) MPI_Recv(&n, 1, MPI_INT, 2, 7, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
return;
END
    exits 1 grade_ring
    says "[deadlock]"
    says "Rank 0: waiting in MPI_Barrier at line 101."
    says "Rank 1: waiting in MPI_Recv from rank 2 at line 102."
    says "Rank 2: back from your function"
    nothing_is_left
}

# A stopped rank stands for one that a busy machine does not schedule.
waiting_is_no_deadlock() {
    ring_with <<'END'
if (rank == 1) usleep(500000);
if (rank == 2 && fork() == 0) { usleep(300000); kill(getppid(), SIGSTOP); usleep(500000); kill(getppid(), SIGCONT); _exit(0); }
MPI_Barrier(MPI_COMM_WORLD);
int bytes = 48 << 20; char *large = rank < 2 ? (char *)malloc(bytes) : NULL;
if (rank == 0) MPI_Send(large, bytes, MPI_CHAR, 1, 7, MPI_COMM_WORLD);
if (rank == 1) MPI_Recv(large, bytes, MPI_CHAR, 0, 7, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
END
    sed -i '1i #include <signal.h>' "$scratch/answer/pass-along.cu"
    exits 0 grade_ring
}

# Each round sends two numbers to the next rank. The second buffer is free again as soon as its own send is over.
every_way_of_completing_delivers() {
    ring_with <<'END'
auto complete = [](int way, MPI_Request *q) {
    int done = 0, which; MPI_Status *none = MPI_STATUS_IGNORE;
    while (!done) switch (way) {
        case 0: MPI_Test(q, &done, none); break;
        case 1: MPI_Testall(1, q, &done, none); break;
        case 2: MPI_Testany(1, q, &which, &done, none); break;
        case 3: MPI_Testsome(1, q, &done, &which, none); break;
        case 4: MPI_Waitsome(1, q, &done, &which, none); break;
        case 5: done = !MPI_Waitany(1, q, &which, none); break;
        case 6: done = !MPI_Wait(q, none); break;
        default: MPI_Request_get_status(*q, &done, none);
    }
};
for (int way = 0; way < 10; way++) {
    int sent[2] = {way, 10 + way}, got[2] = {-1, -1}; MPI_Request q[4];
    for (int i = 0; i < 2; i++) MPI_Irecv(got + i, 1, MPI_INT, (rank + 2) % 3, i + 7, MPI_COMM_WORLD, q + i);
    MPI_Barrier(MPI_COMM_WORLD);
    for (int i = 0; i < 2; i++) (way % 2 ? MPI_Irsend : MPI_Isend)(sent + i, 1, MPI_INT, (rank + 1) % 3, i + 7, MPI_COMM_WORLD, q + 2 + i);
    for (int i = 1; i >= 0; i--) { complete(way, q + 2 + i); sent[i] = -2; complete(way, q + i); }
    assert(got[0] == way && got[1] == 10 + way);
    got[0] = 99;
    if (way == 7) MPI_Waitall(4, q, MPI_STATUSES_IGNORE);
    if (way == 8) for (MPI_Request &request : q) MPI_Request_free(&request);
    assert(got[0] == 99);
}
END
    exits 0 grade_ring
}

# ends_as STATEMENT TEXT...: rank 1 runs the statement while the others wait for it.
ends_as() {
    ring_with <<<"if (rank == 1) $1"
    exits 1 grade_ring
    for text in "${@:2}"; do says "$text"; done
    nothing_is_left
}

a_batch_job_changes_nothing() {
    ring_with <<<'assert(!getenv("SLURM_LOCALID"));'
    SLURM_JOBID=7 SLURM_NODELIST=nowhere SLURM_LOCALID=0 OMPI_MCA_btl=nonesuch CUDA_VISIBLE_DEVICES=5 exits 0 grade_ring
}

no_root_and_no_network() {
    ring_with <<<'assert(getuid() == 4321);'
    exits 0 bwrap --dev-bind / / --unshare-user --uid 4321 --unshare-net \
        "$warpbook" grade 5/pass-along --backend virtual --from "$scratch/answer" --case "three ranks"
}

# A copy of the command and of lesson 5 alone: the user sandbox refuses a workbook whose solutions others can read.
copy=$scratch/copy
mkdir -p "$copy"/{build,lessons,starter}
cp -a build/bin build/lib "$copy/build"
cp -r lessons/05-mpi-device-binding lessons/include "$copy/lessons"
chmod -R a+rX "$scratch"
class_in_copy() { (cd "$copy" && build/bin/warpbook class "$@"); }
mkdir -m 700 "$scratch/secret"

# The student's answer deadlocks in one exercise, and is right in another.
works_in_the_sandbox() {
    local student=$scratch/secret/class-$1/student
    mkdir -p "$student"
    cp lessons/05-mpi-device-binding/pass-along/.original "$student/pass-along.cu"
    cp $solutions/bind-first.cu "$student"
    exits 0 class_in_copy "$scratch/secret/class-$1" --out "$scratch/secret/out-$1" --backend virtual --sandbox "$1" \
        --lesson 5/pass-along --lesson 5/bind-first
    same "$(tail -n 1 "$scratch/secret/out-$1/grades.csv" | tr -d '\r' | sed 's/.*,//')" 5
    grep -rqF "Rank 2: waiting in MPI_Send to rank 0 at line" "$scratch/secret/out-$1"
    nothing_is_left
}

# Returns a PATH that has every program but those whose names match.
path_without() {
    local bin folder folders
    bin=$(mktemp -d "$scratch/bin.XXXX")
    IFS=: read -ra folders <<<"$PATH"
    for folder in "${folders[@]}"; do cp -sn "$folder"/* "$bin" 2>/dev/null || true; done
    find "$bin" -name "$1" -delete
    echo "$bin"
}

missing_mpi_is_the_set_ups_fault() {
    for missing in 'mpi*' mpirun; do
        PATH=$(path_without "$missing") exits 2 "$warpbook" grade 5/bind-first --backend virtual --from solutions
        says "make setup lesson5"
        lacks FAIL
    done
    PATH=$(path_without 'mpi*') exits 0 "$warpbook" grade 0/subtract-images --backend virtual --from solutions
    same "$(ldd "$warpbook" | grep -E 'libmpi|libgmp')" ""
}

crashes_before_main() {
    ring_with </dev/null
    echo 'static int early = *(volatile int *)0;' >>"$scratch/answer/pass-along.cu"
    exits 1 grade_ring
    says "[crash]"
}

missing_gmp_is_the_set_ups_fault() {
    mkdir "$scratch/no-gmp"
    echo '#include <not-installed/gmp.h>' >"$scratch/no-gmp/gmp.h"
    CPATH=$scratch/no-gmp WARPBOOK_CACHE=$scratch/cache exits 2 \
        "$warpbook" grade 6/export-words --backend virtual --from solutions
    says "make setup lesson6"
    lacks FAIL
}

check "every way of asking about the node agrees" every_way_of_asking_agrees
check "the map shows the cards behind CUDA_VISIBLE_DEVICES" the_map_shows_real_cards
check "a deadlock names each rank's last call" a_deadlock_names_each_call
check "a slow rank and a long message are no deadlock" waiting_is_no_deadlock
check "every way of completing a transfer delivers it, and frees its buffer" every_way_of_completing_delivers
check "a rank that crashes" ends_as '*(volatile int *)0 = 1;' "[crash]" "pass-along.cu:101"
check "a rank that crashes before main" crashes_before_main
check "a rank that exits" ends_as 'exit(0);' "Rank 1 exited, with status 0"
check "a rank that aborts the job" ends_as 'MPI_Abort(MPI_COMM_WORLD, 3);' "Rank 1 called MPI_Abort" "pass-along.cu:101"
check "a rank that MPI ends" ends_as 'MPI_Comm_size(MPI_COMM_NULL, &n);' "in MPI_Comm_size: MPI_ERR_COMM" "pass-along.cu:101"
check "a rank that finalizes early" ends_as 'MPI_Finalize();' "Rank 1 called MPI_Finalize" "pass-along.cu:101"
check "a rank that starts MPI again" ends_as 'MPI_Init(NULL, NULL);' "Rank 1 called MPI_Init" "pass-along.cu:101"
check "a rank that changes what it is sending" ends_as '{ MPI_Request r; int a = 1, b;
    MPI_Isend(&a, 1, MPI_INT, 1, 7, MPI_COMM_WORLD, &r); a++;
    MPI_Recv(&b, 1, MPI_INT, 1, 7, MPI_COMM_WORLD, MPI_STATUS_IGNORE); MPI_Wait(&r, MPI_STATUS_IGNORE); }' \
    "Rank 1 changed or freed" "pass-along.cu:102"
check "a rank that asks once about a receive, and takes no for yes" ends_as '{ MPI_Request r; int done; static int b;
    MPI_Irecv(&b, 1, MPI_INT, 0, 7, MPI_COMM_WORLD, &r); MPI_Request_get_status(r, &done, MPI_STATUS_IGNORE); }' \
    "Rank 1 started this transfer, and never waited" "pass-along.cu:102"
check "a rank that never comes" ends_as 'pause();' "[endless-loop]" "Rank 0: waiting in MPI_Sendrecv" "Rank 1: running"
check "a batch job's variables change nothing" a_batch_job_changes_nothing
if bwrap --dev-bind / / --unshare-user --unshare-net true 2>/dev/null; then
    check "ranks need no root and no network" no_root_and_no_network
else
    skip "ranks need no root and no network" "bubblewrap cannot make namespaces here"
fi
for mode in bubblewrap landlock user; do
    if class_in_copy --check-sandbox --sandbox "$mode" >/dev/null 2>&1; then
        check "ranks run in the $mode sandbox" works_in_the_sandbox "$mode"
    else
        skip "ranks run in the $mode sandbox" "this machine does not allow it"
    fi
done
check "missing MPI is the set-up's fault" missing_mpi_is_the_set_ups_fault
check "missing GMP is the set-up's fault" missing_gmp_is_the_set_ups_fault
