package binding

import (
	"os"
	"slices"
	"strings"
	"sync"
)

// info is an MPI_Info. Its keys keep their order.
type info struct {
	mu      sync.Mutex
	entries []entry
}

type entry struct{ key, value string }

var infos = table[info]{kind: "info object", class: MPI_ERR_INFO}

func init() { infos.put(MPI_INFO_ENV, environment()) }

func environment() *info {
	i := new(info)
	host, _ := os.Hostname() // what is unknown is left out
	dir, _ := os.Getwd()
	split := min(1, len(os.Args))
	for _, e := range []entry{{"command", strings.Join(os.Args[:split], "")}, {"argv", strings.Join(os.Args[split:], " ")}, {"host", host}, {"wdir", dir}} {
		if e.value != "" && len(e.value) <= MPI_MAX_INFO_VAL {
			i.entries = append(i.entries, e)
		}
	}
	return i
}

// hints returns an info argument that may be MPI_INFO_NULL, which gives nil.
func hints(h handle) *info {
	if h == MPI_INFO_NULL {
		return nil
	}
	return infos.get(h)
}

func (i *info) lock() (unlock func()) {
	if i == nil {
		infos.reject()
	}
	i.mu.Lock()
	return i.mu.Unlock
}

func (i *info) index(key string) int {
	if key == "" || len(key) >= MPI_MAX_INFO_KEY {
		fail(MPI_ERR_INFO_KEY, "a key has %d characters, but needs from 1 to %d", len(key), MPI_MAX_INFO_KEY-1)
	}
	return slices.IndexFunc(i.entries, func(e entry) bool { return e.key == key })
}

// lookUp returns a key's value, and sets the flag to whether it has one.
func (i *info) lookUp(key string, flag integers) (string, bool) {
	defer i.lock()()
	n := i.index(key)
	if flag.setFlag(n >= 0); n < 0 {
		return "", false
	}
	return i.entries[n].value, true
}

// value returns a hint, which is empty if it has not been given.
func (i *info) value(key string) string {
	if i != nil {
		defer i.lock()()
		if n := i.index(key); n >= 0 {
			return i.entries[n].value
		}
	}
	return ""
}

func infoCreate(result *handle) { *result = infos.add(new(info)) }

func infoCreateEnv(result *handle) { infos.get(MPI_INFO_ENV).dup(result) }

// hintsInUse answers for any communicator or window, since no hint outlasts the call that it is given to.
func (*object) hintsInUse(result *handle) {
	*result = infos.add(&info{entries: []entry{{"mpi_memory_alloc_kinds", "mpi,system"}}})
}

// ignore serves a call that may do nothing once its arguments have proved valid.
func ignore(...any) {}

func (i *info) dup(result *handle) {
	defer i.lock()()
	*result = infos.add(&info{entries: slices.Clone(i.entries)})
}

func infoFree(h *handle) {
	if infos.get(*h); *h == MPI_INFO_ENV {
		fail(MPI_ERR_INFO, "MPI_INFO_ENV cannot be freed")
	}
	infos.remove(*h)
	*h = MPI_INFO_NULL
}

func (i *info) set(key, value string) {
	defer i.lock()()
	switch n := i.index(key); {
	case len(value) > MPI_MAX_INFO_VAL:
		fail(MPI_ERR_INFO_VALUE, "a value has %d characters, but may have at most %d", len(value), MPI_MAX_INFO_VAL)
	case n < 0:
		i.entries = append(i.entries, entry{key, value})
	default:
		i.entries[n].value = value
	}
}

func (i *info) delete(key string) {
	defer i.lock()()
	n := i.index(key)
	if n < 0 {
		fail(MPI_ERR_INFO_NOKEY, "there is no key %q", key)
	}
	i.entries = slices.Delete(i.entries, n, n+1)
}

func (i *info) get(key string, length int, to address, flag integers) {
	if value, found := i.lookUp(key, flag); found {
		putText(to, nonNegative("the length", length)+1, value)
	}
}

func (i *info) getString(key string, room integers, to address, flag integers) {
	if value, found := i.lookUp(key, flag); found {
		if nonNegative("the length", room.get(0)) > 0 {
			putText(to, room.get(0), value)
		}
		room.set(len(value) + 1)
	}
}

func (i *info) getValuelen(key string, length, flag integers) {
	if value, found := i.lookUp(key, flag); found {
		length.set(len(value))
	}
}

func (i *info) getNkeys(n integers) {
	defer i.lock()()
	n.set(len(i.entries))
}

func (i *info) getNthkey(n int, key address) {
	defer i.lock()()
	if uint(n) >= uint(len(i.entries)) {
		fail(MPI_ERR_ARG, "there is no key number %d among %d", n, len(i.entries))
	}
	putText(key, MPI_MAX_INFO_KEY, i.entries[n].key)
}
