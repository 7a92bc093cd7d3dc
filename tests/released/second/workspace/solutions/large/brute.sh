read n
while [ $n -gt 99 ]; do :; done
echo $n
