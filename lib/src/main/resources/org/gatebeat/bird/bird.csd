<CsoundSynthesizer>
; @NAME@, a bird patch from Gatebeat. Render it with:  csound -W -f -o bird.wav THIS.csd
; Each syllable is an instrument. A note gives its start, its length, its gain, and semitones to transpose by.
<CsInstruments>
sr = @RATE@
ksmps = 1
nchnls = 1
0dbfs = 1

gadirect init 0

; The random numbers that noise runs through.
ginoise ftgen 0, 0, @TABLE_SIZE@, -2, 0
istate = 1
iplace = 0
while iplace < @TABLE_SIZE@ do
  istate = istate * @MULTIPLIER@ % @MODULUS@
  tableiw (2 * istate / @MODULUS@ - 1) * @HEIGHT@, iplace, ginoise
  iplace += 1
od

; Straight lines through points given as time, value, time, value and so on.
opcode Curve, k, ki[]
  ktime, ipoints[] xin
  ilast = lenarray(ipoints) - 4
  kat init 0
  while kat < ilast && ktime >= ipoints[kat + 2] do
    kat += 2
  od
  kshare limit (ktime - ipoints[kat]) / (ipoints[kat + 2] - ipoints[kat]), 0, 1
  xout ipoints[kat + 1] + kshare * (ipoints[kat + 3] - ipoints[kat + 1])
endop

opcode Wobble, k, kiii
  ktime, irate, idepth, iphase xin
  xout 1 + idepth * sin(2 * $M_PI * (iphase + irate * ktime))
endop

; The integral of a frequency from the start of the note, in radians.
opcode Angle, k, kk
  ktime, khertz xin
  kbefore init 0
  kturns init 0
  kturns = (kbefore == 0 ? khertz * ktime : kturns + (kbefore + khertz) / 2 / kr)
  kbefore = khertz
  xout 2 * $M_PI * kturns
endop

; Fades what would alias.
opcode Audible, k, k
  khertz xin
  kgain limit (@FADE_TO@ - khertz / min(sr, @RATE@)) / (@FADE_TO@ - @FADE_FROM@), 0, 1
  xout kgain
endop

opcode Partial, k, kki
  kangle, khertz, iharmonic xin
  xout cos(iharmonic * kangle) * Audible(iharmonic * khertz)
endop

; A cubic B-spline through the random numbers.
opcode Spline, k, k
  kplace xin
  kat = floor(kplace)
  kx = kplace - kat
  ka table kat, ginoise, 0, 0, 1
  kb table kat + 1, ginoise, 0, 0, 1
  kc table kat + 2, ginoise, 0, 0, 1
  kd table kat + 3, ginoise, 0, 0, 1
  xout (ka + 4 * kb + kc + kx * (3 * (kc - ka) + kx * (3 * (ka - 2 * kb + kc) + kx * (kd - ka + 3 * (kb - kc))))) / 6
endop

opcode Rough, k, kii
  kclock, iwidth, idepth xin
  xout 1 + idepth * Spline(@STRIDE@ * floor(iwidth) + 2 * iwidth * kclock)
endop

opcode Band, k, kii
  kclock, icentre, iwidth xin
  kplace = @STRIDE@ * floor(icentre) + 2 * iwidth * kclock
  kangle = 2 * $M_PI * icentre * kclock
  kedge = icentre + iwidth / 2
  xout (Spline(kplace) * cos(kangle) + Spline(kplace + @TABLE_SIZE@ / 2) * sin(kangle)) * Audible(kedge)
endop

@INSTRUMENTS@

; Plays the syllables with their echoes, which fade as the call ends.
instr Room
  aechoes = 0
  aoldest delayr @RING@ + 0.01
@ECHOES@  delayw gadirect
  kkept limit (p3 - (timeinstk() - 1) / kr) / @ECHO_FADE@, 0, 1
  out gadirect + kkept * aechoes
  gadirect = 0
endin
</CsInstruments>
<CsScore>
@NOTES@
i "Room" 0 @SECONDS@
</CsScore>
</CsoundSynthesizer>
