package object

import (
	"bytes"
	"encoding/binary"
	"encoding/gob"
	"fmt"
	"math/big"
	"net/url"
	"runtime"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

type (
	point struct {
		X    int8
		Y    float64
		Seen bool
	}
	plain struct {
		Name   string
		Points []point
		Rows   [][]int16
		Pair   [2]string
		Counts map[string][]uint32
		Marks  map[point]struct{}
		Maybe  *float32
	}
	tree struct {
		Label    string
		Children []tree
		Next     *tree
	}
	rich struct {
		Plain plain
		Tree  tree
		When  time.Time
		Big   *big.Int
		Where *url.URL
		Any   []any
		Keys  map[any]fmt.Stringer
		Done  func()
		_     sync.Mutex
	}
	selfish *selfish
)

func init() {
	gob.Register(point{})
	gob.Register(&tree{})
	gob.Register(time.Second)
	gob.Register([]any{})
}

func encoded[T any](t require.TestingT, v T) []byte {
	c := NewCoder()
	defer c.Release()
	data, err := Encode(c, v)
	require.NoError(t, err)
	return bytes.Clone(data)
}

func decoded[T any](data []byte) (T, error) { return Decode[T](new(Coder), data) }

func arrives[T any](t require.TestingT, v T) {
	data := encoded(t, v)
	got, err := decoded[T](data)
	require.NoError(t, err)
	clear(data)
	require.Equal(t, v, got)
}

func sample() *rich {
	return &rich{
		Plain: plain{Name: "a", Points: []point{{1, 2, true}}, Rows: [][]int16{nil, {}, {3}}, Counts: map[string][]uint32{"b": {4}}},
		Tree:  tree{Children: []tree{{Next: &tree{Label: "c"}}}},
		When:  time.Unix(5, 6).UTC(), Big: big.NewInt(7), Where: &url.URL{Scheme: "d", Host: "e"},
		Any:  []any{nil, 8, "f", []float64{9}, point{X: 10}, &tree{Label: "g"}, (*tree)(nil), []any{11}},
		Keys: map[any]fmt.Stringer{12: time.Second, "h": nil},
	}
}

func TestValuesArriveWhole(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) { arrives(t, rapid.Make[plain]().Draw(t, "value")) })
	arrives(t, sample())
	arrives(t, &rich{})
	arrives[*rich](t, nil)
	arrives[any](t, nil)
	arrives[selfish](t, new(selfish))
	arrives(t, make([]struct{}, 1000))
	shared := &tree{Label: "twice"}
	for range 2 * watchedDepth {
		shared = &tree{Next: shared}
	}
	arrives(t, []*tree{shared, shared})
}

func TestTypesMatchByShape(t *testing.T) {
	type named struct {
		X    int8
		Y    float64
		Seen bool
	}
	got, err := decoded[named](encoded(t, &point{1, 2, true}))
	require.NoError(t, err)
	require.Equal(t, named{1, 2, true}, got)
	pointer, err := decoded[*int64](encoded(t, 3))
	require.NoError(t, err)
	require.EqualValues(t, 3, *pointer)

	for _, data := range [][]byte{
		encoded(t, struct{ A, C int }{}), encoded(t, struct{ A, B, C int }{}), encoded(t, struct{ A, B float64 }{}), encoded(t, [2]int{}),
	} {
		_, err = decoded[struct{ A, B int }](data)
		require.ErrorContains(t, err, "types differ")
	}
	_, err = decoded[point](encoded[*point](t, nil))
	require.ErrorContains(t, err, "nil pointer")
}

// web is one of a dozen types that all refer to each other, so the paths through them are past counting.
type web[T any] struct {
	Own T
	A   *web[bool]
	B   *web[int8]
	C   *web[int16]
	D   *web[int32]
	E   *web[int64]
	F   *web[uint8]
	G   *web[uint16]
	H   *web[uint32]
	I   *web[uint64]
	J   *web[float32]
	K   *web[float64]
	L   *web[string]
}

func TestEntangledTypes(t *testing.T) {
	arrives(t, web[int]{Own: 1, L: &web[string]{Own: "a"}})
	_, err := decoded[web[uint]](encoded(t, web[int]{}))
	require.ErrorContains(t, err, "types differ")
}

func chain(length int) (head *tree) {
	for range length {
		head = &tree{Next: head}
	}
	return head
}

func TestLossIsRefused(t *testing.T) {
	type hidden struct{ n int }
	ring, nest, list := &tree{}, map[string]any{}, []any{nil}
	ring.Next, nest[""], list[0] = ring, nest, list
	gob.Register(nest)
	for i, refused := range []struct {
		value any
		want  string
	}{
		{ring, "contains itself"}, {nest, "contains itself"}, {list, "contains itself"},
		{chain(maxDepth + 1), "nested more than"}, {hidden{}, "not registered"},
	} {
		_, err := Encode(new(Coder), refused.value)
		require.ErrorContains(t, err, refused.want, i)
	}
	_, err := Encode(new(Coder), &[]hidden{{0}, {1}})
	require.ErrorContains(t, err, "hidden.n would be lost")
	_, err = Encode(new(Coder), &rich{Done: func() {}})
	require.ErrorContains(t, err, "rich.Done would be lost")
}

func TestCutInputIsRefused(t *testing.T) {
	data := encoded(t, sample())
	for n := range data {
		_, err := decoded[*rich](data[:n])
		require.Error(t, err, n)
	}
	_, err := decoded[*rich](append(data, 0))
	require.Error(t, err)
}

// Every level of this input claims to be as long as the whole.
func TestClaimedLengthsAreBounded(t *testing.T) {
	type nest []nest
	const levels = 10_000
	data := encoded(t, nest(nil))
	data = append(data[:len(data)-1], bytes.Repeat(binary.AppendUvarint(nil, levels), levels)...)
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	_, err := decoded[nest](data)
	runtime.ReadMemStats(&after)
	require.ErrorIs(t, err, errShort)
	require.Less(t, after.TotalAlloc-before.TotalAlloc, uint64(100*len(data)))
}

func FuzzDecode(f *testing.F) {
	f.Add(encoded(f, sample()))
	f.Add(encoded(f, &rich{}))
	f.Fuzz(func(t *testing.T, data []byte) {
		if v, err := decoded[*rich](data); err != nil {
			require.Nil(t, v)
		}
	})
}
