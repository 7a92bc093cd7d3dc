# judge: skip
echo 0
