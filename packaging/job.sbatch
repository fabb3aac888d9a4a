#!/bin/sh
# Runs a Weft program under Slurm:   sbatch job.sbatch ./solver -size 100
# Build it first, with `go build`, in a place that all nodes can read.
#SBATCH --job-name=weft
#SBATCH --nodes=2
#SBATCH --ntasks-per-node=8
#SBATCH --time=00:30:00

: "${1:?no program to run: sbatch job.sbatch PROGRAM [ARGS]}"

# In Slurm 22.05, srun does not inherit sbatch's --cpus-per-task.
[ -z "${SLURM_CPUS_PER_TASK-}" ] || export SRUN_CPUS_PER_TASK="$SLURM_CPUS_PER_TASK"

# Go would size itself for the whole node. One spare thread lets transfers go on while a rank computes.
export GOMAXPROCS=$((${SLURM_CPUS_PER_TASK:-1} + 1))

# These stand for gorun's flags; docs/gorun.md lists them all.
#export WEFT_IFACE=eth0
#export WEFT_PROFILE=1

exec srun --mpi=pmi2 --kill-on-bad-exit "$@"
