# Completion of gorun and weftbench for bash, and for zsh after `autoload -U +X bashcompinit && bashcompinit`.
# The flags and the tests come from the programs themselves.
_weft() {
	local program=${COMP_WORDS[0]/#\~/$HOME} word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD - 1]}
	local words= flag= help=(--help)
	# Bash makes three words of --flag=value, and zsh one.
	if [[ $word == -*=* ]]; then
		before=${word%%=*}
		flag=$before= word=${word#*=}
	elif [[ $word == = ]]; then
		word=
	elif [[ $before == = ]]; then
		before=${COMP_WORDS[COMP_CWORD - 2]}
	fi
	case $before in
	--transport | --transports) words='auto ships slurpoe clux elbrus' ;;
	--link) words='auto ether udp' ;;
	--map-by) words='slot node' ;;
	--bind-to) words='core none' ;;
	--on-deadlock) words='report abort' ;;
	--iface) words=$(command ls /sys/class/net) ;;
	--tests) words=$("$program" list | awk 'NR > 1 { print $1; print $2 }') ;;
	gorun | */gorun) words='agent cc doctor hosts keygen' ;;
	weftbench | */weftbench) words='compare list show' ;;
	esac
	case ${COMP_WORDS[1]} in
	agent | hosts | keygen) help=("${COMP_WORDS[1]}" --help) ;;
	esac
	[[ $word == -* ]] && words=$("$program" "${help[@]}" | grep -oE -- '--[a-z][a-z-]+')
	# Only the last item of a list is completed.
	local last=${word##*,}
	COMPREPLY=($(compgen -P "$flag${word%"$last"}" -W "$words" -- "$last" | sort -u))
}
complete -o default -F _weft gorun weftbench
