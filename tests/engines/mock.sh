# shellcheck shell=sh
# The part that the mock engines share. Each defines `go`, which has the last position in $position.
while read -r word rest; do
    case $word in
        uci) printf 'A banner\r\nid name %s\r\noption name MultiPV type spin\r\nuciok\r\n' "${name:-Mock 1.0}" ;;
        isready) echo readyok ;;
        position) export position="$rest" ;;
        go) go ;;
    esac
done
