package switching

import "slices"

// portNumber is an index of a switch's ports, or noPort.
type portNumber int8

const noPort portNumber = -1

// distance counts cables.
type distance uint16

const unreachable distance = 0xffff

// router keeps the route table, by distance vectors: it is told how far each neighbour is from every
// switch, and takes the port of the nearest. It does no I/O. Its tables are indexed by ID.
type router struct {
	self      ID
	heard     [][]distance // by port; nil while the link is down
	distances []distance
	automatic []portNumber
	written   []portNumber
	missing   int  // switches without an automatic route
	changed   bool // since the neighbours were last told
}

func newRouter(self ID, switches, ports int) *router {
	r := &router{
		self: self, heard: make([][]distance, ports), missing: switches - 1,
		distances: slices.Repeat([]distance{unreachable}, switches+1),
		automatic: slices.Repeat([]portNumber{noPort}, switches+1), written: slices.Repeat([]portNumber{noPort}, switches+1),
	}
	r.distances[self] = 0
	return r
}

func (r *router) exists(id ID) bool { return id > 0 && int(id) < len(r.distances) }

func (r *router) up(port portNumber) bool { return r.heard[port] != nil }

// route returns the port for a switch: the one that was written, as long as its link is up.
func (r *router) route(to ID) portNumber {
	if !r.exists(to) {
		return noPort
	}
	if port := r.written[to]; port != noPort && r.up(port) {
		return port
	}
	return r.automatic[to]
}

// advertised returns the distance to tell the neighbour behind a port, which must not route back.
func (r *router) advertised(port portNumber, to ID) distance {
	if r.automatic[to] == port {
		return unreachable
	}
	return r.distances[to]
}

// learn takes in a neighbour's distance from a switch.
func (r *router) learn(port portNumber, to ID, d distance) {
	if !r.up(port) {
		r.heard[port] = slices.Repeat([]distance{unreachable}, len(r.distances))
	}
	if r.exists(to) && r.heard[port][to] != d {
		r.heard[port][to] = d
		r.choose(to)
	}
}

// forget takes a link down.
func (r *router) forget(port portNumber) {
	r.heard[port] = nil
	for to, via := range r.automatic {
		if via == port {
			r.choose(ID(to))
		}
	}
}

// choose prefers the first of equal ports, which on a torus is routing by dimensions. No path is as
// long as the number of switches, so a rumour that goes round in a circle ends there.
func (r *router) choose(to ID) {
	if to == r.self {
		return
	}
	best, via := unreachable, noPort
	for port, heard := range r.heard {
		if heard != nil && int(heard[to])+2 < len(r.distances) && heard[to]+1 < best {
			best, via = heard[to]+1, portNumber(port)
		}
	}
	if r.automatic[to] == noPort {
		r.missing--
	}
	if via == noPort {
		r.missing++
	}
	r.changed = r.changed || best != r.distances[to] || via != r.automatic[to]
	r.distances[to], r.automatic[to] = best, via
}
