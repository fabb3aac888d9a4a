package switching

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// A graph is routers, by ID, each of whose ports leads to the router with the port's number.
type graph struct {
	routers []*router
	wired   map[[2]ID]bool
}

// settle has neighbours tell each other their tables, in random order, until none changes.
func (g *graph) settle(t *testing.T, random *rand.Rand) {
	count := len(g.routers) - 1
	for rounds := 0; slices.ContainsFunc(g.routers[1:], func(r *router) bool { return r.changed }); rounds++ {
		require.Less(t, rounds, 2*count+2)
		for _, i := range random.Perm(count) {
			r := g.routers[i+1]
			r.changed = false
			for far := ID(1); r.exists(far); far++ {
				for to := ID(1); r.exists(to) && g.wired[[2]ID{r.self, far}]; to++ {
					g.routers[far].learn(portNumber(r.self), to, r.advertised(portNumber(far), to))
				}
			}
		}
	}
}

// check compares the routes with a breadth-first search.
func (g *graph) check(t *testing.T) {
	for _, r := range g.routers[1:] {
		depth := map[ID]int{r.self: 0}
		for queue := []ID{r.self}; len(queue) > 0; queue = queue[1:] {
			for far := ID(1); r.exists(far); far++ {
				if _, seen := depth[far]; !seen && g.wired[[2]ID{queue[0], far}] {
					depth[far], queue = depth[queue[0]]+1, append(queue, far)
				}
			}
		}
		require.Equal(t, len(g.routers)-1-len(depth), r.missing)
		for from, hops := range depth {
			for range hops {
				from = ID(g.routers[from].route(r.self))
			}
			require.Equal(t, r.self, from)
		}
	}
}

func TestRoutesAreShortestWhileCablesAreCutOneByOne(t *testing.T) {
	for seed := range uint64(50) {
		random := rand.New(rand.NewPCG(seed, 0))
		count := 2 + random.IntN(12)
		g := &graph{routers: []*router{nil}, wired: map[[2]ID]bool{}}
		var cables [][2]ID
		for id := range ID(count) {
			g.routers = append(g.routers, newRouter(id+1, count, count+1))
			g.routers[id+1].changed = true
			for far := range id {
				if far+1 == id || random.IntN(4) == 0 {
					cables = append(cables, [2]ID{id + 1, far + 1})
					g.wired[[2]ID{id + 1, far + 1}], g.wired[[2]ID{far + 1, id + 1}] = true, true
				}
			}
		}
		for _, i := range random.Perm(len(cables)) {
			g.settle(t, random)
			g.check(t)
			for _, c := range [][2]ID{cables[i], {cables[i][1], cables[i][0]}} {
				delete(g.wired, c)
				g.routers[c[0]].forget(portNumber(c[1]))
			}
		}
	}
}

func TestShortPacketsPassTheBulkOfOtherPairs(t *testing.T) {
	c := &cable{outlet: newOutlet(new(pool))}
	push := func(class Class, from endpoint, label string) {
		c.push(appendPacket(nil, class, address{1, 1}, address{2, from}, []byte(label)))
	}
	leaving := func() (labels []string) {
		for p, via := c.next(); p != nil; p, via = c.next() {
			labels = append(labels, string(p.payload()))
			c.drop(via)
		}
		return labels
	}
	push(Bulk, 2, "bulk")
	push(Short, 2, "same pair")
	push(Short, 3, "other pair")
	c.counter = uint64(window[slow])
	assert.Equal(t, []string{"other pair"}, leaving())
	c.credit++
	assert.Equal(t, []string{"bulk", "same pair"}, leaving())

	for range channelBytes[slow] / poolStep * 2 {
		push(Bulk, 2, "flood")
	}
	push(Maintenance, 3, "urgent")
	labels := leaving()
	assert.Equal(t, "urgent", labels[0])
	assert.Len(t, labels, 1+channelBytes[slow]/poolStep)
}

func FuzzCutPacket(f *testing.F) {
	f.Add([]byte(appendPacket(nil, Short, address{1, 2}, address{3, 4}, []byte("data"))))
	f.Add(slices.Repeat([]byte{0xff}, headerLen))
	f.Fuzz(func(t *testing.T, buf []byte) {
		if p, rest := cutPacket(buf); p != nil {
			assert.Len(t, buf, headerLen+len(p.payload())+len(rest))
			newOutlet(new(pool)).push(p)
		}
	})
}
