read n
[ -e "$3/seen" ] || { touch "$3/seen"; echo $n > "$3/nextpass.in"; exit 42; }
[ $n = 3 ] || exit 43
echo 0.5 > "$3/score_multiplier.txt"
exit 42
