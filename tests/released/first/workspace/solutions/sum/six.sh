# judge: expect WA
echo 6
