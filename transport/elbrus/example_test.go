package elbrus_test

import (
	"context"
	"crypto/rand"
	"fmt"

	"github.com/weftmpi/weft/transport"
	"github.com/weftmpi/weft/transport/elbrus"
	"github.com/weftmpi/weft/transport/link"
)

func must[T any](v T, err error) T {
	ok(err)
	return v
}

func ok(err error) {
	if err != nil {
		panic(err)
	}
}

// One endpoint scatters text into another's memory, and then tells it so through a mailbox. Across hosts,
// each is a process, they connect at the same time, and keys and addresses travel by some other way.
func Example() {
	var key transport.JobKey
	must(rand.Read(key[:]))
	var endpoints []*elbrus.Endpoint
	var addresses [][]byte
	for id := range transport.Peer(2) {
		e := must(elbrus.Open(elbrus.Config{Config: link.Config{ID: id, Hosts: []transport.Host{0, 0}, Key: key}}))
		defer e.Close()
		endpoints, addresses = append(endpoints, e), append(addresses, e.Address())
	}
	for _, e := range endpoints {
		ok(e.Connect(addresses))
	}
	writer, reader, ctx := endpoints[0], endpoints[1], context.Background()

	form := []byte("....., .....!")
	formKey := reader.Register(form, transport.Write)
	ok(writer.DMA(elbrus.Descriptor{
		Exchange: elbrus.Put, Peer: 1,
		Local:  []elbrus.Segment{{Key: writer.Register([]byte("helloworld"), 0), Length: 10}},
		Remote: []elbrus.Segment{{Key: formKey, Length: 5}, {Key: formKey, Offset: 7, Length: 5}},
	}))
	ok(must(writer.Wait(ctx)).Err)
	ok(writer.PIO(elbrus.Descriptor{Exchange: elbrus.Message, Peer: 1, Mailbox: 3, Inline: []byte("filled in")}))

	letter := must(reader.Receive(ctx, 3))
	fmt.Printf("%s by %d: %s\n", letter.Data, letter.From, form)
	// Output: filled in by 0: hello, world!
}
