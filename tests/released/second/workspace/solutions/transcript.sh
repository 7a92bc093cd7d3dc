read n
echo 5
read reply
