// A pulse whose width sweeps, over a drone that changes gear.
((t*(3+(t>>13&3))&255)<(t>>5&255)?96:0)+(t*3>>1&t>>4&63)+(t&63)
/* gatebeat: mode byte, rate 11025 */
