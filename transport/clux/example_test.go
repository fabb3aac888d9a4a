package clux_test

import (
	"context"
	"crypto/rand"
	"fmt"
	"log"

	"github.com/weftmpi/weft/transport"
	"github.com/weftmpi/weft/transport/clux"
)

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

// A server and a client on one host. Across hosts, each is in its own process, they connect at the same
// time, and the key and the addresses travel by some other way.
func Example() {
	ctx, cfg := context.Background(), clux.Config{Hosts: []transport.Host{0, 0}}
	_, err := rand.Read(cfg.Key[:])
	check(err)
	var group []*clux.Endpoint
	var addresses [][]byte
	for cfg.ID = range transport.Peer(len(cfg.Hosts)) {
		e, err := clux.Open(cfg)
		check(err)
		defer e.Close()
		group, addresses = append(group, e), append(addresses, e.Address())
	}
	for _, e := range group {
		check(e.Connect(addresses))
	}
	server, client := group[0], group[1]

	answer := make(chan []byte)
	go func() {
		check(client.Send(ctx, 0, []byte("world")))
		buf := make([]byte, 64)
		n, err := client.Receive(ctx, 0, buf)
		check(err)
		answer <- buf[:n]
	}()

	name := make([]byte, 64)
	from, n, err := server.ReceiveAny(ctx, name)
	check(err)
	check(server.Send(ctx, from, fmt.Appendf(nil, "hello, %s of process %d", name[:n], from)))
	fmt.Printf("%s\n", <-answer)
	// Output: hello, world of process 1
}
