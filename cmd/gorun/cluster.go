package main

import (
	"cmp"
	"context"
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

	"github.com/weftmpi/weft/internal/settings"
	"github.com/weftmpi/weft/launcher/agent"
	"github.com/weftmpi/weft/launcher/discovery"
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
			return show(clusterUsage)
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
	dates := log.LstdFlags
	if os.Getenv("JOURNAL_STREAM") != "" { // systemd adds its own
		dates = 0
	}
	return n.Serve(ctx, log.New(os.Stderr, "gorun: ", dates|log.Lmsgprefix))
}
