package peer

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/weftmpi/weft/bench/launch"
	"github.com/weftmpi/weft/internal/shell"
	"github.com/weftmpi/weft/launcher/hosts"
)

// install makes a library whose launcher prints banner, and whose compiler fails.
func install(t *testing.T, folder, suffix, banner string) {
	require.NoError(t, os.MkdirAll(folder, 0o700))
	require.NoError(t, os.WriteFile(filepath.Join(folder, "mpicc"+suffix), []byte("#!/bin/sh\necho no mpi.h; exit 1"), 0o700))
	require.NoError(t, os.WriteFile(filepath.Join(folder, "mpiexec"+suffix), []byte("#!/bin/sh\necho "+shell.Quote(banner)), 0o700))
}

func TestFind(t *testing.T) {
	debian, prefix, other := t.TempDir(), t.TempDir(), t.TempDir()
	install(t, debian, "", "mpiexec (OpenRTE) 4.1.4")
	install(t, debian, ".openmpi", "mpiexec.openmpi (OpenRTE) 4.1.4")
	install(t, debian, ".mpich", "HYDRA build details:\n    Version:    4.0.2")
	install(t, prefix+"/bin", "", "mpiexec (Open MPI) 5.0.11")
	install(t, other, "", "Some Other MPI 2021")

	peers, err := Find(t.Context(), []string{prefix}, other+":"+debian)
	require.NoError(t, err)
	var found []string
	for _, p := range peers {
		found = append(found, p.Name(), p.compiler)
	}
	assert.Equal(t, []string{
		"openmpi-5.0.11", prefix + "/bin/mpicc", "openmpi-4.1.4", debian + "/mpicc.openmpi", "mpich-4.0.2", debian + "/mpicc.mpich",
	}, found)
	assert.ErrorContains(t, peers[0].Build(t.Context(), t.TempDir()), "no mpi.h")

	_, err = Find(t.Context(), []string{other}, "")
	assert.ErrorContains(t, err, other+" has no mpicc")
}

func TestPeersChooseTheirOwnNetworkBetweenRealHosts(t *testing.T) {
	job := Job{Cluster: launch.Unspecified, Hosts: []hosts.Host{{Name: "a", Slots: 2}, {Name: "b", User: "u", Slots: 1}}}
	for family, want := range map[family]string{
		openMPI: "mpiexec --allow-run-as-root --oversubscribe --bind-to core:overload-allowed -H a:2,u@b:1 -n 3 twin",
		mpich:   "mpiexec -bind-to core -hosts a:2,u@b:1 -n 3 twin",
	} {
		command, err := (&Peer{family: family, version: "5.0", launcher: "mpiexec", twin: "twin"}).Command(job)
		require.NoError(t, err)
		assert.Equal(t, want, command.String())
	}
}
