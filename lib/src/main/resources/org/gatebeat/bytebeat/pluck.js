// A plucked string: a burst of noise that is averaged each time round a delay line.
t%6000||(string=Array.from({length:[100,84,67,75,100,84,56,67][t/6000%8]},()=>random()-.5)),
at=t%string.length,
string[at]=(string[at]+string[(at+1)%string.length])*.497,
string[at]*1.6
/* gatebeat: mode float, rate 22050 */
