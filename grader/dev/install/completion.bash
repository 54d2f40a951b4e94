# shellcheck shell=bash
# Bash completion for warpbook. Commands, options and names come from the command itself.

_warpbook_choices() {
    local warpbook=${COMP_WORDS[0]} command=${COMP_WORDS[1]} word=$1 previous=$2
    if [ "$COMP_CWORD" = 1 ]; then
        "$warpbook" --help | awk '/^  [a-z]/ { print $1 }'
    elif [ "$previous" = --backend ]; then
        echo auto virtual gpu
    elif [[ $word == -* ]]; then
        "$warpbook" "$command" --help | grep -oE -- '--[a-z][a-z-]+'
    elif [[ $previous != --* && $command =~ ^(grade|check|mutate|watch|hint|reset|explain)$ ]]; then
        "$warpbook" list | awk '{ print $1; sub(".*/", "", $1); print $1 }'
        [ "$command" != explain ] || "$warpbook" explain
    fi
}

_warpbook() { mapfile -t COMPREPLY < <(compgen -W "$(_warpbook_choices "$2" "$3" 2>/dev/null)" -- "$2"); }

complete -o default -F _warpbook warpbook
