# Completion of gorun and weftbench for fish. The flags come from each program's own help.
for program in gorun weftbench
    complete -c $program -n 'string match -q -- "-*" (commandline -ct)' \
        -a "($program --help | string match -ar -- '--[a-z][a-z-]+')"
    complete -c $program -l iface -xa '(__fish_print_interfaces)'
end
complete -c gorun -n __fish_is_first_arg -a 'agent cc doctor hosts keygen'
complete -c gorun -l transport -xa 'auto ships slurpoe clux elbrus'
complete -c gorun -l link -xa 'auto ether udp'
complete -c gorun -l map-by -xa 'slot node'
complete -c gorun -l bind-to -xa 'core none'
complete -c gorun -l on-deadlock -xa 'report abort'
complete -c weftbench -n __fish_is_first_arg -a 'compare list show'
