# Completion of gorun and weftbench for bash, and for zsh after `autoload -U +X bashcompinit && bashcompinit`.
# The flags come from each program's own help.
_weft() {
	local program=${COMP_WORDS[0]} word=${COMP_WORDS[COMP_CWORD]} words=
	case ${COMP_WORDS[COMP_CWORD - 1]} in
	--transport | --transports) words='auto ships slurpoe clux elbrus' ;;
	--link) words='auto ether udp' ;;
	--map-by) words='slot node' ;;
	--bind-to) words='core none' ;;
	--on-deadlock) words='report abort' ;;
	--iface) words=$(ls /sys/class/net) ;;
	gorun | */gorun) words='agent cc doctor hosts keygen' ;;
	weftbench | */weftbench) words='compare list show' ;;
	esac
	[[ $word == -* ]] && words=$("$program" --help | grep -oE -- '--[a-z][a-z-]+' | sort -u)
	COMPREPLY=($(compgen -W "$words" -- "$word"))
}
complete -o default -F _weft gorun weftbench
