echo $2
