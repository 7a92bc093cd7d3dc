# judge: expect TLE or RE
exit 1
