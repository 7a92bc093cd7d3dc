# Sum at https://club.example/sum
echo todo
