# Bash completion for etape. Commands, verbs and options are read from its --help.
# shellcheck shell=bash

_etape() {
    local program=${1/#\~/$HOME} typed=$2 command=() words
    [ "$COMP_CWORD" -eq 1 ] || command=("${COMP_WORDS[1]}")
    if [[ $typed == -* ]]; then
        words='s/^  (-., )?(--[a-z-]+).*/\2/p'
    elif [ "$COMP_CWORD" -le 2 ]; then
        words='s/^ {0,2}([a-z-]+)(  | [A-Z]).*/\1/p'
    else
        return
    fi
    words=$("$program" "${command[@]}" --help 2>/dev/null | sed -En "$words")
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$typed")
}

complete -o default -F _etape etape
