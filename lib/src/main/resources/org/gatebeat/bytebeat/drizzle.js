// Filtered noise, and drops that fall by chance.
t||(hiss=drop=turn=pitch=0),
hiss+=(random()-.5-hiss)/6,
random()<.0004&&(drop=1,pitch=.2+random()*.3),
drop*=.997,turn+=pitch*(2-drop),
hiss*90+sin(turn)*drop*70
/* gatebeat: mode signed, rate 16000 */
