// node as the peer for bytebeats: `speed LIST` times each song, and `play LIST FRAMES` writes ID.node beside the list.
const fs = require("fs"), path = require("path"), vm = require("vm");
const [task, list, frames] = process.argv.slice(2);

// The expression is written into the loop, where node can do its best with it.
function speed(song) {
  const fill = Function("out", `for (let t = 0; t < 65536; t++) out[t] = (${song.code}\n);`);
  const out = new Uint8Array(65536);
  let best = Infinity;
  for (let round = 0; round < 5; round++) {
    const start = performance.now();
    for (let loop = 0; loop < 64; loop++) fill(out);
    best = Math.min(best, performance.now() - start);
  }
  console.log(1000 * 64 * 65536 / best);
}

// Runs in a fresh context. Its random numbers are SplitMix64's from seed 1, as Gatebeat's are.
function play(song, frames) {
  const wrap = x => BigInt.asUintN(64, x);
  let state = 1n;
  Math.random = () => {
    let z = state = wrap(state + 0x9e3779b97f4a7c15n);
    z = wrap((z ^ z >> 30n) * 0xbf58476d1ce4e5b9n);
    z = wrap((z ^ z >> 27n) * 0x94d049bb133111ebn);
    return Number((z ^ z >> 31n) >> 11n) / 2 ** 53;
  };
  const names = Object.getOwnPropertyNames(Math), values = [...names.map(name => Math[name]), Math.floor, globalThis];
  const parts = song.ours == "FUNC" ? [song.code] : ["t", "return 0,\n" + song.code];
  const whole = Function(...names, "int", "window", ...parts).bind(globalThis, ...values);
  const timed = song.ours == "FUNC" && whole();
  const sample = x => song.ours == "BYTE" ? (x & 255) / 128 - 1
    : song.ours == "SIGNED" ? (x + 128 & 255) / 128 - 1 : Math.max(-1, Math.min(1, x)) || 0;
  const out = new Float32Array(2 * frames);
  for (let t = 0, pair = [0, 0]; t < frames; t++) {
    try {
      const x = timed ? timed(t / song.rate, song.rate) : whole(t);
      pair = (Array.isArray(x) ? [x[0], x[1]] : [x, x]).map(Number).map(sample);
    } catch (thrown) {
      if (thrown instanceof Error) throw thrown;
    }
    out.set(pair, 2 * t);
  }
  return out;
}

for (const song of JSON.parse(fs.readFileSync(list, "utf8"))) {
  if (task == "speed") {
    speed(song);
    continue;
  }
  try {
    const samples = vm.runInNewContext(`(${play})(${JSON.stringify(song)}, ${frames})`, {}, { timeout: 5000 });
    fs.writeFileSync(path.join(path.dirname(list), song.id + ".node"), samples);
  } catch {
    // With no file, the song counts against Gatebeat too.
  }
}
