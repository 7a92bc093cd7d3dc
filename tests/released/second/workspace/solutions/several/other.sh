echo 2 1
