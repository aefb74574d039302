// A kick made by division, a snare made by a remainder, and a bass.
(60000/((t&4095)+60)&64)+(t&4096?(t*(t&1023)%251&63)*(~t>>9&7)>>3:0)+(t*[4,4,6,5][t>>13&3]>>1&63)+32
