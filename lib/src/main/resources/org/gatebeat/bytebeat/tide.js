// Slow chords in stereo, with time in seconds.
const chords = [[0, 7, 16], [-3, 4, 12], [-7, 5, 9], [-5, 2, 11]];
const side = (time, detune) => {
  let sum = 0;
  for (const note of chords[floor(time / 4) % 4]) {
    sum += sin(2 * PI * time * (220 * 2 ** (note / 12) + detune));
  }
  return sum * sin(PI * (time / 4 % 1)) / 4;
};
return time => [side(time, -.7), side(time, .7)];
/* gatebeat: mode func, rate 16000 */
