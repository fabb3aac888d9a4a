package startup

import (
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"math/big"
	"math/bits"

	"github.com/weftmpi/weft/internal/job"
	"github.com/weftmpi/weft/internal/settings"
	"github.com/weftmpi/weft/transport"
)

// card is what a rank says about itself before any transport is open.
type card struct {
	Version  byte // first, in every version
	Settings uint32
	Place    place
	Key      []byte // from rank 0 only
}

// place is where a rank runs.
type place struct {
	Machine uint64 // a hash of the kernel's boot ID
	Network uint64 // its network namespace
	Cores   []byte // a big-endian mask of those that it may use
}

// digest covers the settings that all ranks must share.
func digest(s settings.Settings) uint32 {
	return crc32.ChecksumIEEE(fmt.Appendf(nil, "%q %s %t %t %t", s.Transports, s.Link, s.Encrypt, s.Profile, s.Trace != ""))
}

const fixedBytes = 21

func (c card) encode() []byte {
	b := binary.LittleEndian.AppendUint32([]byte{c.Version}, c.Settings)
	b = binary.LittleEndian.AppendUint64(binary.LittleEndian.AppendUint64(b, c.Place.Machine), c.Place.Network)
	return job.AppendField(job.AppendField(b, c.Place.Cores), c.Key)
}

// decode leaves zero whatever is missing.
func decode(b []byte) (c card) {
	if len(b) > 0 {
		c.Version = b[0]
	}
	if len(b) >= fixedBytes {
		c.Settings = binary.LittleEndian.Uint32(b[1:])
		c.Place.Machine, c.Place.Network = binary.LittleEndian.Uint64(b[5:]), binary.LittleEndian.Uint64(b[13:])
		c.Place.Cores, b = job.CutField(b[fixedBytes:])
		c.Key, _ = job.CutField(b)
	}
	return c
}

func exchangeCards(launcher Launcher, own card) ([]card, error) {
	all, err := launcher.Allgather(own.encode())
	if err != nil {
		return nil, err
	}
	cards := make([]card, len(all))
	for rank, b := range all {
		switch cards[rank] = decode(b); {
		case cards[rank].Version != own.Version:
			return nil, fmt.Errorf("rank %d speaks wire version %d and rank %d version %d: build both with the same release of Weft",
				launcher.Rank(), own.Version, rank, cards[rank].Version)
		case cards[rank].Settings != own.Settings:
			return nil, fmt.Errorf("ranks %d and %d differ in %s, %s, %s, %s or %s", launcher.Rank(), rank,
				settings.Transport, settings.Link, settings.Encrypt, settings.Profile, settings.Trace)
		}
	}
	if len(cards[0].Key) != len(transport.JobKey{}) {
		return nil, fmt.Errorf("rank 0 sent a key of %d bytes", len(cards[0].Key))
	}
	return cards, nil
}

// survey numbers the hosts, and finds the machines whose ranks outnumber the cores that they may use,
// with the number of ranks for each core.
func survey(cards []card) (hosts []transport.Host, crowded map[uint64]int) {
	type machine struct {
		ranks int
		cores big.Int
	}
	numbers, machines := map[[2]uint64]transport.Host{}, map[uint64]*machine{}
	for _, c := range cards {
		id := [2]uint64{c.Place.Machine, c.Place.Network}
		if _, known := numbers[id]; !known {
			numbers[id] = transport.Host(len(numbers))
		}
		hosts = append(hosts, numbers[id])
		m := machines[c.Place.Machine]
		if m == nil {
			m = &machine{}
			machines[c.Place.Machine] = m
		}
		m.ranks++
		m.cores.Or(&m.cores, new(big.Int).SetBytes(c.Place.Cores))
	}
	crowded = map[uint64]int{}
	for id, m := range machines {
		cores := 0
		for _, word := range m.cores.Bits() {
			cores += bits.OnesCount(uint(word))
		}
		if m.ranks > cores {
			crowded[id] = (m.ranks + cores - 1) / max(cores, 1)
		}
	}
	return hosts, crowded
}
