// A square-wave arpeggio read from the digits of a number, over a slow bass.
(t*(0x8656A868>>(t>>7&28)&15)*(2+(t>>14&1))>>1&64)+(t*(2+(t>>14&1))>>1&63)+(~t>>7&t&31)+48
