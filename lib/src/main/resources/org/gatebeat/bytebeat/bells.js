// Frequency modulation that dies away with each stroke.
age=t%8192/8192,
phase=t*PI/25*2**([0,7,4,12,9,4,7,-5][t>>13&7]/12),
sin(phase+3*(1-age)**3*sin(phase*3.5))*(1-age)**2*.7
/* gatebeat: mode float, rate 22050 */
