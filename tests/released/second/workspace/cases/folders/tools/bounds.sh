read n
[ $n -le $1 ]
