package job

import (
	"fmt"
	"net"
	"os"
	"strconv"
	"syscall"
	"time"

	"github.com/weftmpi/weft/internal/control"
	"github.com/weftmpi/weft/internal/pmi"
)

const dialTimeout = 30 * time.Second

// taskCounts are the variables in which launchers say how many copies they started.
var taskCounts = []struct{ variable, launcher string }{
	{"OMPI_COMM_WORLD_SIZE", "Open MPI's mpirun"},
	{"SLURM_STEP_NUM_TASKS", "srun without --mpi=pmi2"},
	{pmi.SizeVariable, "a launcher"},
}

// Join enters the job that the launcher started, or makes a job of one if there is no launcher. It
// hides the launcher from this process's children, so that each gets a world of its own. Under gorun,
// the process ends from now on if gorun does.
func Join() (*Job, error) {
	j := &Job{size: 1}
	var err error
	switch {
	case os.Getenv(pmi.FDVariable) != "":
		err = j.inherit()
	case os.Getenv(pmi.PortVariable) != "":
		err = j.dial()
	default:
		if err := checkAlone(); err != nil {
			return nil, err
		}
		return j, nil
	}
	if err == nil && (j.rank < 0 || j.rank >= j.size) {
		err = fmt.Errorf("the launcher made this rank %d of %d", j.rank, j.size)
	}
	if err == nil {
		err = j.pmi.Init()
	}
	if err != nil {
		return nil, fmt.Errorf("joining the job: %w", err)
	}
	for _, name := range []string{pmi.FDVariable, pmi.RankVariable, pmi.PortVariable, pmi.IDVariable, control.FDVariable} {
		os.Unsetenv(name)
	}
	for _, count := range taskCounts {
		os.Unsetenv(count.variable)
	}
	return j, nil
}

func checkAlone() error {
	for _, count := range taskCounts {
		if n, _ := strconv.Atoi(os.Getenv(count.variable)); n > 1 {
			return fmt.Errorf("%s started %d copies of this program (%s) but offers no PMI-1, so they cannot find each other: "+
				"start it with gorun, srun --mpi=pmi2 or mpiexec.hydra", count.launcher, n, count.variable)
		}
	}
	return nil
}

func (j *Job) inherit() (err error) {
	if j.rank, err = number(pmi.RankVariable); err != nil {
		return err
	}
	if j.size, err = number(pmi.SizeVariable); err != nil {
		return err
	}
	conn, err := socket(pmi.FDVariable)
	if err != nil {
		return err
	}
	if os.Getenv(control.FDVariable) != "" {
		stream, err := socket(control.FDVariable)
		if err != nil {
			return err
		}
		j.control = control.NewConn(stream)
		go j.watch()
	}
	j.conn, j.pmi = conn, pmi.NewClient(conn, j.control != nil)
	return nil
}

func (j *Job) dial() error {
	id, err := number(pmi.IDVariable)
	if err != nil {
		return err
	}
	conn, err := net.DialTimeout("tcp", os.Getenv(pmi.PortVariable), dialTimeout)
	if err != nil {
		return fmt.Errorf("%s: %w", pmi.PortVariable, err)
	}
	j.conn, j.pmi = conn, pmi.NewClient(conn, false)
	j.rank, j.size, err = j.pmi.Identify(id)
	return err
}

func number(variable string) (int, error) {
	n, err := strconv.Atoi(os.Getenv(variable))
	if err != nil {
		return 0, fmt.Errorf("%s=%q: want a number", variable, os.Getenv(variable))
	}
	return n, nil
}

// socket takes over the inherited socket that a variable names.
func socket(variable string) (*os.File, error) {
	fd, err := number(variable)
	if err != nil {
		return nil, err
	}
	if _, err := syscall.GetsockoptInt(fd, syscall.SOL_SOCKET, syscall.SO_TYPE); err != nil {
		return nil, fmt.Errorf("%s=%d: %w; whatever stands between the launcher and this program must leave that descriptor open",
			variable, fd, err)
	}
	syscall.CloseOnExec(fd)
	if variable == pmi.FDVariable {
		trustSiblings(fd)
	}
	_ = syscall.SetNonblock(fd, true) // a wait then needs no thread of its own, but works either way
	return os.NewFile(uintptr(fd), variable), nil
}
