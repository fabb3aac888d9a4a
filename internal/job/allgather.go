package job

import (
	"encoding/base64"
	"encoding/binary"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/weftmpi/weft/internal/pmi"
)

const (
	// Up to these sizes every rank reads every card, which saves a barrier. Under gorun the reads of one
	// rank share a round trip.
	directRanks      = 4
	directRanksGorun = 32

	// pieceSize leaves room in a value for the count that heads a first piece, and the dots.
	pieceSize = pmi.MaxValue - 8
	maxPieces = 1 << 16
)

var errDamaged = errors.New("the launcher returned a damaged value")

// Allgather publishes this rank's card and returns the cards of all ranks, in order.
func (j *Job) Allgather(card []byte) ([][]byte, error) {
	if j.size == 1 {
		return [][]byte{card}, nil
	}
	j.rounds++
	cards, err := j.allgather("weft"+strconv.Itoa(j.rounds)+"-", card)
	if err != nil {
		return nil, fmt.Errorf("exchanging addresses: %w", err)
	}
	return cards, nil
}

func (j *Job) allgather(prefix string, card []byte) ([][]byte, error) {
	if err := j.pmi.Fence(split(prefix+strconv.Itoa(j.rank), card)...); err != nil {
		return nil, err
	}
	direct := j.size <= directRanks || j.control != nil && j.size <= directRanksGorun
	if !direct && j.rank != 0 {
		if err := j.pmi.Fence(); err != nil {
			return nil, err
		}
		packed, err := j.fetch(prefix + "all")
		if err != nil {
			return nil, err
		}
		return unpack(packed[0], j.size)
	}
	names := make([]string, j.size)
	for rank := range names {
		names[rank] = prefix + strconv.Itoa(rank)
	}
	cards, err := j.fetch(names...)
	if err != nil || direct {
		return cards, err
	}
	return cards, j.pmi.Fence(split(prefix+"all", pack(cards))...)
}

// split cuts a blob into values. The first is stored under name, and begins with the number of others.
func split(name string, blob []byte) []pmi.Pair {
	text := base64.RawURLEncoding.EncodeToString(blob)
	pairs := make([]pmi.Pair, len(text)/pieceSize+1)
	for i := range pairs {
		pairs[i] = pmi.Pair{Key: pieceKey(name, i), Value: text[i*pieceSize:min(len(text), (i+1)*pieceSize)] + "."}
	}
	pairs[0] = pmi.Pair{Key: name, Value: strconv.Itoa(len(pairs)-1) + "." + pairs[0].Value}
	return pairs
}

func pieceKey(name string, i int) string { return name + "-" + strconv.Itoa(i) }

// fetch reads the blobs that split stored. Each piece ends in a dot, since a value cannot be empty.
func (j *Job) fetch(names ...string) ([][]byte, error) {
	heads, err := j.pmi.Get(names...)
	if err != nil {
		return nil, err
	}
	counts := make([]int, len(names))
	var keys []string
	for i, head := range heads {
		var count string
		count, heads[i], _ = strings.Cut(head, ".")
		if counts[i], err = strconv.Atoi(count); err != nil || counts[i] < 0 || counts[i] > maxPieces {
			return nil, errDamaged
		}
		for piece := range counts[i] {
			keys = append(keys, pieceKey(names[i], piece+1))
		}
	}
	rest, err := j.pmi.Get(keys...)
	if err != nil {
		return nil, err
	}
	blobs := make([][]byte, len(names))
	for i, count := range counts {
		text := strings.ReplaceAll(heads[i]+strings.Join(rest[:count], ""), ".", "")
		if blobs[i], err = base64.RawURLEncoding.DecodeString(text); err != nil {
			return nil, errDamaged
		}
		rest = rest[count:]
	}
	return blobs, nil
}

func pack(cards [][]byte) []byte {
	var packed []byte
	for _, card := range cards {
		packed = AppendField(packed, card)
	}
	return packed
}

func unpack(packed []byte, count int) ([][]byte, error) {
	cards := make([][]byte, count)
	for i := range cards {
		if cards[i], packed = CutField(packed); cards[i] == nil {
			return nil, errDamaged
		}
	}
	return cards, nil
}

// AppendField adds a field of any length to a card.
func AppendField(card, field []byte) []byte {
	return append(binary.AppendUvarint(card, uint64(len(field))), field...)
}

// CutField takes the first field off a card. Both results are nil if there is none.
func CutField(card []byte) (field, rest []byte) {
	length, n := binary.Uvarint(card)
	if n <= 0 || length > uint64(len(card)-n) {
		return nil, nil
	}
	return card[n:][:length:length], card[n+int(length):]
}
