read t
while read n && read a; do echo $(($(echo $a | tr " " +))); done
