package engine

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// maxListed bounds the items of one kind in a report.
const maxListed = 8

// leftovers names the requests, messages and collective calls that the program has left unfinished or unmatched.
func (e *Engine) leftovers() error {
	var requests, messages []string
	var errs []error
	kind := ErrInvalid
	for _, o := range e.ops.all {
		switch {
		case o.state == done && o.err != nil && !o.comm.recoverable && !errors.Is(o.err, ErrCancelled) && !errors.Is(o.err, o.comm.contextError()):
			errs = append(errs, fmt.Errorf("a request that nobody waited for: %w", o.err))
		case o.state == unused || o.detached || o.state != done && o.comm.contextError() != nil:
		case o.state != done:
			requests = append(requests, "a request that "+o.needs(nil)[0].String())
		case o.role == receiving && o.err == nil && !o.awaited:
			requests = append(requests, fmt.Sprintf("a receive with tag %d from rank %d that nobody waited for", o.status.Tag, o.status.Source))
		}
	}
	for _, m := range slices.AppendSeq(slices.Collect(e.unexpected.All()), maps.Keys(e.claimed)) {
		if m.header.context == recordContext {
			continue
		}
		text := fmt.Sprintf("%s from rank %d", m.describe(), m.from.id)
		if h := &m.header; h.context.collective() {
			kind = ErrMismatch
			if own := e.lately[uint(h.tag)%uint(len(e.lately))]; own.context == h.context && own.tag == h.tag {
				text += fmt.Sprintf(", where rank %d called %v", e.Self, own.label)
			}
		}
		messages = append(messages, text)
	}
	if requests != nil {
		errs = append(errs, detail(ErrInvalid, "unfinished: %s", some(requests)))
	}
	if messages != nil {
		errs = append(errs, detail(kind, "never received: %s", some(messages)))
	}
	errs = errs[:min(len(errs), maxListed)]
	for _, c := range e.boards {
		errs = append(errs, (*board)(c).audit())
	}
	return errors.Join(errs...)
}

func some(items []string) string {
	if len(items) > maxListed {
		items = append(items[:maxListed:maxListed], fmt.Sprintf("and %d more", len(items)-maxListed))
	}
	return strings.Join(items, "; ")
}
