echo "Score = $(cat "$2")"
