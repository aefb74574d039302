// Climbs the harmonics, starting a rung higher each bar. Every note fades.
(t*(4+(t>>10&3)*2+(t>>13&3))&255)*(~t>>6&15)>>4
