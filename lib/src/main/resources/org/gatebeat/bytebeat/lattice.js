// Two saws a fifth apart, each cut by a slower count.
t*2&t>>6&~t>>9|t*3&t>>8&t>>11
