package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"log"
	"os"
	"os/signal"
	"slices"
	"strings"
	"syscall"
	"text/tabwriter"

	"github.com/weftmpi/weft/internal/settings"
	"github.com/weftmpi/weft/launcher/agent"
	"github.com/weftmpi/weft/launcher/discovery"
	"github.com/weftmpi/weft/transport/elbrus/maintenance"
)

const clusterUsage = `Usage: gorun keygen                      write a new cluster key
       gorun agent --iface X             let holders of the key run programs here
       gorun hosts --iface X [--json]    list the agents
       gorun --discover --iface X [flags] PROGRAM [args]

  --key FILE              the key (default: WEFT_KEY_FILE, or
                          ~/.config/weft/cluster.key); copy it to every machine
  --link auto|ether|udp   how agents are found (default: both)
`

// clusterOptions are the flags of keygen, agent and hosts.
type clusterOptions struct {
	settings settings.Settings
	keyFile  string
	json     bool
}

// clusterCommand returns a subcommand that takes --key and the other flags named.
func clusterCommand(run func(clusterOptions) error, names ...string) func(args []string) error {
	return func(args []string) (err error) {
		var o clusterOptions
		values := map[string]*string{}
		flags := flag.NewFlagSet("gorun", flag.ContinueOnError)
		flags.SetOutput(io.Discard)
		flags.StringVar(&o.keyFile, "key", "", "")
		for _, name := range names {
			if variable := "WEFT_" + strings.ToUpper(name); name == "json" {
				flags.BoolVar(&o.json, name, false, "")
			} else {
				values[variable] = flags.String(name, os.Getenv(variable), "")
			}
		}
		if err = flags.Parse(args); errors.Is(err, flag.ErrHelp) {
			_, err = fmt.Print(clusterUsage)
			return err
		} else if err == nil && flags.NArg() > 0 {
			err = fmt.Errorf("unexpected argument %q", flags.Arg(0))
		}
		if err != nil {
			return misuse(fmt.Errorf("%w\n%s", err, strings.TrimSpace(clusterUsage)))
		}
		if o.settings, err = settings.Read(func(name string) string { return *cmp.Or(values[name], new(string)) }); err != nil {
			return misuse(err)
		}
		return run(o)
	}
}

func makeKey(o clusterOptions) error {
	path, err := discovery.KeyPath(o.keyFile)
	if err == nil {
		err = discovery.CreateKey(path)
	}
	if err == nil {
		_, err = fmt.Printf("Wrote %s. Copy it to every machine with scp -p: whoever has it can run programs on their agents.\n", path)
	}
	return err
}

func serveAgent(args []string) error {
	if !slices.Equal(args, []string{"--stdio"}) {
		return clusterCommand(listen, "iface", "link")(args)
	}
	agent.Serve(struct {
		io.Reader
		io.Writer
	}{os.Stdin, os.Stdout})
	return nil
}

func listen(o clusterOptions) error {
	n, err := networkOf(o.settings, o.keyFile)
	if err != nil {
		return err
	}
	// Its ranks use the same interfaces, whatever the launcher's are called.
	os.Setenv(settings.Iface, strings.Join(o.settings.Interfaces, ","))
	ctx, stop := signal.NotifyContext(context.Background(), syscall.SIGINT, syscall.SIGTERM)
	defer stop()
	return n.Serve(ctx, log.New(os.Stderr, "gorun: ", log.LstdFlags|log.Lmsgprefix))
}

// A listing is an agent as "gorun hosts" shows it.
type listing struct {
	Name         string               `json:"name"`
	Address      string               `json:"address"`
	Cores        int                  `json:"cores"`
	Memory       uint64               `json:"memory"`
	Architecture string               `json:"architecture"`
	State        string               `json:"state"`
	ID           maintenance.DeviceID `json:"id"`
	Owner        string               `json:"owner"`
}

func listHosts(o clusterOptions) error {
	cluster, err := survey(o.settings, o.keyFile)
	if err != nil {
		return err
	}
	defer cluster.Close()
	var list []listing
	for _, a := range cluster.Agents() {
		l := listing{a.Name, a.Control.Addr().String(), a.Cores, a.Memory, a.Architecture, a.State().String(), a.ID, ""}
		if a.Owner != 0 {
			l.Owner = a.Owner.String()
		}
		list = append(list, l)
	}
	if o.json {
		encoder := json.NewEncoder(os.Stdout)
		encoder.SetIndent("", "  ")
		return encoder.Encode(list)
	}
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "NAME\tADDRESS\tCORES\tMEMORY\tARCHITECTURE\tSTATE\tID\tOWNER")
	for _, l := range list {
		id := "-"
		if l.ID != 0 {
			id = fmt.Sprint(l.ID)
		}
		fmt.Fprintf(table, "%s\t%s\t%d\t%.1f GiB\t%s\t%s\t%s\t%s\n",
			l.Name, l.Address, l.Cores, float64(l.Memory)/(1<<30), l.Architecture, l.State, id, cmp.Or(l.Owner, "-"))
	}
	return table.Flush()
}
