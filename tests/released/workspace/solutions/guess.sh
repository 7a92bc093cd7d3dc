read n
echo $n
