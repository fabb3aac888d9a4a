package sim

import (
	"bytes"

	"github.com/weftmpi/weft/transport/link"
)

// hauler is a port with offload. Like a kernel, it joins frames of one sender and size, also across a
// loss, and ends a train at any frame.
type hauler struct {
	*port
	train link.Train
}

func (h *hauler) Info() link.Info {
	info := h.port.Info()
	info.Offload = true
	return info
}

func (h *hauler) Haul(to link.Addr, pieces [][]byte, size int) error {
	return h.Send(to, bytes.Join(pieces, nil), size)
}

func (h *hauler) ReceiveTrain() *link.Train {
	frames := h.take(1+h.random.IntN(link.MaxTrainFrames), func(first, last, next *link.Frame) bool {
		return next.From == first.From && len(last.Data) == len(first.Data) && len(next.Data) <= len(first.Data)
	})
	if len(frames) == 0 {
		return nil
	}
	h.train = link.Train{Data: h.train.Data[:0], Size: len(frames[0].Data), From: frames[0].From}
	for _, f := range frames {
		h.train.Data = append(h.train.Data, f.Data...)
	}
	return &h.train
}
