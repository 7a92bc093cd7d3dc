echo "points $(cat "$2")" >&2
exit 7
