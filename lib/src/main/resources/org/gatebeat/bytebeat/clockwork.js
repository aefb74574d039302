// Two wheels, of five teeth and of seven, that meet every 35 steps.
(t*[6,8,9,12,8][(t>>10)%5]&127)*(~t>>7&7)/8+(t*[2,3,4,3,2,4,6][(t>>10)%7]&64)+32|0
