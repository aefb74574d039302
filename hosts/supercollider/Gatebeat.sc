Gatebeat : MultiOutUGen {
	*ar { |numChannels = 1, slot = 0, speed = 1, reset = 0, x = 0, y = 0, size = 0, holds, in|
		var signals = in.asArray.collect { |signal| if(signal.rate == \audio) { signal } { K2A.ar(signal) } };
		^this.prNew(\audio, numChannels, [slot, speed, reset, x, y, size], holds, signals)
	}

	*kr { |numChannels = 1, slot = 0, speed = 1, reset = 0, x = 0, y = 0, size = 0, holds, in|
		^this.prNew(\control, numChannels, [slot, speed, reset, x, y, size], holds, in.asArray)
	}

	*loadMsg { |slot, path, completionMessage|
		^[\cmd, \gatebeat_load, slot, path.standardizePath] ++ (completionMessage !? { [completionMessage] })
	}

	*load { |server, slot, path|
		(server ? Server.default).listSendMsg(this.loadMsg(slot, path))
	}

	*free { |server, slot|
		(server ? Server.default).sendMsg(\cmd, \gatebeat_free, slot)
	}

	// The path of a circuit that came with the plug-in: "melody" or "sierpinski".
	*example { |name = "melody"|
		^this.filenameSymbol.asString.dirname +/+ name ++ ".gates"
	}

	*prNew { |rate, numChannels, controls, holds, signals|
		var pairs = holds.asArray.flat;
		if(pairs.size.odd) { Error("Gatebeat: holds must be pairs of a gate and a value.").throw };
		^this.multiNewList([rate, numChannels] ++ controls ++ [pairs.size div: 2] ++ pairs ++ signals)
	}

	init { |numChannels ... theInputs|
		inputs = theInputs;
		^this.initOutputs(numChannels, rate)
	}
}
