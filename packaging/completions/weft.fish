# Completion of gorun and weftbench for fish. The flags and the tests come from the programs themselves.
function __weft_flags -a program
    $program (string match -r -- '^(?:agent|hosts|keygen)$' (commandline -opc)[2]) --help | string match -ar -- '--[a-z][a-z-]+'
end

function __weft_transports
    string split ' ' 'auto ships slurpoe clux elbrus'
end

function __weft_tests
    weftbench list | awk 'NR > 1 { print $1; print $2 }'
end

for program in gorun weftbench
    complete -c $program -n 'string match -q -- "-*" (commandline -ct)' -a "(__weft_flags $program)"
    complete -c $program -l iface -xa '(__fish_complete_list , __fish_print_interfaces)'
end
complete -c gorun -n __fish_is_first_arg -a 'agent cc doctor hosts keygen'
complete -c gorun -l transport -xa '(__fish_complete_list , __weft_transports)'
complete -c gorun -l link -xa 'auto ether udp'
complete -c gorun -l map-by -xa 'slot node'
complete -c gorun -l bind-to -xa 'core none'
complete -c gorun -l on-deadlock -xa 'report abort'
complete -c weftbench -n __fish_is_first_arg -a 'compare list show'
complete -c weftbench -l transports -xa '(__fish_complete_list , __weft_transports)'
complete -c weftbench -l tests -xa '(__fish_complete_list , __weft_tests)'
