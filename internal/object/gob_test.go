package object

import (
	"encoding/gob"
	"errors"
	"math/big"
	"net/url"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

type (
	reading struct {
		time.Time
		Value float64
	}
	link     struct{ *url.URL }
	weighted struct {
		reading
		Weight int
	}
	// stamped has methods of its own, which hide those of what it embeds.
	stamped[T ~byte] struct {
		big.Int
		mark T
	}
	counted struct {
		time.Time
		count byte
	}
	// digit has no valid zero value.
	digit struct{ n *byte }
)

func (s stamped[T]) GobEncode() ([]byte, error) { return append(s.Bytes(), byte(s.mark)), nil }

func (s *stamped[T]) GobDecode(data []byte) error {
	s.SetBytes(data[:len(data)-1])
	s.mark = T(data[len(data)-1])
	return nil
}

func (c *counted) MarshalBinary() ([]byte, error) { return []byte{c.count}, nil }

func (c *counted) UnmarshalBinary(data []byte) error {
	c.count = data[0]
	return nil
}

func (d digit) MarshalBinary() ([]byte, error) { return []byte{*d.n}, nil }

func (d *digit) UnmarshalBinary(data []byte) error {
	if len(data) != 1 {
		return errors.New("not a digit")
	}
	d.n = &data[0]
	return nil
}

func TestEmbeddedMethodsLoseNothing(t *testing.T) {
	when := time.Unix(1, 2).UTC()
	arrives(t, reading{when, 3})
	arrives(t, link{&url.URL{Host: "a"}})
	arrives(t, stamped[byte]{*big.NewInt(4), 5})
	arrives(t, counted{count: 9})
	arrives(t, struct{ digit }{digit{new(byte(6))}})
	_, err := Encode(new(Coder), weighted{reading{when, 7}, 8})
	require.ErrorContains(t, err, "weighted.reading would be lost")
}

func TestInterfacesHoldTypesWhoseZeroGobRefuses(t *testing.T) {
	type fork struct {
		Ways [2]*point
		Last reading
	}
	gob.Register(fork{})
	gob.Register(link{})
	gob.Register(digit{})
	arrives(t, []any{fork{[2]*point{{X: 1}, {X: 2}}, reading{Value: 5}}, digit{new(byte(3))}, digit{new(byte(4))}})
	_, err := Encode[any](new(Coder), link{&url.URL{}})
	require.ErrorContains(t, err, "gob cannot name")
}
