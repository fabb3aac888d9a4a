package rsh

import (
	"fmt"
	"strings"

	"github.com/weftmpi/weft/launcher/program"
)

// The script prints its system, then lacksGorun if it must be sent gorun, and then that it is ready, each
// on a line after marker. Nothing follows gorun on the stream until then, since head may read ahead.
const (
	marker     = "weft-bootstrap: "
	lacksGorun = "send"
)

// The script is one line without single quotes or exclamation marks, so that any login shell passes it
// on unchanged. It prefers an installed copy of the same gorun, which may have been granted CAP_NET_RAW.
const script = `
say() { echo "%[1]s$1"; };
die() { echo "$1" >&2; exit 1; };
say "$(uname -sm)";
c="${XDG_CACHE_HOME:-$HOME/.cache}/%[3]s"; d="$c/%[4]s"; g="$d/gorun";
(umask 077; mkdir -p "$d") || exit;
[ -O "$c" ] && chmod 700 "$c" && [ -O "$d" ] || die "$c belongs to another user";
touch "$d";
[ -x "$g" ] || {
	say %[2]s;
	t=$(mktemp "$d/.partXXXXXX") || exit;
	head -c %[5]d >"$t" && [ $(wc -c <"$t") -eq %[5]d ] && chmod 700 "$t" && { [ -x "$g" ] || mv "$t" "$g"; };
	rm -f "$t";
	[ -x "$g" ] || die "cannot keep an executable gorun in $d";
};
i=$(command -v gorun) && cmp -s "$i" "$g" && g=$i;
say ready;
exec "$g" agent --stdio`

// bootstrap returns the command that starts gorun as an agent. It holds nothing that the user typed.
func bootstrap(gorun executable) string {
	text := fmt.Sprintf(script, marker, lacksGorun, program.CacheFolder, gorun.digest, gorun.size)
	// A login script that echoes the command must not seem to have run it.
	text = strings.Replace(text, marker, marker[:1]+`""`+marker[1:], 1)
	return "exec sh -c '" + strings.Join(strings.Fields(text), " ") + "'"
}
