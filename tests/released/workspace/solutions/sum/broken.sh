# judge: skip
if
