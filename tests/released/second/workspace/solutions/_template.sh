# $(title) at $(url)
echo todo
