package binding

import (
	"fmt"
	"runtime"
	"slices"

	"github.com/weftmpi/weft/internal/engine"
)

// keyval is the key of an attribute. Its attributes keep its number in use after the program has freed it.
type keyval struct {
	holders
	number                 handle
	kind                   objectKind
	onCopy, onDelete, data address
}

type attribute struct {
	key   *keyval
	value address
}

var keyvals = table[keyval]{kind: "attribute key", class: MPI_ERR_KEYVAL}

func createKeyval(kind objectKind, onCopy, onDelete address, number integers, data address) {
	k := &keyval{kind: kind, onCopy: onCopy, onDelete: onDelete, data: data}
	k.number = keyvals.add(k)
	number.set(int(k.number))
}

func (kind objectKind) key(number int) *keyval {
	k := keyvals.get(handle(number))
	if k.kind != kind {
		fail(MPI_ERR_KEYVAL, "the attribute key is for another kind of object")
	}
	return k
}

func (k *keyval) release() {
	if k.letGo() {
		keyvals.remove(k.number)
	}
}

func freeKeyval(kind objectKind, number integers) {
	kind.key(number.get(0)).release()
	number.set(MPI_KEYVAL_INVALID)
}

// allAttributes returns a copy, since the callbacks run without the lock and may call MPI.
func (o *object) allAttributes() []attribute {
	o.mu.Lock()
	defer o.mu.Unlock()
	return slices.Clone(o.attributes)
}

func (o *object) attribute(k *keyval) (value address, found bool) {
	o.mu.Lock()
	defer o.mu.Unlock()
	for _, a := range o.attributes {
		if a.key == k {
			return a.value, true
		}
	}
	return 0, false
}

func (o *object) attach(k *keyval, value address) {
	k.hold()
	o.mu.Lock()
	defer o.mu.Unlock()
	o.attributes = append(o.attributes, attribute{k, value})
}

func (o *object) detach(k *keyval) {
	value, found := o.attribute(k)
	if !found {
		return
	}
	if k.onDelete != 0 {
		o.checkCallback("delete", callC(k.onDelete, uintptr(o.handle), uintptr(k.number), uintptr(value), uintptr(k.data)))
	}
	o.mu.Lock()
	defer o.mu.Unlock()
	if i := slices.IndexFunc(o.attributes, func(a attribute) bool { return a.key == k }); i >= 0 {
		o.attributes = slices.Delete(o.attributes, i, i+1)
		k.release()
	}
}

func (o *object) checkCallback(which string, code int) {
	if code == MPI_SUCCESS {
		return
	}
	f := &failure{code: code, detail: fmt.Sprintf("an attribute's %s function has returned %d", which, code)}
	if _, known := codes.class(code); !known {
		f.code = MPI_ERR_OTHER
	}
	if o.kind != ofDatatype {
		f.owner = o
	}
	panic(f)
}

func (o *object) setAttr(number int, value address) {
	k := o.kind.key(number)
	k.hold()
	defer k.release()
	o.detach(k)
	o.attach(k, value)
}

func (o *object) deleteAttr(number int) { o.detach(o.kind.key(number)) }

func (o *object) getAttr(number int, result address, flag integers) {
	value, found := o.attribute(o.kind.key(number))
	if flag.setFlag(found); found {
		*required[address](result) = value
	}
}

// deleteAttributes goes from the newest to the oldest.
func (o *object) deleteAttributes() {
	for all := o.allAttributes(); len(all) > 0; all = o.allAttributes() {
		o.detach(all[len(all)-1].key)
	}
}

// copyAttributes gives a duplicate those that their keys' functions pass on.
func (o *object) copyAttributes(to *object) {
	for _, a := range o.allAttributes() {
		copied := &struct {
			value address
			flag  int32
		}{a.value, truth[int32](a.key.onCopy == MPI_COMM_DUP_FN)}
		if k := a.key; k.onCopy > MPI_COMM_DUP_FN {
			o.checkCallback("copy", callC(k.onCopy, uintptr(o.handle), uintptr(k.number), uintptr(k.data), uintptr(a.value),
				uintptr(addressOf(&copied.value)), uintptr(addressOf(&copied.flag))))
			runtime.KeepAlive(copied)
		}
		if copied.flag != 0 {
			to.attach(a.key, copied.value)
		}
	}
}

// jobAttributes holds the predefined attributes of communicators. Those that are not set are zero.
var jobAttributes = map[int]address{
	MPI_TAG_UB:          addressOf(&jobValues.tagBound),
	MPI_IO:              addressOf(&jobValues.io),
	MPI_HOST:            addressOf(&jobValues.host),
	MPI_WTIME_IS_GLOBAL: addressOf(&jobValues.globalClock),
	MPI_LASTUSEDCODE:    addressOf(&lastUsedCode),
	MPI_APPNUM:          0,
	MPI_UNIVERSE_SIZE:   0,
}

var jobValues = struct{ tagBound, io, host, globalClock int32 }{engine.MaxTag, MPI_ANY_SOURCE, MPI_PROC_NULL, 0}

func (c *comm) getAttr(number int, result address, flag integers) {
	value, predefined := jobAttributes[number]
	if !predefined {
		c.object.getAttr(number, result, flag)
	} else if flag.setFlag(value != 0); value != 0 {
		*required[address](result) = value
	}
}
