#!/usr/bin/env bash
# Grades a class as a job array on a real Slurm of two nodes, and compares the marks with those of a plain run.
# Run it as root from the project's root, with Debian's slurmctld, slurmd, slurm-client, munge and iproute2 installed.
# The daemons get namespaces of their own, with only a loopback, and end with this script.
if [ -z "${OWN_NETWORK-}" ]; then
    OWN_NETWORK=yes exec unshare --net --uts --mount --pid --fork --mount-proc bash "$0"
fi
# shellcheck source=grader/dev/tests/class/lib.sh
. grader/dev/tests/class/lib.sh
make_small_workbook
slurm=$scratch/slurm in="$scratch/sub missions" out="$scratch/on slurm"
export SLURM_CONF=$slurm/slurm.conf

start_slurm() {
    hostname localhost
    ip link set lo up
    ip address add 127.0.0.2/8 dev lo # The resolver offers no address to a machine that has only 127.0.0.1.
    mount -t tmpfs none /sys/fs/cgroup
    mkdir -p "$slurm"/{state,one,two}
    chmod 711 "$scratch"
    mungekey --create --keyfile "$slurm/key"
    munged --force --key-file "$slurm/key" --socket "$slurm/munge" --pid-file "$slurm/munge.pid" \
        --log-file "$slurm/munge.log" --seed-file "$slurm/munge.seed"
    echo CgroupPlugin=cgroup/v1 >"$slurm/cgroup.conf"
    cat >"$SLURM_CONF" <<END
ClusterName=test
SlurmctldHost=localhost(127.0.0.1)
AuthInfo=socket=$slurm/munge
StateSaveLocation=$slurm/state
SlurmctldPidFile=$slurm/controller.pid
SlurmctldLogFile=$slurm/controller.log
SlurmdSpoolDir=$slurm/%n
SlurmdPidFile=$slurm/%n.pid
SlurmdLogFile=$slurm/%n.log
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
SlurmdParameters=config_overrides
NodeName=one NodeHostname=localhost NodeAddr=127.0.0.1 Port=17001 CPUs=1
NodeName=two NodeHostname=localhost NodeAddr=127.0.0.1 Port=17002 CPUs=1
PartitionName=all Nodes=one,two Default=YES
END
    slurmctld && slurmd -N one && slurmd -N two
}

write_class() {
    for i in {1..7}; do
        case $((i % 3)) in
        0) cat "$solution" ;;
        1) starting_with "if (n > 99) n = $i;" ;;
        2) cat "starter/$lesson/subtract-images.cu" ;;
        esac | put "$in/student_${i}_900${i}_subtract-images.cu"
        echo "Student $i,$i,"
    done | sed '1i Student,ID,Homework (1)' >"$scratch/export.csv"
}

merges_to_the_same_gradebook() {
    local options=("$in" --seed 7 --gradebook "$scratch/export.csv")
    exits 0 class "${options[@]}" --out "$scratch/plain"
    exits 0 class "${options[@]}" --out "$out" --slurm 3
    says "grades them in 3 parts"
    for _ in {1..300}; do [ -z "$(squeue --noheader)" ] || sleep 1; done
    output=$(cat "$out"/slurm/*.log)
    says "Grading 3 of 3 answers"
    says "7 of 7 students have a mark"
    for made in grades.csv gradebook.csv results feedback index.html; do diff -r "$scratch/plain/$made" "$out/$made"; done
    output=$(scontrol --oneliner show job | grep warpbook-part)
    says " NodeList=one"
    says " NodeList=two"
}

start_slurm >"$scratch/start.log" 2>&1 || { cat "$scratch/start.log" "$slurm"/*.log; exit 2; }
write_class
check "$(sbatch --version) merges to the same gradebook" merges_to_the_same_gradebook | tee "$scratch/report"
grep -q '^ok' "$scratch/report" || { tail "$slurm"/*.log; exit 1; }
