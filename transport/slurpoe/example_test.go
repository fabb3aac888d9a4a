package slurpoe_test

import (
	"context"
	"crypto/rand"
	"fmt"
	"log"

	"github.com/weftmpi/weft/transport"
	"github.com/weftmpi/weft/transport/slurpoe"
)

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

// Two endpoints on one host. Across hosts, each is in its own process, they connect at the same time,
// and the key, the addresses and the region's key travel by some other way.
func Example() {
	cfg := slurpoe.Config{Hosts: []transport.Host{0, 0}}
	_, err := rand.Read(cfg.Key[:])
	check(err)
	client, err := slurpoe.Open(cfg)
	check(err)
	defer client.Close()
	cfg.ID = 1
	server, err := slurpoe.Open(cfg)
	check(err)
	defer server.Close()
	addresses := [][]byte{client.Address(), server.Address()}
	check(client.Connect(addresses))
	check(server.Connect(addresses))

	// The server opens some memory, and does nothing more.
	boardKey := server.Register([]byte("hello, ....."), transport.Read|transport.Write)

	buf, bufKey := client.Allocate(12, 0)
	wait := func() {
		done, err := client.Wait(context.Background())
		check(err)
		check(done.Err)
	}
	check(client.Write(slurpoe.Transfer{
		Peer: 1, Length: copy(buf, "world"),
		Local: transport.Remote{Key: bufKey}, Remote: transport.Remote{Key: boardKey, Offset: 7},
	}))
	wait()
	check(client.Read(slurpoe.Transfer{
		Peer: 1, Length: len(buf),
		Local: transport.Remote{Key: bufKey}, Remote: transport.Remote{Key: boardKey},
	}))
	wait()
	fmt.Printf("%s\n", buf)
	// Output: hello, world
}
