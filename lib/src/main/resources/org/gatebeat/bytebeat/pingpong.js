// Stereo: each note bounces to the other side, half as loud.
n=t*[8,12,10,15,8,12,9,16][t>>11&7]&255,v=n*(~t>>6&15)>>4,t&1024?[64,v>>1]:[v,64]
