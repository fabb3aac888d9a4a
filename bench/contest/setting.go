package contest

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/weftmpi/weft/bench"
	"github.com/weftmpi/weft/bench/native"
	"github.com/weftmpi/weft/bench/record"
	"github.com/weftmpi/weft/internal/settings"
	"github.com/weftmpi/weft/transport"
	"github.com/weftmpi/weft/transport/ships"
)

// auto is what a program gets that chooses no transport.
const auto = "auto"

const nativeSuffix, encryptSuffix = "+native", "+encrypt"

// A Setting is a way to run Weft.
type Setting struct {
	transport string
	link      transport.Link
	native    bool // the transport's own API is timed in place of MPI
	encrypt   bool
}

// ParseSettings reads items of the form TRANSPORT[/LINK][+native][+encrypt]. A transport that needs a link and is
// given none stands for itself on each.
func ParseSettings(items []string) ([]Setting, error) {
	var list []Setting
	for _, item := range items {
		plain, encrypt := strings.CutSuffix(strings.TrimSpace(item), encryptSuffix)
		plain, direct := strings.CutSuffix(plain, nativeSuffix)
		name, link, linked := strings.Cut(plain, "/")
		if _, err := transport.Lookup(name); err != nil && name != auto {
			return nil, fmt.Errorf("%w, and auto", err)
		}
		if direct && native.Of(name) == nil {
			return nil, fmt.Errorf("%.40q: %s has no native API", item, name)
		}
		links := linksOf(name)
		if linked {
			links = []transport.Link{transport.Link(link)}
			if name == ships.Name || !slices.Contains([]transport.Link{transport.LinkAuto, transport.LinkEther, transport.LinkUDP}, links[0]) {
				return nil, fmt.Errorf("%.40q: the links are auto, ether and udp, and %s takes none", item, ships.Name)
			}
		}
		for _, link := range links {
			if s := (Setting{name, link, direct, encrypt}); !slices.Contains(list, s) {
				list = append(list, s)
			}
		}
	}
	return list, nil
}

func linksOf(name string) []transport.Link {
	if name == auto || name == ships.Name {
		return []transport.Link{transport.LinkAuto}
	}
	return []transport.Link{transport.LinkEther, transport.LinkUDP}
}

// String undoes ParseSettings.
func (s Setting) String() string {
	text := s.transport
	if !slices.Equal(linksOf(s.transport), []transport.Link{s.link}) {
		text += "/" + string(s.link)
	}
	if s.native {
		text += nativeSuffix
	}
	if s.encrypt {
		text += encryptSuffix
	}
	return text
}

// settings returns those that compete on that many hosts. By default the first is what a program gets
// unasked, which on one host is ships.
func (p *Plan) settings(hosts int) []Setting {
	list := slices.Clone(p.Transports)
	if len(list) == 0 {
		list = []Setting{{transport: ships.Name, link: transport.LinkAuto}}
		if hosts > 1 {
			list[0].transport = auto
		}
		for _, name := range transport.Names() {
			for _, link := range linksOf(name) {
				if name != ships.Name {
					list = append(list, Setting{transport: name, link: link})
				}
			}
		}
	}
	list = slices.DeleteFunc(list, func(s Setting) bool { return hosts > 1 && s.transport == ships.Name })
	for _, s := range list {
		if s.native = true; p.Native && native.Of(s.transport) != nil && !slices.Contains(list, s) {
			list = append(list, s)
		}
	}
	for _, s := range list {
		networked := hosts > 1 || s.transport != auto && s.transport != ships.Name
		if s.encrypt = true; p.Encrypt && networked && !slices.Contains(list, s) {
			list = append(list, s)
		}
	}
	return list
}

// environment selects the setting, whatever the user's own variables say. Across hosts, the ranks that share
// one use its memory, as the peers' do.
func (s Setting) environment(hosts int) []string {
	transports := s.transport
	if hosts > 1 && transports != auto {
		transports = ships.Name + "," + transports
	}
	return []string{settings.Transport + "=" + transports, settings.Link + "=" + string(s.link), settings.Encrypt + "=" + strconv.FormatBool(s.encrypt)}
}

// program returns the arguments of a rank, up to those of its turn. Self is weftbench's path.
func (s Setting) program(self string) []string {
	if s.native {
		return []string{self, NativeCommand, s.transport}
	}
	return []string{self, RankCommand}
}

// among returns the cases that the setting can run.
func (s Setting) among(cases []record.Case) []record.Case {
	return slices.DeleteFunc(slices.Clone(cases), func(c record.Case) bool { return s.native && !bench.RunsNatively(c, native.Of(s.transport)) })
}
