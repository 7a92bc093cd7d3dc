echo $(cat own.txt given.txt)
