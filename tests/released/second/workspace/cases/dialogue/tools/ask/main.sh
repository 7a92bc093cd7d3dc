cat "$1"
read n
[ $n = "$(cat twice.txt)" ]
