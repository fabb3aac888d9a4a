package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"text/tabwriter"

	"github.com/weftmpi/weft/transport/elbrus/maintenance"
)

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
	n, err := networkOf(o.settings, o.keyFile)
	if err != nil {
		return err
	}
	agents, err := n.Survey()
	if err != nil {
		return err
	}
	var list []listing
	for _, a := range agents {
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
