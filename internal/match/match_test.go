package match

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

type item struct{ Entry[item] }

func key(t *rapid.T, wild bool) Key {
	low := int32(0)
	if wild {
		low = Any
	}
	return Key{rapid.Uint64Range(0, 1).Draw(t, "context"), rapid.Int32Range(low, 3).Draw(t, "source"), rapid.Int32Range(low, 9).Draw(t, "tag")}
}

// The queues must agree with a plain list, at lengths on both sides of the one that starts the index.
func TestQueuesMatchModel(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		receives := rapid.Bool().Draw(t, "receives")
		var r Receives[item]
		var m Messages[item]
		q, find := &m.queue, m.Find
		if receives {
			q, find = &r.queue, r.Find
		}
		var model []*item
		remove := func(i int) {
			q.Remove(&model[i].Entry)
			model = slices.Delete(model, i, i+1)
		}
		t.Repeat(map[string]func(*rapid.T){
			"push": func(t *rapid.T) {
				for range rapid.IntRange(1, 2*scanLimit).Draw(t, "count") {
					it := &item{}
					it.Key, it.Value = key(t, receives), it
					q.Push(&it.Entry)
					model = append(model, it)
				}
			},
			"match": func(t *rapid.T) {
				k := key(t, !receives)
				if i := slices.IndexFunc(model, func(it *item) bool { return it.Key.matches(k) }); i < 0 {
					require.Nil(t, find(k))
				} else {
					require.True(t, model[i] == find(k))
					remove(i)
				}
			},
			"cancel": func(t *rapid.T) {
				if len(model) > 0 {
					remove(rapid.IntRange(0, len(model)-1).Draw(t, "place"))
				}
			},
		})
		require.True(t, slices.Equal(model, slices.Collect(q.All())))
		for len(model) > 0 {
			remove(0)
		}
		require.Empty(t, q.index)
	})
}
