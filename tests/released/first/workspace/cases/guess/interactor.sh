cat "$1"
read answer
echo "$answer" > "$2"
