read t
while read n && read a; do
    sum=0
    for x in $a; do sum=$((sum + x)); done
    echo $sum
done
