<CsoundSynthesizer>
; In this folder: csound --opcode-dir=. example.csd
<CsOptions>
-odac -d
</CsOptions>
<CsInstruments>
sr = 48000
ksmps = 32
nchnls = 2
0dbfs = 1

; A circuit at the speed p4.
instr 1
  asound gatebeat "melody.gates", p4
  asound = dcblock2(asound) * 0.2
  outs asound, asound
endin

; A handle lets other opcodes bend the circuit, and swap it halfway through the note.
instr 2
  icircuit gatebeat_open "melody.gates"
  gatebeat_touch icircuit, line:k(0, p3, 1), 0.5, 0.1
  gatebeat_load icircuit, "sierpinski.gates", trigger(timeinsts(), p3 / 2, 0)
  asound gatebeat icircuit
  asound = dcblock2(asound) * 0.2
  outs asound, asound
endin
</CsInstruments>
<CsScore>
i 1 0 4 1
i 1 4 2 1.5
i 2 6 6
</CsScore>
</CsoundSynthesizer>
