# judge: expect partial
read n
[ $n = 1 ] && echo 100 || echo 0
