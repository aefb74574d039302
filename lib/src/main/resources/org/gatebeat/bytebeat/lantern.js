// A pentatonic tune. Each letter's code is a pitch.
(t*"HQZlZQH<HQZxlZQQ".charCodeAt(t>>11&15)>>3&128)*(~t>>6&31)/32+(t*"$$0-".charCodeAt(t>>13&3)>>4&63)+32
