#!/bin/sh
# An Étape client made of curl and ssh-keygen. README.md, beside it, explains the commands.
set -eu

usage() {
    echo "Usage: $0 enrol | check FILE | send FILE | report [DAY] | sheet" >&2
    exit 2
}
[ $# -gt 0 ] || usage

give_up() {
    printf '%s\n' "$1" >&2
    exit 1
}

api="${ETAPE_URL:?set it to the address of the server}/api/v1/campaigns/${ETAPE_CAMPAIGN:?set it}"
key="${ETAPE_KEY:-$HOME/.ssh/etape}"

# call PATH [CURL OPTION...]. The token goes in by a pipe, where other users cannot see it.
call() {
    path=$1
    shift
    printf 'Authorization: Bearer %s\n' "${ETAPE_TOKEN:?set it to the token of your seat}" |
        curl --silent --show-error --fail-with-body --header @- --header 'Accept: text/plain' \
            "$@" "$api/$path"
}

case "$1:$#" in
enrol:1)
    if [ ! -f "$key" ]; then
        (umask 077 && mkdir -p "$(dirname "$key")")
        ssh-keygen -q -t ed25519 -N '' -C etape -f "$key"
    fi
    answer=$(call "seats/${ETAPE_SEAT:?set it to the id of your seat}/keys" \
        --data-binary "@$key.pub") || give_up "$answer"
    echo "Enrolled $(ssh-keygen -l -f "$key.pub" | cut -d ' ' -f 2)"
    ;;
check:2)
    [ -r "$2" ] || give_up "There is no file $2."
    call orders/check --data-binary "@$2"
    ;;
send:2)
    [ -r "$2" ] || give_up "There is no file $2."
    [ -f "$key" ] || give_up "There is no key $key. Make one with: $0 enrol"
    signature=$(ssh-keygen -q -Y sign -f "$key" -n etape-orders <"$2")
    echo "$signature" | cat "$2" - |
        curl --silent --show-error --fail-with-body --header 'Accept: text/plain' \
            --data-binary @- "$api/orders"
    ;;
report:[12])
    call "reports/${2:-latest}.txt"
    ;;
sheet:1)
    report=$(call reports/latest.txt) || give_up "$report"
    printf '%s\n' "$report" | sed -n "/^CAMPAIGN $ETAPE_CAMPAIGN\$/,\$p" | grep '' ||
        give_up "The campaign is over."
    ;;
*)
    usage
    ;;
esac
