read n
[ "$n" -lt 9 ] || { echo too large >&2; exit 1; }
