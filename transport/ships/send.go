package ships

import "github.com/weftmpi/weft/transport"

// Send implements [transport.Transport]. It never holds a message.
func (t *Transport) Send(to transport.Peer, header, payload []byte, urgency transport.Urgency) bool {
	return t.neighbour(to).write(messageRecord, header, payload, urgency)
}

// reserve is that of the ring. If it fails, the arrival of room counts as work.
func (n *neighbour) reserve(length int) []byte {
	record := n.out.reserve(length)
	if record == nil && !n.blocked {
		n.blocked, n.blockedAt = true, n.out.limit
		n.out.head.blocked.Store(1)
		n.transport.list(n)
	}
	return record
}

func (n *neighbour) write(kind recordKind, header, payload []byte, urgency transport.Urgency) bool {
	length := len(header) + len(payload)
	record := n.reserve(length)
	if record == nil {
		return false
	}
	// The receiver polls the first line and takes it back after every store, so that line comes last.
	if first := headerRoom - len(header); len(record) > line && first >= 0 {
		n.out.bulk.Copy(record[line:], payload[first:])
		payload = payload[:first]
	}
	body := record[recordHeadBytes:]
	copy(body[copy(body, header):], payload)
	n.commit(record, kind, length, urgency)
	return true
}

func (n *neighbour) commit(record []byte, kind recordKind, length int, urgency transport.Urgency) {
	t := n.transport
	n.out.publish(record, kind, length, urgency == transport.Soon)
	if !n.out.warm {
		if !n.greeted {
			n.greeted = true
			n.berth.senders[t.self/64].Or(1 << (t.self % 64))
			n.berth.arrivals.Add(1)
		}
		n.out.warmUp(t.harbour)
	}
	t.counters.FramesSent++
	t.counters.BytesSent += uint64(length)
	t.fence.Add(1)
	t.rouse(n.berth, n.local)
}

// rouse follows a fenced store. The sleeper sets its flag and then looks for work, so one of the two
// sees what the other did.
func (t *Transport) rouse(b *berth, rank local) {
	if b.asleep.Load() != 0 && b.asleep.CompareAndSwap(1, 0) {
		t.harbour.wake(rank)
	}
}

func (t *Transport) list(n *neighbour) {
	if !n.listed {
		n.listed = true
		t.busy = append(t.busy, n)
	}
}
