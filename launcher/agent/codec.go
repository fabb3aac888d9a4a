package agent

import "encoding/binary"

// A codec writes values to data or reads them from it, so that one function describes both directions.
// Package gob would add half a millisecond to every launch, and JSON changes strings that are not UTF-8.
type codec struct {
	data    []byte
	reading bool
	damaged bool
}

func (s *Spec) code(c *codec) {
	c.number(&s.Size)
	codeList(c, &s.Apps, func(app *App) {
		c.text(&app.Path)
		c.text((*string)(&app.Digest))
		codeList(c, &app.Args, c.text)
		codeList(c, &app.Env, c.text)
		c.text(&app.Dir)
		c.flag(&app.AnyDir)
		c.text(&app.Library)
		c.text((*string)(&app.LibraryDigest))
	})
	codeList(c, &s.Ranks, func(r *Rank) {
		c.number(&r.Number)
		c.number(&r.App)
	})
	c.text(&s.Mapping)
	c.flag(&s.Bind)
	c.flag(&s.Heartbeat)
	c.number(&s.Switch.ID)
	c.number(&s.Switch.Count)
	c.flag(&s.Switch.Crowded)
	c.text(&s.Switch.Key)
	c.number(&s.MachineRanks)
	c.number(&s.MachineOffset)
}

// number codes one that is not negative and fits 31 bits.
func (c *codec) number(n *int) {
	if !c.reading {
		c.data = binary.AppendUvarint(c.data, uint64(*n))
	} else if value, size := binary.Uvarint(c.data); size > 0 && value < 1<<31 {
		*n, c.data = int(value), c.data[size:]
	} else {
		c.damaged = true
	}
}

func (c *codec) flag(b *bool) {
	n := 0
	if *b {
		n = 1
	}
	if c.number(&n); c.reading {
		*b = n != 0
	}
}

func (c *codec) text(s *string) {
	length := len(*s)
	switch c.number(&length); {
	case !c.reading:
		c.data = append(c.data, *s...)
	case length <= len(c.data):
		*s, c.data = string(c.data[:length]), c.data[length:]
	default:
		c.damaged = true
	}
}

func codeList[T any](c *codec, list *[]T, element func(*T)) {
	length := len(*list)
	c.number(&length)
	for i := 0; i < length && !c.damaged; i++ {
		if c.reading {
			*list = append(*list, *new(T))
		}
		element(&(*list)[i])
	}
}
